//! A store's items as instances of a mesh.

use std::{hash::Hash, rc::Rc};

use super::{Row, Store};
use crate::{
    reactive::{Live, binding, component_body, memo, signal},
    three::{Instance, InstanceList},
};

impl<K: Eq + Hash + Clone + 'static, T: 'static> Store<K, T> {
    /// One instance for each item, in order, for `<Instances>`. A changed item changes only its own.
    ///
    /// `instance` must read no signal; use [`instances_with`](Self::instances_with) for that.
    pub fn instances(self, instance: impl Fn(&K, &T) -> Instance + 'static) -> Live<InstanceList> {
        self.instances_with(|| (), move |(), key, value| instance(key, value))
    }

    /// Like [`instances`](Self::instances), and all are made again when `inputs` changes.
    pub fn instances_with<I: PartialEq + 'static>(
        self,
        inputs: impl FnMut() -> I + 'static,
        instance: impl Fn(&I, &K, &T) -> Instance + 'static,
    ) -> Live<InstanceList> {
        let (list, inputs) = (signal(InstanceList::default()), memo(inputs));
        let instance = Rc::new(move |row: &Row<K, T>| {
            let of = |inputs: &I| row.peek_with(|value| instance(inputs, row.key(), value));
            inputs.peek_with(|inputs| component_body(|| of(inputs)))
        });
        binding(move || {
            inputs.with(|_| ());
            let (shared, instance) = (self.watch_members(), instance.clone());
            let mut all = Vec::with_capacity(shared.len());
            shared.each_row(|row| all.push(instance(row)));
            list.set(all.into());
            self.follow(move |rows| {
                list.update(|list| {
                    for row in rows {
                        if let Some(index) = row.0.index.get().filter(|&index| index < list.len()) {
                            list.set(index, instance(row));
                        }
                    }
                });
            });
        });
        list.live()
    }
}
