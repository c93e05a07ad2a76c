//! Values that know whether their source is alive.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::Duration,
};

use super::timeline::set_if_changed;
use crate::{
    View, component,
    reactive::{
        Clock, Live, Sender, Signal, Stored, binding, effect, interval, signal, stored, untrack,
        use_context,
    },
    rsx,
    view::Attrs,
};

/// Whether a source's latest value can be trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Health {
    /// Nothing has come yet.
    #[default]
    Waiting,
    /// A value came lately.
    Live,
    /// Nothing has come for too long.
    Stale,
    /// The source is gone, for this reason.
    Disconnected(String),
}

impl Health {
    /// Whether a value came lately.
    pub fn is_live(&self) -> bool {
        *self == Self::Live
    }
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Waiting => f.write_str("Waiting"),
            Self::Live => f.write_str("Live"),
            Self::Stale => f.write_str("Stale"),
            Self::Disconnected(why) if why.is_empty() => f.write_str("Disconnected"),
            Self::Disconnected(why) => write!(f, "Disconnected: {why}"),
        }
    }
}

/// The latest value from a source, and its [`Health`]. See [`reading`].
///
/// In markup it shows the value under the given format spec, marked unless it is live.
pub struct Reading<T> {
    value: Signal<Option<T>>,
    health: Signal<Health>,
    source: Stored<Source<T>>,
}

struct Source<T> {
    clock: Clock,
    heard_at: Duration,
    mail: Signal<()>,
    mailbox: Arc<Mutex<Mail<T>>>,
    link: Weak<Link<T>>,
}

/// What other threads have said since the last frame: a value, and then perhaps a farewell.
struct Mail<T> {
    value: Option<T>,
    disconnected: Option<String>,
    is_down: bool,
}

/// Makes a [`Reading`] that turns stale when no value has come for `stale_after`.
///
/// ```
/// use std::time::Duration;
/// use strata::prelude::*;
///
/// #[component]
/// fn Boiler() -> View {
///     let heat = reading::<f64>(Duration::from_secs(5));
///     let sender = heat.sender();
///     std::thread::spawn(move || sender.set(71.26));
///     rsx! { <p>{heat:.1}</p> <HealthBadge health={heat.health()} /> }
/// }
/// ```
///
/// # Panics
/// Outside an app.
#[track_caller]
pub fn reading<T: 'static>(stale_after: Duration) -> Reading<T> {
    let clock: Clock = use_context().expect("a reading can be made only inside an app");
    let mailbox = Arc::new(Mutex::new(Mail { value: None, disconnected: None, is_down: false }));
    let (mail, heard_at) = (signal(()), clock.now());
    let source =
        stored(Source { clock, heard_at, mail, mailbox: mailbox.clone(), link: Weak::new() });
    let reading = Reading { value: signal(None), health: signal(Health::Waiting), source };
    binding(move || {
        mail.get();
        let mut mail = lock(&mailbox);
        let (value, disconnected) = (mail.value.take(), mail.disconnected.take());
        drop(mail);
        value.into_iter().for_each(|value| reading.set(value));
        disconnected.into_iter().for_each(|why| reading.disconnect(why));
    });

    // A value costs no timer: the one that is running finds out that it was early, and starts again.
    let check = signal(());
    effect(move || {
        check.get();
        if reading.health.with(Health::is_live) {
            let left = stale_after.saturating_sub(reading.age());
            interval(left, move || match reading.age() >= stale_after {
                true => reading.health.set(Health::Stale),
                false => check.set(()),
            });
        }
    });
    reading
}

