//! The backends agree with each other, and a damaged frame with a full one.

use strata_style::geom::Rect;

use super::random::{Random, SIDE};
use super::*;

fn canvases() -> impl Iterator<Item = (u64, Vec<Canvas>)> {
    (0..).zip([1.0, 1.25, 2.0]).map(|(index, scale)| {
        (1000 * index, Canvas::each((SIDE * scale) as u32, (SIDE * scale) as u32, scale))
    })
}

/// This ties each WGSL formula to its Rust twin. A pixel whose centre lies on a hard edge, such as
/// that of a repeating tile, may fall on either side of it.
#[test]
fn both_backends_draw_the_same_picture() {
    for (first, mut canvases) in canvases() {
        let [software, gpu] = &mut canvases[..] else { return };
        for seed in first..first + 120 {
            let mut random = Random::new(seed);
            let commands =
                if seed % 2 == 0 { vec![random.drawing()] } else { random.commands(5, 2) };
            // Each draw on a pixel rounds it once more, and the shadows of glyphs overlap.
            let overdraws = matches!(
                commands[..],
                [DrawCommand::DrawGlyphs { .. } | DrawCommand::DrawCanvas2D { .. }] | [_, _, ..]
            );
            let tolerance = if overdraws { 6 } else { 2 };
            software.draw(&commands).expect_like(
                &gpu.draw(&commands),
                tolerance,
                4,
                &format!("twins-{seed}"),
            );
        }
    }
}

#[test]
fn redrawing_any_part_changes_no_pixel() {
    for (first, canvases) in canvases() {
        for mut canvas in canvases {
            for seed in first..first + 50 {
                let mut random = Random::new(seed);
                let commands = random.commands(6, 3);
                let full = canvas.draw(&commands);
                for _ in 0..2 {
                    let damage = [(); 3].map(|()| random.rect()).map(|rect| Rect {
                        width: rect.width / 2.0,
                        height: rect.height / 2.0,
                        ..rect
                    });
                    canvas.redraw(&commands, &damage).expect_like(
                        &full,
                        0,
                        0,
                        &format!("redraw-{seed}"),
                    );
                }
            }
        }
    }
}

#[test]
fn damaging_a_changed_command_by_its_bounds_gives_the_full_picture() {
    for (first, canvases) in canvases() {
        for mut canvas in canvases {
            for seed in first..first + 50 {
                let mut random = Random::new(seed);
                let (below, above) = (random.commands(2, 1), random.commands(2, 2));
                let (old, new) = (random.drawing(), random.drawing());
                let damage = [&old, &new].map(|command| command.bounds().unwrap());
                let [before, after] =
                    [old, new].map(|changing| [&below[..], &[changing], &above].concat());
                canvas.draw(&before);
                canvas.redraw(&after, &damage).expect_like(
                    &canvas.draw(&after),
                    0,
                    0,
                    &format!("change-{seed}"),
                );
            }
        }
    }
}

#[test]
fn a_frame_large_enough_for_threads_equals_its_parts() {
    let commands = Random::new(5).commands(30, 1);
    let mut canvas = Canvas::each(768, 768, 8.0).remove(0);
    let full = canvas.draw(&commands);
    canvas.draw(&[]);
    let strips =
        (0..48).map(|row| canvas.redraw(&commands, &[Rect::new(0.0, 2.0 * row as f32, SIDE, 2.0)]));
    strips.last().unwrap().expect_like(&full, 0, 0, "strips");
}
