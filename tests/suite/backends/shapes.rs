//! Boxes, borders, shadows, clips and fills, against geometry and the CSS specifications.

use std::f32::consts::PI;
use std::sync::Mutex;

use strata_render::compositor::DrawCommand::*;
use strata_render::compositor::*;
use strata_render::image::{Image, Rasterize, VectorImage};
use strata_render::math3d::{Affine2, vec2};
use strata_render::rasterizer::{sd_rounded_rect, sdf_coverage};
use strata_style::geom::{EdgeInsets, Size};
use strata_style::types::{BorderRadius, BorderStyle, BoxShadow};

use super::*;

const BOX: Rect = Rect::new(10.0, 10.0, 80.0, 80.0);

fn black(shape: Shape) -> DrawCommand {
    DrawBox { shape, color: Color::BLACK, border: Border::default() }
}

#[test]
fn the_distance_field_is_euclidean() {
    let distance = |x, y| sd_rounded_rect(x, y, BOX, BorderRadius::all(20.0));
    for (found, expected) in [
        (distance(50.0, 50.0), -40.0),
        (distance(50.0, 5.0), 5.0),
        (distance(0.0, -10.0), 30.0),
        (distance(27.0, 26.0), -15.0),
    ] {
        assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
    }
    assert_eq!([-1.0, 0.0, 0.25, 1.0].map(sdf_coverage), [1.0, 0.5, 0.25, 0.0]);
}

#[test]
fn neighbours_leave_no_seam_at_any_scale() {
    let strips: Vec<_> = (0..30)
        .map(|i| rect(i as f32 * 3.37, 0.0, 3.37, 100.0, Color::rgba(0, 0, 0, 128)))
        .collect();
    for scale in [1.0, 1.25, 1.5, 2.0] {
        for mut canvas in Canvas::each(100, 4, scale) {
            let picture = canvas.draw(&strips);
            (0..100).for_each(|x| picture.expect(x, 1, gray(0.5)));
        }
    }
}

#[test]
fn corners_cut_the_areas_of_their_curves() {
    // The share of its box that a superellipse's quadrant covers: Γ(1 + 1/n)² / Γ(1 + 2/n), n = 2^K.
    for (shape, share) in [
        (1.0, PI / 4.0),
        (2.0, 0.92704),
        (0.0, 0.5),
        (-1.0, 1.0 - PI / 4.0),
        (f32::INFINITY, 1.0),
        (f32::NEG_INFINITY, 0.0),
    ] {
        let radius = BorderRadius { x: [30.0, 20.0, 0.0, 10.0], y: [20.0, 20.0, 0.0, 30.0], shape };
        expect_area(&[black(Shape::new(BOX, radius))], 6400.0 - 1300.0 * (1.0 - share));
    }
    expect_area(&[black(Shape::new(BOX, BorderRadius::all(f32::INFINITY)))], PI * 1600.0);
}

#[test]
fn hit_testing_follows_the_painted_shape() {
    let shape = Shape::new(BOX, BorderRadius { shape: -1.0, ..BorderRadius::all(30.0) });
    let picture = pictures(&[black(shape)]).remove(0);
    for (x, y) in (0..100).flat_map(|x| (0..100).map(move |y| (x, y))) {
        assert_eq!(
            shape.contains(Point::new(x as f32 + 0.5, y as f32 + 0.5)),
            picture.at(x, y)[0] < 128,
            "at {x},{y}"
        );
    }
}

#[test]
fn a_transform_multiplies_area_by_its_determinant() {
    let transform = Affine2::from_cols(vec2(0.9, 0.3), vec2(-0.5, 1.4), vec2(50.0, 50.0));
    let disc = Shape::new(Rect::new(-20.0, -20.0, 40.0, 40.0), BorderRadius::all(20.0));
    let area = PI * 400.0 * transform.matrix2.determinant();
    expect_area(&[PushTransform { transform }, black(disc), PopTransform], area);
    let clip = PushClip { bounds: disc.bounds, radius: disc.radius };
    expect_area(
        &[
            PushTransform { transform },
            clip,
            rect(-99.0, -99.0, 200.0, 200.0, Color::BLACK),
            PopClip,
            PopTransform,
        ],
        area,
    );
}

