//! Glyphs under transforms, clips and styles, and the cache behind them.

use strata_render::compositor::DrawCommand::*;
use strata_render::math3d::{Affine2, Vec2};
use strata_style::types::{BorderRadius, Filter};

use super::*;

fn plain(text: &str, size: f32, x: f32, y: f32) -> DrawCommand {
    glyphs(text, size, Point::new(x, y), Color::BLACK, GlyphStyle::Fill)
}

fn zoomed(zoom: f32, command: DrawCommand) -> [DrawCommand; 3] {
    [PushTransform { transform: Affine2::from_scale(Vec2::splat(zoom)) }, command, PopTransform]
}

/// The share of the inked pixels that are nearly black.
fn crispness(picture: &Picture) -> f32 {
    let below = |level| picture.pixels.iter().filter(|pixel| pixel[1] < level).count() as f32;
    below(40) / below(230)
}

#[test]
fn a_string_is_drawn_line_by_line_inside_its_bounds() {
    let text = |text: &str| DrawText {
        origin: (10.0, 20.0),
        text: text.into(),
        font_size: 16.0,
        line_height: 24.0,
        font_weight: FontWeight::BOLD,
        color: Color::BLACK,
    };
    let bounds = text("Hg\nHg").bounds().unwrap();
    for (one, two) in pictures(&[text("Hg")]).iter().zip(pictures(&[text("Hg\nHg")])) {
        assert!(one.ink() > 50.0);
        for (x, y) in (0..100).flat_map(|x| (20..44).map(move |y| (x, y))) {
            assert_eq!([two.at(x, y), two.at(x, y + 24)], [one.at(x, y); 2]);
            assert!(
                one.at(x, y) == [255; 4] || bounds.contains(Point::new(x as f32, y as f32 + 24.0))
            );
        }
    }
}

#[test]
fn text_at_a_resting_scale_equals_text_of_that_size() {
    for (scaled, large) in pictures(&zoomed(1.5, plain("Ag1", 20.0, 4.0, 40.0)))
        .iter()
        .zip(pictures(&[plain("Ag1", 30.0, 6.0, 60.0)]))
    {
        scaled.expect_like(&large, 0, 0, "scaled-text");
    }
}

#[test]
fn turned_and_animated_text_keeps_its_weight_and_its_edges() {
    let upright = pictures(&[plain("Ogs", 36.0, 10.0, 60.0)]).remove(0);
    for (degrees, zoom) in [(20.0, 1.0), (13.37, 1.0), (0.0, 2.013)] {
        let transform = Affine2::from_scale_angle_translation(
            Vec2::splat(zoom),
            f32::to_radians(degrees),
            Vec2::new(10.0, 50.0),
        );
        for picture in pictures(&[
            PushTransform { transform },
            plain("Ogs", 36.0 / zoom, 0.0, 0.0),
            PopTransform,
        ]) {
            assert!(
                (picture.ink() / upright.ink() - 1.0).abs() < 0.04,
                "{degrees}: {} of {}",
                picture.ink(),
                upright.ink()
            );
            assert!(
                crispness(&picture) > 0.85 * crispness(&upright),
                "{degrees}: {} of {}",
                crispness(&picture),
                crispness(&upright)
            );
        }
    }
}

#[test]
fn a_scale_animation_rasterises_text_in_few_of_its_frames() {
    for mut canvas in Canvas::each(100, 100, 1.0) {
        let eased = (0..=60).map(|frame| 1.5 - 0.5 * (frame as f32 * 0.05).cos());
        let rasterising = eased.filter(|zoom| {
            canvas.draw(&zoomed(*zoom, plain("Scale", 14.0, 2.0, 20.0))).stats.glyphs_rasterized > 0
        });
        assert!(rasterising.count() <= 3);
    }
}

#[test]
fn a_rounded_clip_cuts_glyphs_along_its_curve_with_no_layer() {
    let (bounds, radius) = (Rect::new(10.0, 10.0, 80.0, 80.0), BorderRadius::all(40.0));
    let line = plain("MWMWM", 30.0, 0.0, 35.0);
    for (cut, whole) in pictures(&[PushClip { bounds, radius }, line.clone(), PopClip])
        .iter()
        .zip(pictures(&[line]))
    {
        assert_eq!(cut.stats.layers, 0);
        for (x, y) in (0..100).flat_map(|x| (0..40).map(move |y| (x, y))) {
            match Vec2::new(x as f32 - 49.5, y as f32 - 49.5).length() {
                ..39.0 => cut.expect(x, y, gray(f32::from(whole.at(x, y)[0]) / 255.0)),
                41.0.. => cut.expect(x, y, Color::WHITE),
                _ => {}
            }
        }
    }
}

#[test]
fn a_text_shadow_is_the_blurred_letter() {
    for blur_radius in [6.0, 20.0] {
        let shadow = glyphs(
            "R",
            50.0,
            Point::new(30.0, 70.0),
            Color::BLACK,
            GlyphStyle::Shadow { blur_radius },
        );
        let blur =
            layer(Effects { filters: vec![Filter::Blur(blur_radius / 2.0)], ..Effects::default() });
        for (shadow, blurred) in pictures(&[shadow]).iter().zip(pictures(&[
            blur,
            plain("R", 50.0, 30.0, 70.0),
            PopLayer,
        ])) {
            shadow.expect_like(&blurred, 6, 0, "text-shadow");
        }
    }
}

