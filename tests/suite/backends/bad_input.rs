//! Nonsense draws something sane, and harms nothing around it.

use strata_render::compositor::DrawCommand::*;
use strata_render::image::Image;
use strata_render::math3d::{Affine2, Vec2};
use strata_render::swapchain::PresentError;
use strata_style::types::BorderRadius;

use super::random::Random;
use super::*;

#[test]
fn wild_numbers_leave_later_commands_alone() {
    for mut canvas in Canvas::each(96, 96, 1.0) {
        for seed in 0..200 {
            let mut commands = Random { wildness: 0.12, ..Random::new(seed) }.commands(4, 2);
            commands.push(rect(40.0, 40.0, 9.0, 9.0, GREEN));
            canvas.draw(&commands).expect(44, 44, GREEN);
        }
    }
}

#[test]
fn stray_pops_do_nothing_and_open_pushes_end_with_the_list() {
    let commands = [
        PopClip,
        PopLayer,
        PushClip { bounds: Rect::new(0.0, 0.0, 50.0, 100.0), radius: BorderRadius::ZERO },
        PushLayer { opacity: 0.5, effects: None },
        rect(0.0, 0.0, 100.0, 100.0, Color::BLACK),
    ];
    for picture in pictures(&commands) {
        picture.expect(49, 50, gray(0.5));
        picture.expect(50, 50, Color::WHITE);
    }
}

#[test]
fn a_flat_transform_hides_its_contents() {
    let flat = PushTransform { transform: Affine2::from_scale(Vec2::new(1.0, 0.0)) };
    for picture in pictures(&[flat, rect(0.0, 0.0, 100.0, 100.0, RED), PopTransform]) {
        assert_eq!(picture.ink(), 0.0);
    }
}

#[test]
fn every_one_of_512_nested_layers_and_clips_applies() {
    let mut commands = Vec::new();
    for depth in 0..512 {
        commands.push(PushLayer { opacity: if depth == 511 { 0.5 } else { 1.0 }, effects: None });
        let width = if depth == 511 { 10.0 } else { 20.0 };
        commands.push(PushClip {
            bounds: Rect::new(0.0, 0.0, width, 20.0),
            radius: BorderRadius::all(3.0),
        });
    }
    commands.push(rect(0.0, 0.0, 100.0, 100.0, Color::BLACK));
    for picture in pictures(&commands) {
        picture.expect(9, 10, gray(0.5));
        picture.expect(10, 10, Color::WHITE);
    }
}

#[test]
fn a_picture_wider_than_any_texture_is_drawn_smaller() {
    let image = Image::from_rgba(40_000, 1, BLUE.to_array().repeat(40_000)).unwrap().into();
    let shape = Rect::new(0.0, 0.0, 100.0, 100.0).into();
    let tile = Rect::new(0.0, 0.0, 40_000.0, 100.0).into();
    for picture in pictures(&[DrawImage { shape, tile, image, pixelated: false }]) {
        picture.expect(50, 50, BLUE);
    }
    assert!(
        Image::from_rgba(2, 2, vec![0; 15]).is_err() && Image::from_rgba(0, 0, Vec::new()).is_err()
    );
}

#[test]
fn an_empty_surface_draws_nothing_and_a_huge_one_is_refused() {
    let mut presenter = SoftwareSurfacePresenter::new(0, 0, SwapchainFormat::Bgra8Unorm);
    let mut swapchain = SwapchainCompositor::new(0, 0, 1.0);
    assert_eq!(swapchain.render_and_present(&list(&[]), &mut presenter, true), Ok(false));
    swapchain.resize(1 << 20, 4, 1.0);
    let refused = swapchain.render_and_present(&list(&[]), &mut presenter, true);
    assert_eq!(refused, Err(PresentError::TooLarge { width: 1 << 20, height: 4, limit: 32_768 }));
}