#[test]
fn nested_rounded_clips_intersect() {
    let disc =
        |x| PushClip { bounds: Rect::new(x, 20.0, 60.0, 60.0), radius: BorderRadius::all(30.0) };
    // The lens between two circles, each through the other's centre.
    let lens = 900.0 * (2.0 * PI / 3.0 - 3f32.sqrt() / 2.0);
    expect_area(
        &[disc(5.0), disc(35.0), rect(0.0, 0.0, 100.0, 100.0, Color::BLACK), PopClip, PopClip],
        lens,
    );
}

#[test]
fn sides_have_their_own_widths_and_colours_and_meet_in_a_mitre() {
    let colors = EdgeInsets::new(RED, GREEN, Color::rgba(0, 0, 0, 128), BLUE);
    let border = Border { colors, ..Border::solid(EdgeInsets::new(10.0, 5.0, 2.0, 20.0), RED) };
    for picture in
        pictures(&[DrawBox { shape: BOX.into(), color: Color::rgb(200, 200, 0), border }])
    {
        for (x, y, color) in
            [(50, 19, RED), (85, 50, GREEN), (29, 50, BLUE), (22, 13, RED), (18, 16, BLUE)]
        {
            picture.expect(x, y, color);
        }
        picture.expect(30, 20, Color::rgb(200, 200, 0));
        picture.expect(50, 88, Color::rgb(100, 100, 0));
    }
}

fn styled(style: BorderStyle, width: f32, bounds: Rect) -> DrawCommand {
    let border = Border {
        styles: EdgeInsets::all(style),
        ..Border::solid(EdgeInsets::all(width), Color::BLACK)
    };
    DrawBox { shape: bounds.into(), color: Color::TRANSPARENT, border }
}

#[test]
fn dashes_dots_and_double_lines_fill_their_sides() {
    for picture in pictures(&[styled(BorderStyle::Dashed, 4.0, BOX)]) {
        (0..80).for_each(|x| {
            picture.expect(10 + x, 11, if x % 12 < 8 { Color::BLACK } else { Color::WHITE })
        });
    }
    // Four dots on each side, those at the corners shared.
    expect_area(
        &[styled(BorderStyle::Dotted, 10.0, Rect::new(10.0, 10.0, 70.0, 70.0))],
        12.0 * PI * 25.0,
    );
    for picture in pictures(&[styled(BorderStyle::Double, 9.0, BOX)]) {
        (0..12).for_each(|y| {
            picture.expect(50, 10 + y, if y % 6 < 3 { Color::BLACK } else { Color::WHITE })
        });
    }
}

/// A shape's blur at a pixel, by brute force.
fn convolved(shape: Shape, deviation: f32, x: u32, y: u32) -> f32 {
    let steps = (-70..70).map(|step| (step as f32 + 0.5) / 20.0);
    let samples =
        steps.clone().flat_map(|across| steps.clone().map(move |down| vec2(across, down)));
    let inside = samples.filter(|at| {
        shape.contains((vec2(x as f32 + 0.5, y as f32 + 0.5) + *at * deviation).into())
    });
    inside.map(|at| (-at.length_squared() / 2.0).exp()).sum::<f32>() / (2.0 * PI * 400.0)
}

#[test]
fn a_shadow_is_its_shape_under_a_gaussian_of_half_the_blur_radius() {
    for (radius, blur_radius) in [(0.0, 10.0), (12.0, 16.0), (25.0, 4.0)] {
        let shape = Shape::new(Rect::new(25.0, 25.0, 50.0, 50.0), BorderRadius::all(radius));
        let shadow = BoxShadow {
            offset_x: 3.0,
            offset_y: 5.0,
            blur_radius,
            spread_radius: 0.0,
            color: Color::BLACK,
        };
        let moved = Shape { bounds: shape.bounds.translate(Point::new(3.0, 5.0)), ..shape };
        let [outer, inset] = [ShadowKind::Outer, ShadowKind::Inset]
            .map(|kind| pictures(&[DrawBoxShadow { shape, shadow, kind }]));
        for (x, y) in [
            (50, 78),
            (77, 50),
            (76, 74),
            (86, 84),
            (66, 77),
            (50, 50),
            (50, 28),
            (35, 35),
            (72, 50),
        ] {
            let (cast, inside) = (
                convolved(moved, blur_radius / 2.0, x, y),
                shape.contains(Point::new(x as f32, y as f32)),
            );
            outer.iter().for_each(|picture| {
                picture.expect_within(x, y, gray(if inside { 1.0 } else { 1.0 - cast }), 3)
            });
            inset.iter().for_each(|picture| {
                picture.expect_within(x, y, gray(if inside { cast } else { 1.0 }), 3)
            });
        }
    }
}

