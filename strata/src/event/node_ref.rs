//! The handle that `ref={…}` fills.

use strata_layout::{NodeId, Rect};
use strata_style::geom::Point;

use crate::{
    document::{Document, Host},
    input::{focus, scroll},
    reactive::{Signal, on_cleanup, signal},
};

/// A handle to the element that carries it as `ref={node}`. While none does, its methods do nothing.
///
/// An effect that uses it reruns when the element mounts or goes.
///
/// ```
/// use strata::prelude::*;
///
/// #[component]
/// fn Search() -> View {
///     let field = node_ref();
///     rsx! { <input ref={field} /> <button on:click={move |_| field.focus()}>Search</button> }
/// }
/// ```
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
        self.0.get().filter(|(host, node)| host.document().tree.contains(*node))
    }

    /// Calls `f` once the document's styles are up to date.
    #[track_caller]
    fn styled<R>(self, f: impl FnOnce(&mut Document, NodeId) -> R) -> Option<R> {
        let (host, node) = self.target()?;
        host.update_styles();
        Some(f(&mut host.edit(), node))
    }

    /// Whether an element carries it now.
    #[track_caller]
    pub fn is_mounted(self) -> bool {
        self.target().is_some()
    }

    /// The rectangle around the element in the window, as `getBoundingClientRect` gives it.
    #[track_caller]
    pub fn bounds(self) -> Option<Rect> {
        self.styled(Document::bounds)?
    }

    /// Gives the element the focus, if it can take it, and scrolls it into view.
    #[track_caller]
    pub fn focus(self) {
        if let Some((host, node)) = self.target() {
            focus::request(&host, node);
        }
    }

    /// Takes the focus away from the element.
    #[track_caller]
    pub fn blur(self) {
        if let Some((host, _)) =
            self.target().filter(|(host, node)| host.document().focused() == Some(*node))
        {
            focus::move_to(&host, None);
        }
    }

    /// How far the element's content is scrolled.
    #[track_caller]
    pub fn scroll_offset(self) -> Point {
        self.styled(|document, node| document.tree.scroll(node)).unwrap_or_default()
    }

    /// Scrolls the element's content as near to this offset as it goes; gradually under
    /// `scroll-smooth`.
    #[track_caller]
    pub fn scroll_to(self, left: f32, top: f32) {
        self.styled(|document, node| scroll::scroll_to(document, node, Point::new(left, top)));
    }

    /// Scrolls the element's ancestors as little as shows it.
    #[track_caller]
    pub fn scroll_into_view(self) {
        self.styled(|document, node| scroll::into_view(document, node, scroll::Align::Nearest));
    }

    /// Opens a `<dialog>` over the page, which takes no input until it closes.
    #[track_caller]
    pub fn show_modal(self) {
        self.styled(|document, node| {
            document.set_attribute(node, "modal", Some(""));
            document.set_attribute(node, "open", Some(""));
        });
    }

    /// Opens an element that has the attribute `popover`, next to `anchor`.
    #[track_caller]
    pub fn show_popover(self, anchor: NodeRef) {
        let anchor = anchor.target().map(|(_, anchor)| anchor);
        self.styled(|document, node| crate::controls::show_popover(document, node, anchor));
    }

    /// Closes a `<dialog>`, a popover or a `<details>`.
    #[track_caller]
    pub fn close(self) {
        self.styled(|document, node| document.set_attribute(node, "open", None));
    }
}
