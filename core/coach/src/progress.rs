//! How far a review has come, and whether it may go on.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::error::Error;

/// Is told how much is done of how much, and cancels the work by breaking.
pub(crate) type Report<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// The count of reviewed moves, shared between threads.
pub(crate) struct Progress<'a> {
    report: Report<'a>,
    total: u64,
    /// `None` once cancelled.
    done: Mutex<Option<u64>>,
}

/// Tells `report` of progress, and fails if it cancels.
pub(crate) fn tell(report: Report, done: u64, total: u64) -> Result<(), Error> {
    match report(done.min(total), total) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Error::Cancelled),
    }
}

impl<'a> Progress<'a> {
    pub(crate) fn new(total: u64, report: Report<'a>) -> Self {
        Self { report, total, done: Mutex::new(Some(0)) }
    }

    pub(crate) fn advance(&self, moves: usize) -> Result<(), Error> {
        self.update(|before| before + moves as u64)
    }

    /// Goes on to so many moves, unless it is further already.
    pub(crate) fn reach(&self, moves: u64) -> Result<(), Error> {
        self.update(|before| before.max(moves))
    }

    fn update(&self, count: impl FnOnce(u64) -> u64) -> Result<(), Error> {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(before) = done.take() else { return Err(Error::Cancelled) };
        let now = self.total.min(count(before));
        tell(self.report, now, self.total)?;
        *done = Some(now);
        Ok(())
    }
}
