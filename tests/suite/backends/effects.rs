//! Layers, against Filter Effects, Compositing and Blending, and CSS Masking.

use strata_render::compositor::DrawCommand::*;
use strata_render::compositor::{Backdrop, Mask, Shape};
use strata_style::types::{BlendMode, BorderRadius, BoxShadow, Filter, MaskComposite};

use super::*;

fn page(color: Color) -> DrawCommand {
    rect(0.0, 0.0, 100.0, 100.0, color)
}

fn filtered(filter: Filter) -> DrawCommand {
    layer(Effects { filters: vec![filter], ..Effects::default() })
}

#[test]
fn a_group_fades_as_one() {
    let commands = [
        PushLayer { opacity: 0.5, effects: None },
        page(RED),
        rect(20.0, 20.0, 20.0, 20.0, BLUE),
        PopLayer,
    ];
    for picture in pictures(&commands) {
        picture.expect(30, 30, Color::rgb(127, 127, 255));
        picture.expect(60, 60, Color::rgb(255, 127, 127));
        assert_eq!(picture.stats.layers, 1);
    }
}

#[test]
fn colour_filters_apply_their_matrices() {
    for (filter, [r, g, b]) in [
        (Filter::Brightness(1.5), [255, 150, 75]),
        (Filter::Contrast(0.5), [164, 114, 89]),
        (Filter::Grayscale(1.0), [118, 118, 118]),
        (Filter::HueRotate(180.0), [35, 135, 185]),
        (Filter::Invert(1.0), [55, 155, 205]),
        (Filter::Opacity(0.2), [244, 224, 214]),
        (Filter::Saturate(2.0), [255, 82, 0]),
        (Filter::Sepia(1.0), [165, 147, 114]),
    ] {
        for picture in pictures(&[filtered(filter), page(Color::rgb(200, 100, 50)), PopLayer]) {
            picture.expect(50, 50, Color::rgb(r, g, b));
        }
    }
}

#[test]
fn a_blurred_edge_follows_the_normal_distribution() {
    for deviation in [2, 6, 20] {
        // Half-covering the middle column puts the edge on a pixel's centre.
        let edge = [
            rect(-200.0, -200.0, 250.0, 500.0, Color::BLACK),
            rect(50.0, -200.0, 1.0, 500.0, Color::rgba(0, 0, 0, 128)),
        ];
        for picture in pictures(
            &[&[filtered(Filter::Blur(deviation as f32))][..], &edge, &[PopLayer]].concat(),
        ) {
            for (step, share) in (0..).zip([0.0228, 0.1587, 0.5, 0.8413, 0.9772]) {
                picture.expect_within(50 - 2 * deviation + step * deviation, 0, gray(share), 3);
            }
        }
    }
}

#[test]
fn a_drop_shadow_is_the_moved_silhouette() {
    let shadow = BoxShadow { offset_x: 30.0, offset_y: 10.0, color: BLUE, ..BoxShadow::default() };
    for picture in pictures(&[
        filtered(Filter::DropShadow(shadow)),
        rect(-20.0, 0.0, 60.0, 20.0, RED),
        PopLayer,
    ]) {
        for (x, y, color) in [
            (20, 15, RED),
            (69, 29, BLUE),
            (10, 25, BLUE),
            (9, 25, Color::WHITE),
            (70, 29, Color::WHITE),
        ] {
            picture.expect(x, y, color);
        }
    }
}

#[test]
fn blend_modes_mix_with_the_page() {
    use BlendMode::*;
    // The specification's formulas for (0.8, 0.4, 0.2) over (0.2, 0.6, 1.0).
    for (blend, [r, g, b]) in [
        (Multiply, [0.16, 0.24, 0.2]),
        (Screen, [0.84, 0.76, 1.0]),
        (Overlay, [0.32, 0.52, 1.0]),
        (Darken, [0.2, 0.4, 0.2]),
        (Lighten, [0.8, 0.6, 1.0]),
        (ColorDodge, [1.0, 1.0, 1.0]),
        (ColorBurn, [0.0, 0.0, 1.0]),
        (HardLight, [0.68, 0.48, 0.4]),
        (SoftLight, [0.3488, 0.552, 1.0]),
        (Difference, [0.6, 0.2, 0.8]),
        (Exclusion, [0.68, 0.52, 0.8]),
        (Hue, [0.9267, 0.3933, 0.1267]),
        (Saturation, [0.281, 0.581, 0.881]),
        (Color, [0.826, 0.426, 0.226]),
        (Luminosity, [0.174, 0.574, 0.974]),
        (PlusLighter, [1.0, 1.0, 1.0]),
    ] {
        let color = |channels: [f32; 3]| {
            super::Color::from_f32([channels[0], channels[1], channels[2], 1.0])
        };
        let commands = [
            page(color([0.2, 0.6, 1.0])),
            layer(Effects { blend, ..Effects::default() }),
            page(color([0.8, 0.4, 0.2])),
            PopLayer,
        ];
        pictures(&commands).iter().for_each(|picture| picture.expect(50, 50, color([r, g, b])));
    }
}

