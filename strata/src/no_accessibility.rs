//! Stands in for `accessibility` without that feature: no reader can attach, so nothing is noted.

use strata_layout::NodeId;

use crate::document::Document;

pub(crate) fn note_changes(_: &mut Document, _: &[NodeId]) {}

pub(crate) fn note_removal(_: &mut Document, _: NodeId) {}

pub(crate) fn note_text(_: &mut Document, _: NodeId) {}