#[test]
fn a_stroke_straddles_the_outline() {
    let stroke =
        glyphs("I", 100.0, Point::new(30.0, 86.0), Color::BLACK, GlyphStyle::Stroke { width: 4.0 });
    for (stroked, filled) in
        pictures(&[stroke]).iter().zip(pictures(&[plain("I", 100.0, 30.0, 86.0)]))
    {
        let stem: Vec<_> = (0..100).filter(|&x| filled.at(x, 50)[0] < 128).collect();
        let (left, right) = (stem[0], stem[stem.len() - 1]);
        [left - 1, left, right, right + 1]
            .into_iter()
            .for_each(|x| stroked.expect(x, 50, Color::BLACK));
        [left - 4, left.midpoint(right), right + 4]
            .into_iter()
            .for_each(|x| stroked.expect(x, 50, Color::WHITE));
    }
}

#[test]
fn a_huge_glyph_draws() {
    for size in [2000.0, 5000.0] {
        // Inter's I has its stem between 0.09 and 0.18 em.
        for picture in pictures(&[plain("I", size, 50.0 - 0.13 * size, size / 2.0)]) {
            picture.expect(50, 50, Color::BLACK);
        }
    }
}

#[test]
fn text_is_the_same_after_the_glyph_cache_has_overflowed() {
    for mut canvas in Canvas::each(100, 100, 1.0) {
        let label = [plain("Steady", 14.0, 4.0, 50.0)];
        let first = canvas.draw(&label);
        assert_eq!(canvas.draw(&label).stats.glyphs_rasterized, 0);
        for size in 0..16 {
            canvas.draw(&[plain("W", 1000.0 + size as f32, -100.0, 700.0)]);
        }
        let again = canvas.draw(&label);
        assert_eq!(again.stats.glyphs_rasterized, 6);
        again.expect_like(&first, 0, 0, "overflow");
    }
}

/// An atlas that only grew would use up its packer's bins, and then the GPU's memory.
#[test]
fn a_crowded_atlas_starts_again_from_the_glyph_cache() {
    let Some(mut canvas) = Canvas::each(300, 100, 1.0).into_iter().nth(1) else { return };
    let letters: String = ('a'..='z').chain('A'..='Z').collect();
    let page = |frame: u32| {
        [0, 1, 2, 3].map(|line| plain(&letters, 6.0 + (frame * 4 + line) as f32 / 64.0, 0.0, 50.0))
    };
    let (first, held) = (canvas.draw(&page(0)), canvas.draw(&page(0)));
    (1..45).for_each(|frame| _ = canvas.draw(&page(frame)));
    let again = canvas.draw(&page(0));
    assert!(again.pixels == first.pixels && again.stats.glyphs_rasterized == 0);
    assert!(again.stats.bytes_uploaded > held.stats.bytes_uploaded, "its masks were sent again");
}

/// A whole page is placed and drawn by the quick ways, and a strip of it by the general ones.
#[test]
fn a_page_of_text_equals_its_strips() {
    let mut random = fastrand::Rng::with_seed(11);
    let canvases = || [1.0, 1.5].into_iter().flat_map(|scale| Canvas::each(300, 300, scale));
    for (round, (mut canvas, mut in_strips)) in canvases().zip(canvases()).enumerate() {
        for page in 0..4 {
            let mut commands = Vec::new();
            for line in 0..150 {
                let text: String = (0..16).map(|_| random.alphanumeric()).collect();
                let color = Color {
                    a: [255, 255, 130][line % 3],
                    ..Color::rgb(random.u8(..), 40, random.u8(..))
                };
                let origin = Point::new(random.f32() * 200.0 - 30.0, random.f32() * 210.0);
                let size = 7.0 + (line % 5 + page) as f32;
                commands.push(glyphs(&text, size, origin, color, GlyphStyle::Fill));
                commands.extend(match line {
                    50 => Some(PushClip {
                        bounds: Rect::new(20.0, 15.0, 150.0, 160.0),
                        radius: BorderRadius::ZERO,
                    }),
                    70 => Some(rect(0.0, 60.0, 200.0, 30.0, gray(0.8))),
                    90 => Some(PushLayer { opacity: 0.7, effects: None }),
                    _ => None,
                });
            }
            let (cold, warm) = (canvas.draw(&commands), canvas.draw(&commands));
            assert!(cold.ink() > 2000.0 && warm.stats.glyphs_rasterized == 0);
            let name = format!("strips-{round}-{page}");
            warm.expect_like(&cold, 0, 0, &name);

            in_strips.draw(&[]);
            let strips = (0..300).step_by(15).map(|y| Rect::new(0.0, y as f32, 300.0, 15.0));
            let pieced =
                strips.map(|strip| in_strips.redraw(&commands, &[strip])).reduce(|_, next| next);
            pieced.unwrap().expect_like(&warm, 0, 0, &name);
            // This starts a new epoch of the glyph cache.
            for size in (0..16).filter(|_| page == 1) {
                canvas.draw(&[plain("W", 1000.0 + size as f32, -100.0, 700.0)]);
            }
        }
    }
}

#[test]
fn a_page_of_text_sends_only_its_new_masks() {
    let Some(mut canvas) = Canvas::each(300, 100, 1.0).into_iter().nth(1) else { return };
    let page = |last| {
        let lines = std::iter::repeat_n("0123456789".repeat(3), 40).chain([last]);
        lines.map(|line| plain(&line, 12.0, 0.0, 50.0)).collect::<Vec<_>>()
    };
    let [first, again, added] =
        ["0", "0", "W"].map(|last| canvas.draw(&page(last.to_owned())).stats.bytes_uploaded);
    // The mask of a W at 12px has about 12 by 9 pixels.
    assert!(
        first > again + 500 && (again + 50..again + 200).contains(&added),
        "{first} {again} {added}"
    );
}
