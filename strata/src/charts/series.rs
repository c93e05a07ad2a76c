//! Samples over time, which any thread can add to.

mod ring;
mod summary;
mod watch;

use std::{
    fmt,
    ops::RangeInclusive,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{SystemTime, UNIX_EPOCH},
};

use bytemuck::{Pod, Zeroable};

pub(super) use ring::{Ring, Samples};
pub(super) use summary::Extremes;
use watch::Watchers;

use super::axis::Scale;

/// One value of a [`Series`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// Where it lies. On a time axis, these are seconds since 1970, as [`unix_now`] gives them.
    pub x: f64,
    /// The value. NaN and the infinities mark a gap.
    pub y: f64,
}

impl From<(f64, f64)> for Sample {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

/// The seconds since 1970, by the system's clock.
pub fn unix_now() -> f64 {
    match SystemTime::now().duration_since(UNIX_EPOCH) {
        Ok(since) => since.as_secs_f64(),
        Err(before) => -before.duration().as_secs_f64(),
    }
}

/// The newest samples of one quantity, in the order of their x.
///
/// Clones share the samples, and any thread can add to them. Whatever reads a series in markup, a
/// memo or an effect reruns when it changes, at most once for each frame. A sample takes 18 bytes.
///
/// ```
/// use strata::prelude::*;
///
/// let load = Series::new(3);
/// let writer = load.clone();
/// std::thread::spawn(move || writer.extend([(1.0, 0.2), (3.0, 0.9), (4.0, 0.5)])).join().unwrap();
/// load.push(2.0, 0.4); // Late, and it pushes the oldest out.
/// assert_eq!(load.x_range(), Some(2.0..=4.0));
/// assert_eq!(load.value_at(3.5), Some(0.9));
/// ```
#[derive(Clone)]
pub struct Series(Arc<Mutex<Shared>>);

struct Shared {
    ring: Ring,
    appended: u64,
    watchers: Watchers,
}

impl Series {
    /// An empty series that keeps the newest `capacity` samples, and at least one.
    pub fn new(capacity: usize) -> Self {
        let shared = Shared { ring: Ring::new(capacity), appended: 0, watchers: Watchers::new() };
        Self(Arc::new(Mutex::new(shared)))
    }

    /// Adds a sample. One that is late lands in its place, after any with the same x. One whose x
    /// is not finite has no place, and is left out.
    pub fn push(&self, x: f64, y: f64) {
        self.append(&[Sample { x, y }]);
    }

    /// Adds a sample at the present time.
    pub fn push_now(&self, y: f64) {
        self.push(unix_now(), y);
    }

    /// Adds many samples, as [`push`](Self::push) does but for less.
    pub fn extend(&self, samples: impl IntoIterator<Item = impl Into<Sample>>) {
        // The iterator runs outside the lock, so a slow one holds up no frame.
        let (mut batch, mut len) = ([Sample::default(); 128], 0);
        for sample in samples {
            batch[len] = sample.into();
            len = (len + 1) % batch.len();
            if len == 0 {
                self.append(&batch);
            }
        }
        if len > 0 {
            self.append(&batch[..len]);
        }
    }

    /// Drops every sample.
    pub fn clear(&self) {
        let mut shared = self.lock();
        shared.ring = Ring::new(shared.ring.capacity());
        shared.watchers.notify(self);
    }

    /// The most samples that it keeps.
    pub fn capacity(&self) -> usize {
        self.lock().ring.capacity()
    }

    /// How many samples it holds.
    #[track_caller]
    pub fn len(&self) -> usize {
        self.watched().ring.len()
    }

    /// Whether it holds none.
    #[track_caller]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many samples it has ever taken, those that have since been pushed out included.
    #[track_caller]
    pub fn appended(&self) -> u64 {
        self.watched().appended
    }

    /// The sample with the greatest x.
    #[track_caller]
    pub fn latest(&self) -> Option<Sample> {
        self.watched().ring.newest()
    }

    /// The value of the last sample at or before `x`. `None` before the first, and in a gap.
    #[track_caller]
    pub fn value_at(&self, x: f64) -> Option<f64> {
        self.read(Scale::Linear, |samples| {
            let index = samples.count_before(x.next_up()).checked_sub(1)?;
            Some(samples.at(index).y).filter(|y| y.is_finite())
        })
    }

    /// From the oldest sample's x to the newest's.
    #[track_caller]
    pub fn x_range(&self) -> Option<RangeInclusive<f64>> {
        self.read(Scale::Linear, |samples| samples.ends()).map(|(first, last)| first..=last)
    }

    /// A copy of the samples within `x`.
    #[track_caller]
    pub fn samples(&self, x: RangeInclusive<f64>) -> Vec<Sample> {
        self.read(Scale::Linear, |samples| within(samples, &x).map(|i| samples.at(i)).collect())
    }

    /// Lends the samples, summarised for a y axis of this scale. Writers wait meanwhile.
    #[track_caller]
    pub(super) fn read<R>(&self, scale: Scale, f: impl FnOnce(Samples) -> R) -> R {
        f(self.watched().ring.samples(scale))
    }

    /// Has the running computation rerun after the next change.
    #[track_caller]
    pub(super) fn track(&self) {
        drop(self.watched());
    }

    #[track_caller]
    fn watched(&self) -> MutexGuard<'_, Shared> {
        let mut shared = self.lock();
        shared.watchers.subscribe(self);
        shared
    }

    fn append(&self, samples: &[Sample]) {
        let mut shared = self.lock();
        for &sample in samples.iter().filter(|sample| sample.x.is_finite()) {
            shared.ring.push(sample);
            shared.appended += 1;
        }
        shared.watchers.notify(self);
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        // Only readers run code that might panic.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn within(samples: Samples, x: &RangeInclusive<f64>) -> std::ops::Range<usize> {
    let start = samples.count_before(*x.start());
    start..samples.count_before(x.end().next_up()).max(start)
}

/// A series that is just large enough for these samples.
impl<S: Into<Sample>> FromIterator<S> for Series {
    fn from_iter<I: IntoIterator<Item = S>>(samples: I) -> Self {
        let samples: Vec<Sample> = samples.into_iter().map(S::into).collect();
        let series = Self::new(samples.len());
        series.append(&samples);
        series
    }
}

/// Series are equal when one is a clone of the other.
impl PartialEq for Series {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ring = &self.lock().ring;
        write!(f, "Series({} of {})", ring.len(), ring.capacity())
    }
}
