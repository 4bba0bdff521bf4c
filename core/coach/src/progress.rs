//! How far a review has come, and whether it may go on.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::error::Error;

type Report<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// The count of reviewed moves, shared between threads.
pub(crate) struct Progress<'a> {
    report: Report<'a>,
    total: u64,
    /// `None` once cancelled.
    done: Mutex<Option<u64>>,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(total: u64, report: Report<'a>) -> Self {
        Self { report, total, done: Mutex::new(Some(0)) }
    }

    pub(crate) fn advance(&self, moves: usize) -> Result<(), Error> {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(before) = done.take() else { return Err(Error::Cancelled) };
        let now = self.total.min(before + moves as u64);
        if (self.report)(now, self.total).is_break() {
            return Err(Error::Cancelled);
        }
        *done = Some(now);
        Ok(())
    }
}
