//! Canvas drawing and traces, against geometry.

use std::f32::consts::PI;

use strata_render::canvas2d::CanvasCommand::{self, *};
use strata_render::canvas2d::FillRule;
use strata_render::canvas2d::kurbo::{self, BezPath, Cap, Circle, Join, Shape};
use strata_render::compositor::{
    Gradient, GradientGeometry, GradientStop, TraceColumn, TraceStyle,
};
use strata_render::math3d::{Affine2, vec2};

use super::*;

const BOUNDS: Rect = Rect::new(10.0, 10.0, 80.0, 80.0);

fn canvas(commands: &[CanvasCommand]) -> [DrawCommand; 1] {
    [DrawCommand::DrawCanvas2D { bounds: BOUNDS, commands: commands.into() }]
}

fn square(x: f64, y: f64, side: f64) -> BezPath {
    kurbo::Rect::new(x, y, x + side, y + side).to_path(0.0)
}

fn fill(path: BezPath, rule: FillRule) -> CanvasCommand {
    Fill { path: path.into(), rule, paint: Color::BLACK.into() }
}

fn stroke(points: &[(f64, f64)], stroke: kurbo::Stroke) -> CanvasCommand {
    let mut path = BezPath::new();
    path.move_to(points[0]);
    points[1..].iter().for_each(|point| path.line_to(*point));
    Stroke { path: path.into(), stroke: stroke.into(), paint: Color::BLACK.into() }
}

fn butt(width: f64) -> kurbo::Stroke {
    kurbo::Stroke::new(width).with_caps(Cap::Butt)
}

#[test]
fn a_canvas_moves_and_clips_its_drawing() {
    expect_area(
        &canvas(&[FillRect { bounds: Rect::new(70.0, -5.0, 50.0, 15.0), color: Color::BLACK }]),
        100.0,
    );
    expect_area(&canvas(&[fill(square(70.0, -1e9, 1e9 + 10.0), FillRule::NonZero)]), 100.0);
}

#[test]
fn fill_rules_decide_about_holes() {
    let nested: BezPath =
        square(0.0, 0.0, 40.0).into_iter().chain(square(10.0, 10.0, 20.0)).collect();
    expect_area(&canvas(&[fill(nested.clone(), FillRule::NonZero)]), 1600.0);
    expect_area(&canvas(&[fill(nested, FillRule::EvenOdd)]), 1200.0);
}

#[test]
fn strokes_have_their_caps_joins_and_dashes() {
    let (line, elbow) = ([(10.0, 20.0), (60.0, 20.0)], [(10.0, 20.0), (60.0, 20.0), (60.0, 50.0)]);
    expect_area(&canvas(&[stroke(&line, butt(10.0))]), 500.0);
    expect_area(&canvas(&[stroke(&line, butt(10.0).with_caps(Cap::Square))]), 600.0);
    expect_area(&canvas(&[stroke(&line, butt(10.0).with_dashes(0.0, [6.0, 4.0]))]), 300.0);
    expect_area(&canvas(&[stroke(&elbow, butt(10.0).with_join(Join::Miter))]), 800.0);
    expect_area(&canvas(&[stroke(&elbow, butt(10.0).with_join(Join::Bevel))]), 787.5);
}

#[test]
fn a_nan_breaks_a_path_only_there() {
    expect_area(
        &canvas(&[stroke(
            &[(0.0, 9.0), (20.0, 9.0), (f64::NAN, 9.0), (40.0, 9.0), (70.0, 9.0)],
            butt(2.0),
        )]),
        100.0,
    );
}

#[test]
fn restore_ends_clips_and_transforms() {
    let everything =
        FillRect { bounds: Rect::new(-99.0, -99.0, 300.0, 300.0), color: Color::BLACK };
    let turn =
        Transform(Affine2::from_scale_angle_translation(vec2(2.0, 1.0), 0.5, vec2(45.0, 25.0)));
    let clipped = |path: BezPath| {
        [
            Save,
            turn.clone(),
            Clip { path: path.into(), rule: FillRule::NonZero },
            everything.clone(),
            Restore,
        ]
    };
    expect_area(
        &canvas(
            &[
                &clipped(square(0.0, 0.0, 15.0))[..],
                &[fill(square(0.0, 0.0, 10.0), FillRule::NonZero)],
            ]
            .concat(),
        ),
        550.0,
    );
    expect_area(
        &canvas(&[
            Clip { path: square(5.0, 5.0, 20.0).into(), rule: FillRule::NonZero },
            everything.clone(),
        ]),
        400.0,
    );
}

