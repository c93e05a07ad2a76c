//! The time from mounting each of the `pages` cases to its finished first frame, in software, with
//! warm word and glyph caches.

#[expect(dead_code, reason = "only the settings matter here")]
mod reference;

use std::{path::Path, time::Instant};

use strata::{prelude::*, testing::Harness};

use reference::Reference;

const ROUNDS: usize = 21;

macro_rules! pages {
    ($($name:ident)*) => {
        [$((stringify!($name), (|| include!(concat!(env!("OUT_DIR"), "/pages_", stringify!($name), ".rs"))) as fn() -> View)),*]
    };
}

fn main() -> strata::Result<()> {
    let pages = pages!(alerts_modal cluster_dashboard deploy_panel_2x kanban_board log_viewer mobile_status pricing settings_form);
    for (name, page) in pages {
        let Reference { size, scale, dark, .. } =
            Reference::beside(&Path::new("cases/pages").join(name.replace('_', "-")));
        let shown = signal(false);
        let view = || rsx! { {if shown.get() { {page()} }} };
        let mut app =
            Harness::builder().size(size.0, size.1).scale(scale).dark(dark).mount(view)?;
        let mut round = || {
            shown.set(false);
            app.frame();
            let started = Instant::now();
            shown.set(true);
            let stats = app.frame();
            let elapsed = started.elapsed();
            app.settle();
            (elapsed, stats.times)
        };
        let mut rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
        rounds.sort_by_key(|round| round.0);
        let (median, phases) = rounds[ROUNDS / 2];
        println!("{name}: {median:.2?} {phases:.2?}");
    }
    Ok(())
}
