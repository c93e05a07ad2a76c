//! Swapchains, formats, and the work that a frame takes.

use strata_render::compositor::DrawCommand::*;
use strata_render::gpu::{GpuBatch, GpuError, GpuQuadInstance, TargetContents};
use strata_render::rasterizer::FrameBuffer;
use strata_render::swapchain::{Frame, PresentError};
use strata_style::geom::EdgeInsets;
use strata_style::types::BorderRadius;

use super::*;

const ORANGE: Color = Color::rgb(255, 128, 0);

fn tile(index: usize) -> Rect {
    Rect::new((index % 10) as f32 * 48.0 + 1.0, (index / 10) as f32 * 43.0 + 1.0, 46.0, 41.0)
}

fn tiles() -> Vec<DrawCommand> {
    let labelled = |bounds: Rect| {
        let (border_radius, border_width) = (BorderRadius::all(4.0), EdgeInsets::all(1.0));
        let label = glyphs(
            "12.5",
            12.0,
            bounds.origin() + Point::new(10.0, 25.0),
            Color::WHITE,
            GlyphStyle::Fill,
        );
        [
            DrawRoundedRect {
                bounds,
                color: BLUE,
                border_radius,
                border_width,
                border_color: Some(RED),
            },
            label,
        ]
    };
    (0..100).map(tile).flat_map(labelled).collect()
}

fn texture(
    context: &GpuContext,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let texture = context.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 4, height: 1, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// The bytes of a texture with one row.
fn bytes_of(context: &GpuContext, texture: &wgpu::Texture, length: usize) -> Vec<u8> {
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = context.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 256,
        usage,
        mapped_at_creation: false,
    });
    let mut encoder = context.device().create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() },
        texture.size(),
    );
    context.queue().submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    context.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    buffer.get_mapped_range(..).unwrap()[..length].to_vec()
}

#[test]
fn only_damage_presents_and_only_partial_frames_count_as_clipped() {
    let (list, mut swapchain) = (list(&tiles()), SwapchainCompositor::new(100, 100, 1.0));
    let mut presenter = SoftwareSurfacePresenter::new(100, 100, SwapchainFormat::Bgra8Unorm);
    assert_eq!(swapchain.render_and_present(&list, &mut presenter, true), Ok(true));
    assert_eq!(swapchain.render_and_present(&list, &mut presenter, false), Ok(false));
    swapchain.damage_tracker.add_damage(Rect::new(500.0, 0.0, 9.0, 9.0));
    assert_eq!(swapchain.render_and_present(&list, &mut presenter, false), Ok(false));
    swapchain.damage_tracker.add_damage(tile(0));
    assert_eq!(swapchain.render_and_present(&list, &mut presenter, false), Ok(true));
    assert_eq!(
        (swapchain.frame_count, presenter.presented_frames, presenter.damage_clipped_frames),
        (2, 2, 1)
    );
    assert_eq!(swapchain.damage_tracker.bounding_damage(), None);
}

#[test]
fn damage_is_kept_until_a_present_succeeds() {
    struct Busy;
    impl SurfacePresenter for Busy {
        fn encode(&mut self, _: &Frame) -> Result<RenderStats, PresentError> {
            Ok(RenderStats::default())
        }
        fn submit(&mut self) -> Result<(), PresentError> {
            Err(PresentError::Unavailable)
        }
    }
    let mut swapchain = SwapchainCompositor::new(100, 100, 1.0);
    swapchain.damage_tracker.add_damage(tile(0));
    assert_eq!(
        swapchain.render_and_present(&list(&[]), &mut Busy, false),
        Err(PresentError::Unavailable)
    );
    assert_eq!(
        (swapchain.damage_tracker.bounding_damage(), swapchain.frame_count),
        (Some(tile(0)), 0)
    );
}

#[test]
fn a_frame_buffer_redraws_its_damage_and_nothing_else() {
    let mut frame = FrameBuffer::new(4, 1);
    frame.execute_display_list_damaged(&list(&[rect(0.0, 0.0, 4.0, 1.0, RED)]), None);
    let translucent = list(&[rect(0.0, 0.0, 2.0, 1.0, Color::rgba(0, 0, 255, 128))]);
    frame.execute_display_list_damaged(&translucent, Some(Rect::new(1.0, 0.0, 2.0, 1.0)));
    assert_eq!(frame.pixels(), [RED.to_array(), [0, 0, 128, 128], [0; 4], RED.to_array()]);
}

#[test]
fn each_format_holds_the_same_colour() {
    // sRGB 128 is 0.21586 in linear light, which is 0x32e8 as a half float.
    for (format, expected) in [
        (SwapchainFormat::Rgba8Unorm, &[255, 128, 0, 255][..]),
        (SwapchainFormat::Bgra8Unorm, &[0, 128, 255, 255]),
        (SwapchainFormat::Rgba16Float, &[0, 0x3c, 0xe8, 0x32, 0, 0, 0, 0x3c]),
    ] {
        let (list, mut swapchain) =
            (list(&[rect(0.0, 0.0, 1.0, 1.0, ORANGE)]), SwapchainCompositor::new(2, 1, 1.0));
        let expected = [expected, &vec![0; format.bytes_per_pixel()]].concat();
        let mut software = SoftwareSurfacePresenter::new(2, 1, format);
        swapchain.render_and_present(&list, &mut software, true).unwrap();
        assert_eq!(software.bytes(), expected);

        let Some(context) = gpu() else { continue };
        let mut gpu = WgpuSurfacePresenter::new(context, format);
        swapchain.render_and_present(&list, &mut gpu, true).unwrap();
        assert_eq!(bytes_of(context, gpu.texture().unwrap(), expected.len()), expected);
        assert_eq!(gpu.read_pixels().unwrap(), [ORANGE.to_array(), [0; 4]]);
    }
}

