//! A scroller that builds only the rows in view.
//!
//! ```text
//! scroller      an ordinary one, so wheel, touch, keys and the scrollbar need nothing special
//! ├ header      sticky
//! └ track       as tall as all the rows, or as tall as `f32` can address to a fraction of a pixel
//!   └ window    the mounted rows, in flow, moved to where the scroller is looking
//! ```
//!
//! What the list remembers is a row and a distance from it, in `f64`. The scroller's offset only
//! reports movement and places the thumb.

mod handle;
mod rows;
mod ruler;
mod viewport;

use std::{
    cell::RefCell,
    hash::{BuildHasher, Hash, RandomState},
    rc::Rc,
};

pub use handle::{ListRef, RowAlign, list_ref};
use rows::Rows;
use viewport::{Parts, Viewport};

use crate::{
    View, component,
    event::node_ref,
    reactive::{Live, binding, effect, untrack},
    rsx,
    view::Attrs,
};

/// Tells a row of a [`VirtualList`] from the others. It is made from a closure that takes the
/// row's index and returns anything that is `Hash`.
#[derive(Clone)]
pub struct RowKey(Rc<dyn Fn(usize) -> u64>);

impl<K: Hash, F: Fn(usize) -> K + 'static> From<F> for RowKey {
    fn from(key: F) -> Self {
        let hasher = RandomState::new();
        Self(Rc::new(move |index| hasher.hash_one(key(index))))
    }
}

/// A scrolling list that builds only the rows in view, however many there are. It takes a `div`'s
/// attributes, and is no taller than the window unless a `max-h-*` class says otherwise.
#[component]
pub fn VirtualList(
    /// The number of rows.
    count: Live<usize>,
    /// Makes the row at an index. The index changes only with `row_key` or `recycle`.
    row: impl Fn(Live<usize>) -> View,
    /// The height of every row. Without it, each row is measured as it enters.
    row_height: Option<Live<f32>>,
    /// With it, a row keeps its state, and the view its place, when rows come and go above.
    #[prop(into)]
    row_key: Option<RowKey>,
    /// Starts at the end, and stays there as rows arrive, except while the user has scrolled away.
    #[prop(default = false)]
    follow_tail: Live<bool>,
    /// Gives a row that leaves the index of one that enters, instead of building a new one. It is
    /// faster, and right for rows that keep no state of their own.
    #[prop(default = false)]
    recycle: bool,
    /// Stays above the rows, and scrolls sideways with them.
    header: Option<View>,
    /// For scrolling the list, and for following where it is.
    handle: Option<ListRef>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    let handle = handle.unwrap_or_else(list_ref);
    let refs = [node_ref(), node_ref(), node_ref()];
    let row: Rc<dyn Fn(Live<usize>) -> View> = Rc::new(row);

    binding(move || {
        let [Some((host, scroller)), Some((_, track)), Some((_, window))] =
            refs.map(|node| node.target())
        else {
            return;
        };
        let rows = Rows::new(host.clone(), window, row.clone(), row_key.clone(), recycle, handle);
        let parts = Parts { host, scroller, track, window };
        let viewport = Rc::new(RefCell::new(Viewport::new(parts, rows, handle)));
        // Being older than the rows' bindings, this drops a row before it can read past the data.
        binding({
            let viewport = viewport.clone();
            move || {
                let height = row_height.map(Live::get);
                viewport.borrow_mut().follow_data(count.get(), height, follow_tail.get());
                handle.wake();
            }
        });
        effect(move || {
            handle.listen();
            untrack(|| viewport.borrow_mut().update());
        });
    });

    let [scroller, track, window] = refs;
    let header = header.map(|header| {
        rsx! { <div class="sticky top-0 z-10 shrink-0" on:resize={move |_| handle.wake()}>{header}</div> }
    });
    rsx! {
        <div class="max-h-screen overflow-auto" tabindex="0" {..rest} ref={scroller}
             on:scroll={move |_| handle.wake()} on:resize={move |_| handle.wake()}>
            {header}
            <div class="shrink-0 grow-0" ref={track}>
                <div class="relative" ref={window} />
            </div>
        </div>
    }
}
