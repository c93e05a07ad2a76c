//! Stands in until these methods exist.
pub trait Pending {
    fn accessibility_tree(&mut self) -> accesskit::TreeUpdate { unreachable!() }
    fn accessibility_update(&mut self) -> Option<accesskit::TreeUpdate> { None }
    fn accessibility_action(&mut self, _: accesskit::ActionRequest) {}
    fn accessibility_detach(&mut self) {}
    fn set_transparent(&mut self, _: bool) {}
}
impl Pending for crate::embed::App {}
impl Pending for crate::embed::WgpuSurfacePresenter {}