#[test]
fn a_callers_texture_gets_the_whole_picture_whatever_it_held() {
    let Some(context) = gpu() else { return };
    let (list, mut swapchain) =
        (list(&[rect(0.0, 0.0, 4.0, 1.0, ORANGE)]), SwapchainCompositor::new(4, 1, 1.0));
    let mut presenter = WgpuSurfacePresenter::new(context, SwapchainFormat::Rgba8Unorm);
    for (contents, format, redrawn) in [
        (TargetContents::Kept, wgpu::TextureFormat::Rgba8Unorm, 4),
        (TargetContents::Kept, wgpu::TextureFormat::Rgba8Unorm, 4),
        (TargetContents::Discarded, wgpu::TextureFormat::Rgba8Unorm, 4),
        (TargetContents::Discarded, wgpu::TextureFormat::Rgba8UnormSrgb, 1),
    ] {
        let view = texture(context, format, wgpu::TextureUsages::COPY_SRC);
        presenter.set_target(&view, contents);
        swapchain.damage_tracker.add_damage(Rect::new(0.0, 0.0, 1.0, 1.0));
        swapchain.render_and_present(&list, &mut presenter, false).unwrap();
        assert_eq!(bytes_of(context, view.texture(), 16), ORANGE.to_array().repeat(4));
        assert_eq!(swapchain.stats().pixels_damaged, redrawn);
    }
    swapchain.resize(5, 1, 1.0);
    let wrong = PresentError::WrongTargetSize { frame: [5, 1], target: [4, 1] };
    assert_eq!(swapchain.render_and_present(&list, &mut presenter, false), Err(wrong));
}

#[test]
fn a_lost_device_is_an_error_and_no_panic() {
    let Ok(context) = GpuContext::new() else { return };
    let (list, mut swapchain) = (list(&tiles()), SwapchainCompositor::new(100, 100, 1.0));
    let mut presenter = WgpuSurfacePresenter::new(&context, SwapchainFormat::Rgba8Unorm);
    context.device().destroy();
    let failed = swapchain.render_and_present(&list, &mut presenter, true);
    assert!(matches!(failed, Err(PresentError::Gpu(GpuError::Lost(_)))), "{failed:?}");
}

#[test]
fn a_box_is_one_instance() {
    let (border_radius, border_width) =
        (BorderRadius::new(1.0, 2.0, 3.0, 4.0), EdgeInsets::new(5.0, 6.0, 7.0, 8.0));
    let command = DrawRoundedRect {
        bounds: tile(0),
        color: RED,
        border_radius,
        border_width,
        border_color: Some(BLUE),
    };
    let clip = PushClip { bounds: Rect::new(5.0, 5.0, 20.0, 30.0), radius: BorderRadius::ZERO };
    let expected = GpuQuadInstance {
        bounds: [1.0, 1.0, 46.0, 41.0],
        color: [1.0, 0.0, 0.0, 1.0],
        border_radius: [1.0, 2.0, 3.0, 4.0],
        border_width: [5.0, 6.0, 7.0, 8.0],
        border_color: [0.0, 0.0, 1.0, 1.0],
        clip_rect: [5.0, 5.0, 20.0, 30.0],
    };
    assert_eq!(
        GpuBatch::from_display_list_damaged(&list(&[clip, command, PopClip]), None).quads,
        [expected]
    );
}

#[test]
fn batches_split_only_where_draws_overlap() {
    let mut commands = tiles();
    assert_eq!(GpuBatch::from_display_list_damaged(&list(&commands), None).draw_calls(), 2);
    commands.push(commands[0].clone());
    assert_eq!(GpuBatch::from_display_list_damaged(&list(&commands), None).draw_calls(), 3);
    // Each tile is covered by its twin before the next is drawn.
    let doubled: Vec<_> = tiles().chunks(2).flat_map(|tile| [tile, tile].concat()).collect();
    assert_eq!(GpuBatch::from_display_list_damaged(&list(&doubled), None).draw_calls(), 4);
}

#[test]
fn redrawing_one_tile_costs_one_tile() {
    for mut canvas in Canvas::each(480, 430, 1.0) {
        canvas.draw(&tiles());
        let stats = canvas.redraw(&tiles(), &[tile(55)]).stats;
        assert_eq!(
            (stats.pixels_damaged, stats.draw_calls, stats.layers, stats.glyphs_rasterized),
            (46 * 41, 3, 0, 0)
        );
        // The background, the tile and four glyphs.
        assert!(stats.bytes_uploaded <= 2 * 96 + 4 * 28, "{stats:?}");
    }
}
