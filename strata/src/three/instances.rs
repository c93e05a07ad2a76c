//! A list of instances that knows which of them changed.

use std::{
    ops::{Deref, DerefMut},
    sync::atomic::{AtomicU64, Ordering},
};

use strata_render::scene3d::{Instance, ObjectId, SceneGraph};

/// What `Instances` draws. It derefs to a slice.
///
/// Kept in a signal, it spares the copy that a `Vec` costs at each change, and an instance that is
/// changed through [`set`](Self::set) costs only its own data.
#[derive(Debug)]
pub struct InstanceList {
    items: Vec<Instance>,
    /// Names this list since the last change that `changed` does not hold.
    era: u64,
    /// The indices that were set in this era, in order.
    changed: Vec<usize>,
}

fn new_era() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl InstanceList {
    /// Replaces one instance.
    ///
    /// # Panics
    /// If `index` is out of range.
    pub fn set(&mut self, index: usize, instance: Instance) {
        self.items[index] = instance;
        // The whole list is sent once for this many changes, which keeps the log bounded.
        if self.changed.len() >= self.items.len().max(64) {
            self.start_era();
        }
        self.changed.push(index);
    }

    /// The instances, to add to or remove from.
    pub fn as_mut_vec(&mut self) -> &mut Vec<Instance> {
        self.start_era();
        &mut self.items
    }

    fn start_era(&mut self) {
        self.era = new_era();
        self.changed.clear();
    }

    /// Brings a mesh up to date. `seen` is the era and the number of changes that it already has.
    pub(super) fn send(
        &self,
        graph: &mut SceneGraph,
        mesh: ObjectId,
        seen: &mut Option<(u64, usize)>,
    ) {
        match seen.replace((self.era, self.changed.len())) {
            Some((era, count)) if era == self.era => {
                self.changed[count..]
                    .iter()
                    .for_each(|&index| graph.set_instance(mesh, index, self.items[index]));
            }
            _ => graph.set_instances(mesh, &self.items),
        }
    }
}

impl From<Vec<Instance>> for InstanceList {
    fn from(items: Vec<Instance>) -> Self {
        Self { items, era: new_era(), changed: Vec::new() }
    }
}

impl From<&[Instance]> for InstanceList {
    fn from(items: &[Instance]) -> Self {
        items.to_vec().into()
    }
}

impl<const N: usize> From<[Instance; N]> for InstanceList {
    fn from(items: [Instance; N]) -> Self {
        items.to_vec().into()
    }
}

impl FromIterator<Instance> for InstanceList {
    fn from_iter<I: IntoIterator<Item = Instance>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl Default for InstanceList {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Clone for InstanceList {
    fn clone(&self) -> Self {
        self.items.clone().into()
    }
}

impl PartialEq for InstanceList {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl Deref for InstanceList {
    type Target = [Instance];

    fn deref(&self) -> &[Instance] {
        &self.items
    }
}

impl DerefMut for InstanceList {
    fn deref_mut(&mut self) -> &mut [Instance] {
        self.as_mut_vec()
    }
}
