//! Display lists that are built by hand.

use std::sync::Arc;

use strata_render::{
    compositor::{Backdrop, Effects, window_regions},
    math3d::Affine2,
    prelude::*,
    swapchain::PixelRect,
};
use strata_style::{
    geom::{EdgeInsets, Rect},
    types::{BorderRadius, BoxShadow, Color, Filter},
};

fn square(x: f32) -> DrawCommand {
    DrawCommand::DrawRect { bounds: Rect::new(x, 0.0, 5.0, 5.0), color: Color::BLACK }
}

fn clip() -> DrawCommand {
    DrawCommand::PushClip { bounds: Rect::new(0.0, 0.0, 1e5, 10.0), radius: BorderRadius::ZERO }
}

fn visited(list: &DisplayList, x: f32) -> Vec<DrawCommand> {
    let mut commands = Vec::new();
    list.visit(Rect::new(x, 0.0, 5.0, 5.0), |command, _| commands.push(command.clone()));
    commands
}

#[test]
fn a_visit_leaves_out_what_is_elsewhere_with_its_clips() {
    let clipped = |index: u16| [clip(), square(f32::from(index) * 10.0), DrawCommand::PopClip];
    let list: DisplayList = (0..1000).flat_map(clipped).collect();
    for index in [0, 21, 500, 999] {
        assert_eq!(visited(&list, f32::from(index) * 10.0), clipped(index));
    }
}

#[test]
fn a_command_is_found_where_its_transform_puts_it() {
    let transform =
        Affine2::from_scale_angle_translation([2.0, 2.0].into(), 0.0, [100.0, 0.0].into());
    let commands =
        [DrawCommand::PushTransform { transform }, square(10.0), DrawCommand::PopTransform];
    let list: DisplayList = commands.clone().into_iter().collect();
    assert_eq!(visited(&list, 10.0), []);
    assert_eq!(visited(&list, 122.0), commands);
}

#[test]
fn pushes_and_pops_balance_whatever_was_pushed() {
    let pushed = [DrawCommand::PopClip, clip(), DrawCommand::PopLayer, square(0.0)];
    let list: DisplayList = pushed.into_iter().collect();
    assert_eq!(visited(&list, 0.0), [clip(), square(0.0), DrawCommand::PopClip]);
}

fn area(region: &[PixelRect]) -> u32 {
    region.iter().map(|rect| rect.width() * rect.height()).sum()
}

#[test]
fn a_window_takes_input_where_it_draws_and_not_on_shadows() {
    let bounds = Rect::new(10.0, 10.0, 40.0, 40.0);
    let (color, round) = (Color::BLACK, BorderRadius::all(20.0));
    let input = |commands: &[DrawCommand]| {
        window_regions(&commands.iter().cloned().collect(), [200, 200], 2.0).input
    };
    let filled = DrawCommand::DrawRect { bounds, color };
    let shadow = BoxShadow { spread_radius: 9.0, color, ..BoxShadow::default() };
    assert_eq!(
        input(&[DrawCommand::DrawShadow { bounds, shadow }, filled.clone(), filled.clone()]),
        [PixelRect { left: 20, top: 20, right: 100, bottom: 100 }]
    );

    let widths = EdgeInsets::all(5.0);
    let frame =
        DrawCommand::DrawBorder { bounds, widths, color, border_radius: BorderRadius::ZERO };
    assert_eq!(area(&input(&[frame])), 80 * 80 - 60 * 60);

    let disc = input(&[DrawCommand::PushClip { bounds, radius: round }, filled.clone()]);
    assert!(area(&disc).abs_diff((std::f32::consts::PI * 1600.0) as u32) < 30);

    let transform = Affine2::from_angle_translation(0.5, [30.0, 0.0].into());
    assert!(area(&input(&[DrawCommand::PushTransform { transform }, filled])).abs_diff(6400) < 30);
}

#[test]
fn a_window_blurs_behind_its_backdrop_filters() {
    let backdrop = Backdrop {
        shape: Rect::new(-5.0, 8.0, 20.0, 4.0).into(),
        filters: vec![Filter::Blur(4.0)],
    };
    let effects = Some(Arc::new(Effects { backdrop: Some(backdrop), ..Effects::default() }));
    let commands =
        [square(50.0), DrawCommand::PushLayer { opacity: 1.0, effects }, DrawCommand::PopLayer];
    let regions = window_regions(&commands.into_iter().collect(), [100, 100], 1.0);
    assert_eq!(regions.blur, [PixelRect { left: 0, top: 8, right: 15, bottom: 12 }]);
    assert_eq!(area(&regions.input), 15 * 4 + 25);
}
