//! Telling the desktop where a transparent window takes input, and where to blur behind it.

use strata_render::compositor::WindowRegions;
use winit::window::Window;

pub(super) struct Outline {
    told: Option<WindowRegions>,
    #[cfg(all(unix, not(target_vendor = "apple")))]
    shaper: Option<super::freedesktop::Shaper>,
}

impl Outline {
    pub fn new(
        #[allow(unused_variables, reason = "only some desktops take a shape")] window: &Window,
    ) -> Self {
        Self {
            told: None,
            #[cfg(all(unix, not(target_vendor = "apple")))]
            shaper: super::freedesktop::Shaper::new(window).map_err(report_failure).ok(),
        }
    }

    pub fn update(&mut self, window: &Window, regions: WindowRegions) {
        if self.told.as_ref() == Some(&regions) {
            return;
        }
        #[cfg(all(unix, not(target_vendor = "apple")))]
        if let Some(Err(cause)) = self.shaper.as_mut().map(|shaper| shaper.apply(window, &regions))
        {
            report_failure(cause);
            self.shaper = None;
        }
        window.set_blur(!regions.blur.is_empty());
        self.told = Some(regions);
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn report_failure(cause: Box<dyn std::error::Error>) {
    crate::report::report(format_args!(
        "the window takes input in its transparent parts too: {cause}"
    ));
}
