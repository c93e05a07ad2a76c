//! `if` and `match`: an arm stays mounted while it stays chosen.

use std::{any::Any, marker::PhantomData};

use super::{
    View,
    region::Region,
    template::{Site, Space},
};
use crate::reactive::{Live, Owner, Signal, binding, signal};

/// Takes the choice that a condition makes.
pub struct Arms<S> {
    region: Region,
    /// Holds the arms. The binding can't, as it ends what it owns at each run.
    outer: Owner,
    chosen: Option<Chosen>,
    space: PhantomData<S>,
}

struct Chosen {
    index: u32,
    owner: Owner,
    /// The signals behind the arm's bindings.
    signals: Option<Box<dyn Any>>,
}

impl<S: 'static> Site<'_, S> {
    #[track_caller]
    pub fn branch(&self, choose: impl Fn(&mut Arms<S>) + 'static) {
        let (region, outer) = (Region::new(self.place), Owner::nested());
        let mut arms = Arms { region, outer, chosen: None, space: PhantomData };
        binding(move || choose(&mut arms));
    }
}

impl<S> Arms<S> {
    pub fn space(&self) -> Space<S> {
        Space::ANY
    }

    pub fn none(&mut self) {
        if let Some(chosen) = self.chosen.take() {
            chosen.owner.dispose();
            self.region.clear();
        }
    }

    pub fn arm<B: Bindings>(
        &mut self,
        index: u32,
        values: B,
        view: impl FnOnce(B::Live) -> View<S>,
    ) {
        if let Some(chosen) = self.chosen.as_ref().filter(|chosen| chosen.index == index) {
            let signals = chosen.signals.as_ref().and_then(|signals| signals.downcast_ref());
            return values.update(*signals.expect("an arm's bindings keep their types"));
        }
        self.none();
        let owner = self.outer.child();
        let chosen = self.chosen.insert(Chosen { index, owner, signals: None });
        owner.run(|| {
            let (signals, live) = values.create();
            chosen.signals = Some(Box::new(signals));
            self.region.append(&view(live));
        });
    }
}

/// Compares two values, where their type can be compared.
pub type Same<T> = fn(&T, &T) -> bool;

/// The values that a pattern bound, as a list: `(value, same, rest)`, ending in `()`.
pub trait Bindings {
    type Signals: Copy + 'static;
    type Live;

    fn create(self) -> (Self::Signals, Self::Live);
    fn update(self, signals: Self::Signals);
}

impl Bindings for () {
    type Signals = ();
    type Live = ();

    fn create(self) -> ((), ()) {
        ((), ())
    }

    fn update(self, (): ()) {}
}

impl<T: 'static, Rest: Bindings> Bindings for (T, Same<T>, Rest) {
    type Signals = (Signal<T>, Rest::Signals);
    type Live = (Live<T>, Rest::Live);

    fn create(self) -> (Self::Signals, Self::Live) {
        let (first, (signals, live)) = (signal(self.0), self.2.create());
        ((first, signals), (first.live(), live))
    }

    fn update(self, (first, signals): Self::Signals) {
        let (value, same, rest) = self;
        if !first.peek_with(|old| same(old, &value)) {
            first.set(value);
        }
        rest.update(signals);
    }
}
