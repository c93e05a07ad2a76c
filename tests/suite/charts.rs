//! Plots, the canvas, live values, the table, and the examples that use them.

mod canvas;
mod cluster;
mod gallery;
mod live;
mod plot;
mod prometheus;
mod table;
mod widgets;

use strata::{
    event::Button,
    prelude::*,
    testing::{Harness, Screenshot},
};

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn mount(width: u32, height: u32, view: impl FnOnce() -> View) -> Harness {
    let mut app = Harness::builder().size(width, height).mount(view).unwrap();
    app.frame();
    app
}

/// Whether a pixel is mostly covered by red, over white.
fn is_red([r, g, b, _]: [u8; 4]) -> bool {
    r > 200 && g < 140 && b < 140
}

/// The first and last red pixel of a column.
fn red_rows(shot: &Screenshot, x: u32) -> Option<(u32, u32)> {
    let mut rows = (0..shot.height()).filter(|&y| is_red(shot.pixel(x, y)));
    let first = rows.next()?;
    Some((first, rows.next_back().unwrap_or(first)))
}

fn drag(app: &mut Harness, button: Button, from: (f32, f32), to: (f32, f32)) {
    app.move_mouse(from.0, from.1);
    app.mouse_down(button);
    app.move_mouse(to.0, to.1);
    app.frame();
    app.mouse_up(button);
    app.frame();
}

/// Leaves a picture in `target/tmp/charts`, for people to look at.
fn keep(app: &mut Harness, name: &str) -> Screenshot {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("charts");
    std::fs::create_dir_all(&folder).unwrap();
    let shot = app.screenshot();
    shot.save_png(folder.join(name).with_extension("png")).unwrap();
    shot
}

/// The part of the pixels that differ by more than rounding does.
fn difference(a: &Screenshot, b: &Screenshot) -> f64 {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3);
    a.pixels().iter().zip(b.pixels()).filter(differ).count() as f64 / a.pixels().len() as f64
}
