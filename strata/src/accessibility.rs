//! The tree that a screen reader sees, in AccessKit's terms.
//!
//! Until a reader attaches there is no [`Mirror`], and each hook here is one test of an `Option`.

mod actions;
mod describe;
mod journal;
mod mirror;
mod place;
mod roles;
mod text;

use accesskit::{ActionRequest, TreeId, TreeInfo, TreeUpdate};
pub(crate) use journal::{note_changes, note_removal, note_text};
use mirror::Mirror;

use crate::embed::App;

impl App {
    /// Attaches a screen reader, and returns the whole accessibility tree. From then on, call
    /// [`accessibility_update`](Self::accessibility_update) after each frame.
    pub fn accessibility_tree(&mut self) -> TreeUpdate {
        self.update();
        let document = &mut *self.host.edit();
        let mut mirror = Mirror::new(document);
        let mut update = mirror.update(document);
        update.tree = Some(TreeInfo {
            root: Mirror::ROOT,
            toolkit_name: Some("Strata".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
        });
        document.accessibility.mirror = Some(Box::new(mirror));
        update
    }

    /// The nodes that differ from what the reader was last told. `None` if none does and the focus
    /// is where it was, or if no reader is attached.
    pub fn accessibility_update(&mut self) -> Option<TreeUpdate> {
        self.host.document().accessibility.mirror.as_ref()?;
        if self.has_work() {
            self.update();
        }
        let document = &mut *self.host.edit();
        let mut mirror = document.accessibility.mirror.take()?;
        let focus = mirror.focus();
        let update = mirror.update(document);
        document.accessibility.mirror = Some(mirror);
        Some(update).filter(|update| update.focus != focus || !update.nodes.is_empty())
    }

    /// Does what a reader asks for, as the user's own input would. A request for a node that is
    /// gone, disabled or behind a modal dialog does nothing.
    pub fn accessibility_action(&mut self, request: ActionRequest) {
        self.update();
        let host = self.host.clone();
        let document = host.document();
        let mirror = document.accessibility.mirror.as_ref();
        let target = mirror.and_then(|mirror| mirror.node_of(request.target_node));
        let target =
            target.filter(|&node| document.tree.contains(node) && !document.is_inert(node));
        drop(document);
        if let Some(node) = target.filter(|_| request.target_tree == TreeId::ROOT) {
            self.run(|| actions::perform(&host, node, request.action, request.data));
            self.update();
        }
    }

    /// Frees the accessibility tree, once no reader needs it.
    pub fn accessibility_detach(&mut self) {
        let document = &mut *self.host.edit();
        document.accessibility.mirror = None;
        document.tree.watch_changes(false);
    }

    /// Sets what a reader calls the window.
    pub fn set_accessible_title(&mut self, title: &str) {
        let document = &mut *self.host.edit();
        title.clone_into(&mut document.accessibility.title);
        journal::note_text(document, document.tree.root());
    }
}

/// A document's share of this module.
#[derive(Default)]
pub(crate) struct Accessibility {
    title: String,
    mirror: Option<Box<Mirror>>,
}