#[test]
fn a_gradient_is_measured_in_its_paths_coordinates() {
    let geometry =
        GradientGeometry::Linear { start: Point::new(-19.5, 0.0), end: Point::new(20.5, 0.0) };
    let stops =
        vec![GradientStop { offset: 0.0, color: RED }, GradientStop { offset: 1.0, color: BLUE }];
    let paint = Gradient { geometry, stops, repeating: false }.into();
    let disc = Fill {
        path: Circle::new((0.0, 0.0), 20.0).to_path(0.01).into(),
        rule: FillRule::NonZero,
        paint,
    };
    for picture in
        pictures(&canvas(&[Transform(Affine2::from_translation(vec2(40.0, 40.0))), disc]))
    {
        picture.expect(40, 50, Color::rgb(191, 0, 64));
        picture.expect(33, 33, Color::WHITE);
    }
}

#[test]
fn a_path_is_sharp_at_any_scale_and_rasterised_once() {
    for mut surface in Canvas::each(200, 200, 2.0) {
        let drawing = canvas(&[fill(square(0.5, 0.5, 10.0), FillRule::NonZero)]);
        let picture = surface.draw(&drawing);
        assert_eq!([picture.at(20, 30), picture.at(21, 30)], [[255; 4], [0, 0, 0, 255]]);
        assert!(surface.draw(&drawing).stats.bytes_uploaded < 4 * 20 * 20);
    }
}

fn trace(columns: impl Iterator<Item = TraceColumn>, style: TraceStyle) -> [DrawCommand; 1] {
    [DrawCommand::DrawTrace {
        bounds: BOUNDS,
        columns: Arc::new(columns.collect()),
        column_width: 1.0,
        style,
    }]
}

fn sloped(enter: f32, exit: f32) -> TraceColumn {
    TraceColumn { enter, top: enter.min(exit), bottom: enter.max(exit), exit }
}

#[test]
fn a_trace_is_as_thick_on_any_slope() {
    for (rise, width) in [(0.0, 1.5), (0.37, 0.4), (3.0, 4.0)] {
        let line = (0..20).map(|x| sloped(10.0 + rise * x as f32, 10.0 + rise * (x + 1) as f32));
        let columns = [TraceColumn::GAP; 10].into_iter().chain(line);
        let area = 20.0 * f32::hypot(1.0, rise) * width + PI * width * width / 4.0;
        for picture in pictures(&trace(columns, TraceStyle::Line { width, color: Color::BLACK })) {
            assert!(
                (picture.ink() / area - 1.0).abs() < 0.04,
                "{}: {} is not {area}",
                picture.backend,
                picture.ink()
            );
        }
    }
}

#[test]
fn a_spike_inside_one_column_shows_and_is_not_drawn_twice() {
    let columns = (0..80)
        .map(|x| TraceColumn { top: if x == 30 { 5.0 } else { 60.0 }, ..sloped(60.0, 60.0) });
    for picture in
        pictures(&trace(columns, TraceStyle::Line { width: 2.0, color: Color::rgba(0, 0, 0, 128) }))
    {
        (15..71).for_each(|y| picture.expect(40, y, gray(0.5)));
        picture.expect(40, 12, Color::WHITE);
    }
}

#[test]
fn an_area_fills_to_its_baseline_from_either_side_and_skips_gaps() {
    let columns = [sloped(9.5, 9.5), TraceColumn::GAP, sloped(70.0, 70.0)]
        .into_iter()
        .flat_map(|column| [column; 10]);
    let style =
        TraceStyle::Area { baseline: 40.0, color: Color::BLACK, baseline_color: Color::BLACK };
    expect_area(&trace(columns, style), 305.0 + 300.0);
}
