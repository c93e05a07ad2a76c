//! Values from other threads: [`Sender`] keeps the latest, and [`Feed`] delivers all.

use std::{
    collections::VecDeque,
    fmt,
    rc::Rc,
    sync::{Arc, Condvar, Mutex, PoisonError},
};

use super::{
    Signal,
    graph::{Id, Kind},
    inbox::{Doorbell, lock},
    owner::{attach, attachment},
    runtime,
};

struct Queue<T> {
    /// `None` once the receiver has ended.
    messages: Mutex<Option<VecDeque<T>>>,
    drained: Condvar,
}

struct Channel<T> {
    queue: Arc<Queue<T>>,
    bell: Arc<Doorbell>,
}

impl<T> Clone for Channel<T> {
    fn clone(&self) -> Self {
        Self { queue: self.queue.clone(), bell: self.bell.clone() }
    }
}

/// The receiving end. It closes the queue when its owner ends.
struct Receiver<T> {
    queue: Arc<Queue<T>>,
    batch: VecDeque<T>,
}

impl<T> Receiver<T> {
    /// Delivers what is there now; later messages ring again, so a fast sender can't hold up a frame.
    fn deliver(&mut self, receiver: Id, handle: &mut impl FnMut(T)) {
        if let Some(messages) = lock(&self.queue.messages).as_mut() {
            self.batch.append(messages);
        }
        self.queue.drained.notify_all();
        while runtime::is_alive(receiver)
            && let Some(message) = self.batch.pop_front()
        {
            handle(message);
        }
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        let unread = lock(&self.queue.messages).take();
        self.queue.drained.notify_all();
        drop(unread);
    }
}

impl<T: 'static> Channel<T> {
    fn open(owner: Option<Id>, mut handle: impl FnMut(T) + 'static) -> Self {
        let messages = Mutex::new(Some(VecDeque::new()));
        let queue = Arc::new(Queue { messages, drained: Condvar::new() });
        let mut receiver = Receiver { queue: queue.clone(), batch: VecDeque::new() };
        let work = Box::new(move |id| {
            receiver.deliver(id, &mut handle);
            false
        });
        Self { queue, bell: Doorbell::new(runtime::create_under(owner, Kind::Plain, Some(work))) }
    }

    fn is_closed(&self) -> bool {
        lock(&self.queue.messages).is_none()
    }
}

/// Sets a signal from any thread. Of the values set between two frames, the last one arrives.
pub struct Sender<T>(Channel<T>);

impl<T: Send + 'static> Signal<T> {
    /// A handle that sets this signal from other threads.
    ///
    /// ```
    /// # use strata::reactive::signal;
    /// let load = signal(0.4);
    /// let sender = load.sender();
    /// std::thread::spawn(move || sender.set(0.95));
    /// ```
    pub fn sender(self) -> Sender<T> {
        let id = self.handle.id;
        if let Some(channel) = attachment::<Channel<T>>(id) {
            return Sender(Channel::clone(&channel));
        }
        let channel = Channel::open(Some(id), move |value| self.set(value));
        match self.is_alive() {
            true => attach(id, Rc::new(channel.clone())),
            false => *lock(&channel.queue.messages) = None,
        }
        Sender(channel)
    }
}

impl<T: 'static> Sender<T> {
    /// Sets the signal before the next frame, and wakes the app. Does nothing once it has ended.
    pub fn set(&self, value: T) {
        let replaced = lock(&self.0.queue.messages).as_mut().map(|latest| {
            let replaced = latest.pop_front();
            latest.push_back(value);
            replaced
        });
        if replaced.is_some() {
            self.0.bell.ring();
        }
    }

    /// Whether the signal has ended, which tells a worker thread to stop.
    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

/// Sends messages to the app from any thread, in order and without loss. See [`feed`].
pub struct Feed<T> {
    channel: Channel<T>,
    capacity: usize,
}

/// Why a message was not sent. It holds the message.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FeedError<T> {
    /// The app has yet to take the messages that fill the feed.
    #[error("the feed is full")]
    Full(T),
    /// The component that made the feed has ended.
    #[error("the feed is closed")]
    Closed(T),
}

/// Calls `handle` on the app's thread for each message. At most `capacity` wait at a time (and
/// always at least one).
///
/// ```
/// # use strata::reactive::{feed, signal};
/// let lines = signal(Vec::new());
/// let log = feed(1024, move |line: String| lines.update(|lines| lines.push(line)));
/// std::thread::spawn(move || log.send("started".to_owned()));
/// ```
pub fn feed<T: Send + 'static>(capacity: usize, handle: impl FnMut(T) + 'static) -> Feed<T> {
    Feed { channel: Channel::open(runtime::owner(), handle), capacity: capacity.max(1) }
}

impl<T: 'static> Feed<T> {
    /// Queues a message and wakes the app. It never waits.
    pub fn send(&self, message: T) -> Result<(), FeedError<T>> {
        self.push(message, false)
    }

    /// Like [`send`](Self::send), but waits while the feed is full. Not for the app's own thread.
    pub fn send_blocking(&self, message: T) -> Result<(), FeedError<T>> {
        self.push(message, true)
    }

    /// Whether the component that made the feed has ended.
    pub fn is_closed(&self) -> bool {
        self.channel.is_closed()
    }

    fn push(&self, message: T, wait: bool) -> Result<(), FeedError<T>> {
        let Queue { messages, drained } = &*self.channel.queue;
        let full = |waiting: &VecDeque<T>| waiting.len() >= self.capacity;
        let mut guard = drained
            .wait_while(lock(messages), |waiting| wait && waiting.as_ref().is_some_and(full))
            .unwrap_or_else(PoisonError::into_inner);
        match guard.as_mut() {
            None => return Err(FeedError::Closed(message)),
            Some(waiting) if full(waiting) => return Err(FeedError::Full(message)),
            Some(waiting) => waiting.push_back(message),
        }
        drop(guard);
        self.channel.bell.ring();
        Ok(())
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Clone for Feed<T> {
    fn clone(&self) -> Self {
        Self { channel: self.channel.clone(), capacity: self.capacity }
    }
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for Feed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for FeedError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full(_) => "Full(..)",
            Self::Closed(_) => "Closed(..)",
        })
    }
}