impl<T: 'static> Reading<T> {
    /// Takes a new value, which makes it live.
    pub fn set(self, value: T) {
        self.value.set(Some(value));
        if self.source.is_alive() {
            self.source.update(|source| source.heard_at = source.clock.now());
            set_if_changed(self.health, Health::Live);
        }
    }

    /// Says that the source is gone, until the next value.
    pub fn disconnect(self, why: impl fmt::Display) {
        if self.health.is_alive() {
            set_if_changed(self.health, Health::Disconnected(why.to_string()));
        }
    }

    /// The value, while it is live.
    #[track_caller]
    pub fn get(self) -> Option<T>
    where
        T: Clone,
    {
        if self.health.with(Health::is_live) { self.last() } else { None }
    }

    /// The latest value, however old.
    #[track_caller]
    pub fn last(self) -> Option<T>
    where
        T: Clone,
    {
        self.value.get()
    }

    /// Whether the value can be trusted.
    #[track_caller]
    pub fn health(self) -> Health {
        self.health.get()
    }

    /// A handle for other threads. When the last one is dropped, the reading is disconnected.
    pub fn sender(self) -> ReadingSender<T>
    where
        T: Send,
    {
        let link = self.source.with(|source| {
            source.link.upgrade().unwrap_or_else(|| {
                Arc::new(Link { mailbox: source.mailbox.clone(), bell: source.mail.sender() })
            })
        });
        self.source.update(|source| source.link = Arc::downgrade(&link));
        ReadingSender(link)
    }

    fn age(self) -> Duration {
        untrack(|| self.source.with(|source| source.clock.now() - source.heard_at))
    }
}

impl<T: fmt::Display + 'static> fmt::Display for Reading<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.with(|value| match value {
            Some(value) => value.fmt(f),
            None => f.write_str("–"),
        })?;
        self.health.with(|health| match health {
            Health::Waiting | Health::Live => Ok(()),
            Health::Stale => f.write_str(" (stale)"),
            Health::Disconnected(_) => f.write_str(" (disconnected)"),
        })
    }
}

impl<T> Clone for Reading<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Reading<T> {}

impl<T> fmt::Debug for Reading<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reading").finish_non_exhaustive()
    }
}

/// Sets a [`Reading`] from any thread. Of the values set between two frames, the last one arrives.
pub struct ReadingSender<T>(Arc<Link<T>>);

struct Link<T> {
    mailbox: Arc<Mutex<Mail<T>>>,
    bell: Sender<()>,
}

fn lock<T>(mailbox: &Mutex<Mail<T>>) -> MutexGuard<'_, Mail<T>> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Link<T> {
    fn disconnect(&self, why: String) {
        let mut mail = lock(&self.mailbox);
        (mail.disconnected, mail.is_down) = (Some(why), true);
        self.bell.set(());
    }
}

impl<T> Drop for Link<T> {
    fn drop(&mut self) {
        // A reason that the source gave is better than this one.
        if !lock(&self.mailbox).is_down {
            self.disconnect("the source has ended".to_owned());
        }
    }
}

impl<T> ReadingSender<T> {
    /// Sets the value before the next frame, and wakes the app.
    pub fn set(&self, value: T) {
        *lock(&self.0.mailbox) = Mail { value: Some(value), disconnected: None, is_down: false };
        self.0.bell.set(());
    }

    /// Says that the source is gone, until the next value.
    pub fn disconnect(&self, why: impl fmt::Display) {
        self.0.disconnect(why.to_string());
    }

    /// Whether the reading has ended, which tells a worker thread to stop.
    pub fn is_closed(&self) -> bool {
        self.0.bell.is_closed()
    }
}

impl<T> Clone for ReadingSender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for ReadingSender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadingSender").finish_non_exhaustive()
    }
}

/// A coloured dot, and a [`Health`] in words. It takes a `span`'s attributes.
#[component]
pub fn HealthBadge(
    /// What it says.
    health: Live<Health>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    rsx! {
        <span role="status"
              class="inline-flex max-w-full items-center gap-1.5 rounded-full bg-current/10 px-2 py-0.5 text-xs font-medium"
              {..rest}>
            <span class="size-2 shrink-0 rounded-full" class={match health.get() {
                Health::Waiting => "bg-slate-400",
                Health::Live => "bg-emerald-500",
                Health::Stale => "bg-amber-500",
                Health::Disconnected(_) => "bg-rose-500",
            }} />
            <span class="truncate">{health}</span>
        </span>
    }
}
