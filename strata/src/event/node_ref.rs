//! The handle that `ref={…}` fills.

use strata_layout::NodeId;

use crate::{
    document::Host,
    reactive::{Signal, on_cleanup, signal},
};

/// A handle to the element that carries it as `ref={node}`. It is empty while none does.
///
/// An effect that uses it reruns when the element mounts or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeRef(Signal<Option<(Host, NodeId)>>);

/// Makes an empty [`NodeRef`].
#[track_caller]
pub fn node_ref() -> NodeRef {
    NodeRef(signal(None))
}

impl NodeRef {
    /// Points the handle at `node` until the current owner ends.
    pub(crate) fn attach(self, host: &Host, node: NodeId) {
        self.0.set(Some((host.clone(), node)));
        on_cleanup(move || {
            if self.0.is_alive()
                && self.0.peek_with(|to| to.as_ref().is_some_and(|to| to.1 == node))
            {
                self.0.set(None);
            }
        });
    }

    #[track_caller]
    pub(crate) fn target(self) -> Option<(Host, NodeId)> {
        self.0.get()
    }

    /// Whether an element carries it now.
    #[track_caller]
    pub fn is_mounted(self) -> bool {
        self.target().is_some()
    }
}