#[test]
fn an_enclosing_layer_isolates_a_blend() {
    let multiply = layer(Effects { blend: BlendMode::Multiply, ..Effects::default() });
    for picture in pictures(&[
        page(RED),
        PushLayer { opacity: 1.0, effects: None },
        multiply,
        page(BLUE),
        PopLayer,
        PopLayer,
    ]) {
        picture.expect(50, 50, BLUE);
    }
}

#[test]
fn mask_layers_combine_by_their_operators() {
    use MaskComposite::*;
    // Shown under the upper layer only, both, the lower only, and neither.
    for (composite, shown) in [
        (Add, [1, 1, 1, 0]),
        (Subtract, [1, 0, 0, 0]),
        (Intersect, [0, 1, 0, 0]),
        (Exclude, [1, 0, 1, 0]),
    ] {
        let [upper, lower] =
            [0.0, 25.0].map(|x| Mask { composite, ..vec![rect(x, 0.0, 50.0, 100.0, BLUE)].into() });
        for picture in pictures(&[
            layer(Effects { masks: vec![upper, lower], ..Effects::default() }),
            page(RED),
            PopLayer,
        ]) {
            (0..4).for_each(|i| {
                picture.expect(10 + 25 * i as u32, 50, [Color::WHITE, RED][shown[i]])
            });
        }
    }
    let masks = vec![Mask { luminance: true, ..vec![page(GREEN)].into() }];
    for picture in
        pictures(&[layer(Effects { masks, ..Effects::default() }), page(Color::BLACK), PopLayer])
    {
        picture.expect(50, 50, gray(1.0 - 0.7154));
    }
}

#[test]
fn a_backdrop_follows_its_shape_and_clip_and_reads_nothing_outside() {
    let shape = Shape::new(Rect::new(20.0, 20.0, 60.0, 60.0), BorderRadius::all(30.0));
    let backdrop = Some(Backdrop { shape, filters: vec![Filter::Blur(5.0), Filter::Invert(1.0)] });
    let commands = [
        page(RED),
        rect(0.0, 0.0, 20.0, 100.0, BLUE),
        PushClip { bounds: Rect::new(0.0, 0.0, 100.0, 70.0), radius: BorderRadius::ZERO },
        layer(Effects { backdrop, ..Effects::default() }),
        PopLayer,
        PopClip,
    ];
    for picture in pictures(&commands) {
        let cyan = Color::rgb(0, 255, 255);
        for (x, y, color) in [
            (50, 50, cyan),
            (21, 50, cyan),
            (50, 69, cyan),
            (50, 70, RED),
            (23, 23, RED),
            (19, 50, BLUE),
        ] {
            picture.expect(x, y, color);
        }
    }
}

#[test]
fn frosted_letters_show_the_filtered_backdrop() {
    let letter = glyphs("H", 110.0, Point::new(8.0, 90.0), Color::BLACK, GlyphStyle::Fill);
    let backdrop = Some(Backdrop {
        shape: Rect::new(0.0, 0.0, 100.0, 100.0).into(),
        filters: vec![Filter::Invert(1.0)],
    });
    let frosted = [
        layer(Effects { backdrop, masks: vec![vec![letter.clone()].into()], ..Effects::default() }),
        PopLayer,
    ];
    for (frosted, plain) in pictures(&frosted).iter().zip(pictures(&[letter])) {
        assert!(plain.ink() > 1000.0);
        frosted.expect_like(&plain, 1, 0, "frosted");
    }
}
