//! Work that is done beside the thread that draws.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use crate::ports::{Executor, Failure};

/// A wait is shown once it has lasted this long.
const NOTICEABLE_MS: u64 = 300;
const SLOWEST_POLL_MS: u64 = 100;

/// A result that is on its way, or none.
pub(crate) struct Task<T> {
    result: Option<Receiver<Result<T, Failure>>>,
    started: u64,
}

impl<T: Send + 'static> Task<T> {
    pub(crate) const IDLE: Self = Self { result: None, started: 0 };

    pub(crate) fn start(
        executor: &dyn Executor,
        now: u64,
        job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Self {
        let (sender, task) = Self::channel(now);
        // If the task was dropped, nobody wants the result any more.
        executor.spawn(Box::new(move || drop(sender.send(job()))));
        task
    }

    /// A task whose result is whatever is sent to it.
    pub(crate) fn channel(now: u64) -> (SyncSender<Result<T, Failure>>, Self) {
        let (sender, receiver) = mpsc::sync_channel(1);
        (sender, Self { result: Some(receiver), started: now })
    }

    pub(crate) fn done(result: Result<T, Failure>) -> Self {
        let (sender, task) = Self::channel(0);
        drop(sender.send(result));
        task
    }

    /// The result, once, if it has come.
    pub(crate) fn take(&mut self) -> Option<Result<T, Failure>> {
        self.wait(Duration::ZERO)
    }

    /// The same, but waits for it for up to `timeout`.
    pub(crate) fn wait(&mut self, timeout: Duration) -> Option<Result<T, Failure>> {
        let result = match self.result.as_ref()?.recv_timeout(timeout) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => Err("a fault in tilereel stopped it".into()),
        };
        self.result = None;
        Some(result)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.result.is_some()
    }

    /// Whether it has run for long enough that the player should be told.
    pub(crate) fn is_slow(&self, now: u64) -> bool {
        self.is_running() && now >= self.started + NOTICEABLE_MS
    }

    /// When to look for the result, since a frontend's wait for input cannot be interrupted. The
    /// longer a job has taken, the less often.
    pub(crate) fn deadline(&self, now: u64) -> Option<u64> {
        self.is_running().then(|| now + ((now - self.started) / 4).clamp(1, SLOWEST_POLL_MS))
    }
}
