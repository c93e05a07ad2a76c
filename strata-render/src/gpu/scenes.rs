//! The pictures of 3D scenes, on the GPU.

use wgpu::{CommandEncoder, Device, Queue};

use super::textures::{Bound, Maker};
use crate::lower::{Cache, PixelRect, Plan};
use crate::scene3d::SceneId;
use crate::shared_target::{GpuRenderTarget, GpuSceneRenderer};
use crate::swapchain::RenderStats;

/// Scenes that are out of sight keep their pictures up to this many bytes.
const BUDGET: usize = 128 << 20;
/// Colour and depth with four samples each, and the resolved colour.
const BYTES_PER_PIXEL: usize = 36;

pub struct Scenes {
    renderer: GpuSceneRenderer,
    targets: Cache<(SceneId, [u32; 2]), (GpuRenderTarget, Option<Bound>)>,
}

impl Scenes {
    pub fn new(device: &Device, queue: &Queue) -> Self {
        Self { renderer: GpuSceneRenderer::new(device, queue), targets: Cache::new(BUDGET) }
    }

    /// Records the drawing of the plan's scenes that have changed.
    pub fn render(
        &mut self,
        (plan, sees_all): (&Plan, bool),
        maker: &Maker,
        encoder: &mut CommandEncoder,
        stats: &mut RenderStats,
    ) {
        self.targets.start_frame();
        for (scene, size) in &plan.scenes {
            let bytes = BYTES_PER_PIXEL * PixelRect::of_size(*size).area() as usize;
            let (target, bound) =
                self.targets.get_or_insert((scene.id(), *size), || (Default::default(), bytes));
            if let Some(work) =
                self.renderer.render_if_dirty(target, encoder, scene, *size, plan.scale)
            {
                stats.scenes_drawn += 1;
                stats.bytes_uploaded += work.bytes_uploaded;
                stats.draw_calls += work.draw_calls;
            }
            if target.view() != bound.as_ref().map(|bound| &bound.view) {
                *bound = target.view().map(|view| maker.bind(view.clone()));
            }
        }
        // A target's shadow maps and buffers are not counted, so none stays without a chance of use.
        self.targets.drop_unused(|(id, _), (target, _)| {
            plan.may_want_again(*id, sees_all) && !target.is_orphaned()
        });
    }

    /// The texture of one of the plan's scenes, unless that shows nothing.
    pub fn picture(&self, plan: &Plan, index: usize) -> Option<&Bound> {
        let (scene, size) = &plan.scenes[index];
        self.targets.get(&(scene.id(), *size))?.1.as_ref()
    }
}