#[test]
fn gradients_run_along_their_geometry_in_premultiplied_colour() {
    let center = Point::new(40.5, 40.5);
    for (geometry, quarter) in [
        (
            GradientGeometry::Linear { start: Point::new(0.5, 0.0), end: Point::new(80.5, 0.0) },
            (30, 70),
        ),
        (GradientGeometry::Radial { center, radii: Size::new(40.0, 80.0) }, (50, 70)),
        (GradientGeometry::Conic { center, angle: PI / 2.0 }, (50, 70)),
    ] {
        let stops = vec![
            GradientStop { offset: 0.0, color: RED },
            GradientStop { offset: 1.0, color: Color::TRANSPARENT },
        ];
        let gradient = Arc::new(Gradient { geometry, stops, repeating: false });
        for picture in pictures(&[DrawGradient { shape: BOX.into(), tile: BOX.into(), gradient }]) {
            picture.expect(quarter.0, quarter.1, Color::rgb(255, 64, 64));
        }
    }
}

#[test]
fn a_fine_pattern_shrinks_to_its_mean() {
    let stripes =
        (0..801 * 801).flat_map(|i| if i % 801 % 3 == 0 { [0, 0, 0, 255] } else { [255; 4] });
    let image = Image::from_rgba(801, 801, stripes.collect()).unwrap().into();
    let bounds = Rect::new(0.0, 0.0, 23.0, 23.0);
    for picture in pictures(&[DrawImage {
        shape: bounds.into(),
        tile: bounds.into(),
        image,
        pixelated: false,
    }]) {
        (0..23).for_each(|x| picture.expect_within(x, 9, gray(2.0 / 3.0), 8));
    }
}

#[test]
fn a_tile_repeats_only_along_the_axes_asked_for() {
    let image = Image::from_rgba(2, 1, [RED, BLUE].map(Color::to_array).concat()).unwrap().into();
    let tile = Tile { bounds: Rect::new(40.0, 40.0, 10.0, 10.0), repeat_x: true, repeat_y: false };
    for picture in pictures(&[DrawImage { shape: BOX.into(), tile, image, pixelated: true }]) {
        (10..90).for_each(|x| picture.expect(x, 45, if x % 10 < 5 { RED } else { BLUE }));
        [(9, 45), (45, 39), (45, 50)]
            .into_iter()
            .for_each(|(x, y)| picture.expect(x, y, Color::WHITE));
    }
}

#[test]
fn a_vector_picture_is_rasterised_once_at_its_device_size() {
    struct Recorder(Arc<Mutex<Vec<[u32; 2]>>>);
    impl Rasterize for Recorder {
        fn rasterize(&self, width: u32, height: u32) -> Option<Image> {
            self.0.lock().unwrap().push([width, height]);
            Image::from_rgba(width, height, BLUE.to_array().repeat((width * height) as usize)).ok()
        }
    }
    for mut canvas in Canvas::each(100, 100, 1.5) {
        let sizes = Arc::default();
        let image = VectorImage::new(Recorder(Arc::clone(&sizes)));
        for x in [2.0, 22.0] {
            let bounds = Rect::new(x, 2.0, 20.0, 10.0);
            let command = DrawImage {
                shape: bounds.into(),
                tile: bounds.into(),
                image: image.clone().into(),
                pixelated: false,
            };
            canvas.draw(&[command]).expect((x * 1.5) as u32, 3, BLUE);
        }
        assert_eq!(*sizes.lock().unwrap(), [[30, 15]]);
    }
}
