//! The pictures of 3D scenes, in memory.

use smallvec::SmallVec;

use crate::image::Pixel;
use crate::lower::{Cache, PixelRect, Plan};
use crate::scene3d::SceneId;
use crate::shared_target::SharedRenderTarget;
use crate::swapchain::RenderStats;

/// Scenes that are out of sight keep their pictures up to this many bytes.
const BUDGET: usize = 64 << 20;

pub struct Scenes(Cache<(SceneId, [u32; 2]), SharedRenderTarget>);

impl Scenes {
    pub fn new() -> Self {
        Self(Cache::new(BUDGET))
    }

    /// Draws those of the plan's scenes that have changed. Returns the pixels and size of each.
    pub fn render(
        &mut self,
        plan: &Plan,
        sees_all: bool,
        stats: &mut RenderStats,
    ) -> SmallVec<[(&[Pixel], [u32; 2]); 8]> {
        self.0.start_frame();
        for (scene, size) in &plan.scenes {
            let bounds = PixelRect::of_size(*size);
            let new = || (SharedRenderTarget::new(bounds.to_rect()), 8 * bounds.area() as usize);
            let target = self.0.get_or_insert((scene.id(), *size), new);
            target.set_bounds(bounds.to_rect(), plan.scale);
            stats.scenes_drawn += u32::from(target.render_if_dirty(scene));
        }
        // A target's shadow maps and buffers are not counted, so none stays without a chance of use.
        self.0.drop_unused(|(id, _), target| {
            plan.may_want_again(*id, sees_all) && !target.is_orphaned()
        });
        let targets = plan.scenes.iter().map(|(scene, size)| self.0.get(&(scene.id(), *size)));
        targets
            .map(|found| found.map_or_else(Default::default, |it| (it.pixels(), it.size())))
            .collect()
    }
}
