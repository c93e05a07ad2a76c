//! Stands in until the restyle pass is written.
use crate::document::Document;
use strata_layout::NodeId;
use strata_style::{Environment, types::Color};
#[derive(PartialEq)]
pub(crate) enum Motion { None, Finite }
pub(crate) struct Restyle;
impl Restyle {
    pub fn new() -> Self { Self }
    pub fn set_environment(&mut self, _: Environment) {}
    pub fn run(&mut self, _: &mut Document, _: std::time::Duration) {}
    pub fn restyled(&self) -> &[NodeId] { &[] }
    pub fn after_layout(&mut self, _: &mut Document) -> bool { false }
    pub fn nodes_styled(&self) -> u64 { 0 }
    pub fn motion(&self) -> Motion { Motion::None }
    pub fn hold_endless(&mut self, _: bool) {}
    pub fn selection_colors(&self, _: &Document, _: NodeId) -> (Option<Color>, Option<Color>) { (None, None) }
}
