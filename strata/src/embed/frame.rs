//! A frame, phase by phase.

use std::time::Duration;

use strata_render::swapchain::{PresentError, SurfacePresenter};

use super::{App, FrameStats, stats::phase};
use crate::{
    controls,
    event::notify_observers,
    input::{highlight, scroll},
    reactive,
    restyle::Activity,
};

/// Layout can change the hover, a container query or a signal, and those change layout. What has
/// not come to rest after this many rounds goes on in the next frame.
const MOST_ROUNDS: usize = 8;

impl App {
    /// The first half of a frame: brings the page up to date, and draws what changed or, on the
    /// GPU, records the drawing. Call [`submit`](Self::submit) next.
    pub fn encode(
        &mut self,
        presenter: &mut (impl SurfacePresenter + ?Sized),
    ) -> Result<(), PresentError> {
        self.begin_frame();
        self.update();
        let document = self.host.document();
        let list = document.compositor.display_list();
        let stats = &mut self.stats.current;
        self.encoded =
            phase!(stats.times, encode, || self.swapchain.render(list, presenter, false))?;
        let drawn = self.swapchain.stats();
        stats.bytes_uploaded += drawn.bytes_uploaded as usize;
        stats.draw_calls += drawn.draw_calls as usize;
        stats.pixels_damaged += drawn.pixels_damaged as usize;
        stats.scenes_drawn += drawn.scenes_drawn as usize;
        stats.layers += drawn.layers as usize;
        stats.glyphs_rasterized += drawn.glyphs_rasterized as usize;
        Ok(())
    }

    /// The second half of a frame: shows what was encoded, if anything. After an error in either
    /// half, the next frame draws the same damage again.
    pub fn submit(
        &mut self,
        presenter: &mut (impl SurfacePresenter + ?Sized),
    ) -> Result<FrameStats, PresentError> {
        if std::mem::take(&mut self.encoded) {
            phase!(self.stats.current.times, submit, || self.swapchain.present(presenter))?;
            self.stats.current.presented = true;
            self.overlay.times = self.stats.current.times;
        }
        Ok(self.stats.finish(&self.host))
    }

    pub(crate) fn has_encoded(&self) -> bool {
        self.encoded
    }

    /// Has the next frame draw everything, for a surface that has lost its contents.
    pub fn repaint_all(&mut self) {
        let viewport =
            strata_layout::Rect::from_origin_size(Default::default(), self.environment.viewport);
        self.swapchain.damage_tracker.add_damage(viewport);
    }

    /// When, on the app's clock, a frame is next needed. `None` while the app is idle.
    pub fn next_frame(&self) -> Option<Duration> {
        if self.has_work() || self.is_animating() || !self.swapchain.damage_tracker.is_empty() {
            return Some(self.clock.now());
        }
        self.next_timer()
    }

    pub(crate) fn next_timer(&self) -> Option<Duration> {
        let document = self.host.document();
        [self.clock.next_due(), document.highlights.next_blink(), document.top_layer.tooltip_due()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether [`update`](Self::update) has anything to do.
    pub(crate) fn has_work(&self) -> bool {
        self.stirred
            || self.pointers.has_pending_move()
            || reactive::has_mail()
            || reactive::has_pending_work()
            || self.host.document().is_dirty()
    }

    fn is_animating(&self) -> bool {
        self.clock.wants_frames()
            || self.host.document().glides.is_moving()
            || self.host.passes().restyle.activity() != Activity::Idle
    }

    /// Steps what moves with every frame.
    pub(crate) fn begin_frame(&mut self) {
        phase!(self.stats.current.times, bindings, || self.clock.begin_frame());
        scroll::advance(&mut self.host.edit());
    }

    /// Does all of a frame but the drawing. Call it in place of a frame while the surface is
    /// hidden, so that messages from other threads keep arriving.
    pub fn update(&mut self) {
        let host = self.host.clone();
        host.owner().run(|| {
            phase!(self.stats.current.times, bindings, reactive::receive);
            self.send_pending_move();
            for _ in 0..MOST_ROUNDS {
                self.update_styles();
                self.stirred = self.lay_out();
                if !self.stirred
                    && !reactive::has_pending_work()
                    && host.document().changes().is_empty()
                {
                    break;
                }
            }
            self.paint();
        });
    }

    pub(super) fn send_pending_move(&mut self) {
        if self.pointers.has_pending_move() {
            self.update_styles();
            self.pointers.flush_move(&self.host);
        }
    }

    /// Runs bindings and effects, restyles, and sends the events that follow from that.
    pub(super) fn update_styles(&mut self) {
        let (host, stats) = (&self.host, &mut self.stats.current);
        stats.bindings_run += phase!(stats.times, bindings, || {
            let bindings_run = reactive::flush();
            host.drop_orphans();
            bindings_run
        });
        phase!(stats.times, style, || host.update_styles());
        controls::send_notices(host);
    }

    /// Lays out, and tells whatever depends on layout. Returns whether styles must follow.
    fn lay_out(&mut self) -> bool {
        let (host, times) = (&self.host, &mut self.stats.current.times);
        phase!(times, layout, || host.edit().tree.layout());
        if host.passes().restyle.after_layout(&host.document()) {
            return true;
        }
        phase!(times, paint, || {
            controls::after_layout(&mut host.edit());
            notify_observers(host);
            self.pointers.refresh_hover(host);
        });
        false
    }

    fn paint(&mut self) {
        let document = &mut *self.host.edit();
        phase!(self.stats.current.times, paint, || {
            highlight::paint(document, &mut self.host.passes().restyle);
            document.compositor.build_display_list(&mut document.tree);
            if self.host.passes().media.fetch_backgrounds(document) {
                document.compositor.build_display_list(&mut document.tree);
            }
            let (compositor, viewport) = (&mut document.compositor, self.environment.viewport);
            let damage = compositor.take_damage();
            self.overlay.paint(self.keyboard.wants_overlay, &damage, viewport, compositor);
            self.swapchain.damage_tracker.merge(&damage);
            self.swapchain.damage_tracker.merge(&compositor.take_damage());
        });
    }
}
