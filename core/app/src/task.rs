//! Work that must not hold up input.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::World;

/// How often a screen looks for a result. A frontend's wait cannot be interrupted.
const POLL_MS: u64 = 10;

/// A result that is on its way, or none.
pub(crate) struct Task<T>(Option<Receiver<T>>);

impl<T: Send + 'static> Task<T> {
    pub(crate) const IDLE: Self = Self(None);

    pub(crate) fn start(world: &dyn World, job: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // If the task was dropped, nobody wants the result any more.
        world.spawn(Box::new(move || drop(sender.send(job()))));
        Self(Some(receiver))
    }

    /// The result, once.
    pub(crate) fn take(&mut self) -> Option<T> {
        let received = self.0.as_ref()?.try_recv();
        if !matches!(received, Err(TryRecvError::Empty)) {
            self.0 = None;
        }
        received.ok()
    }

    pub(crate) fn deadline(&self, now: u64) -> Option<u64> {
        self.0.as_ref().map(|_| now + POLL_MS)
    }
}
