#[derive(Default)]
pub(crate) struct LayoutBox;
