//! A job of the coach's that shows its progress, and stops when nobody waits for it any more.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilereel_plugin::Progress;

use crate::context::Context;
use crate::ports::{Failure, Ports};
use crate::task::Task;
use crate::words;

pub(super) struct LongJob<T> {
    pub(super) task: Task<T>,
    /// The job stops when it is the last to hold this.
    percent: Arc<AtomicU64>,
}

impl<T: Send + 'static> LongJob<T> {
    pub(super) fn idle() -> Self {
        Self { task: Task::IDLE, percent: Arc::default() }
    }

    pub(super) fn start<Job>(context: &Context, job: Job) -> Self
    where
        Job: FnOnce(&Ports, &(dyn Fn(u64, u64) -> ControlFlow<()> + Sync)) -> Result<T, Failure>,
        Job: Send + 'static,
    {
        let percent = Arc::<AtomicU64>::default();
        let shared = percent.clone();
        let task = context.start(move |ports| {
            job(ports, &|done, total| {
                shared.store(words::percent(done, total), Relaxed);
                let is_wanted = Arc::strong_count(&shared) > 1;
                if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        Self { task, percent }
    }

    pub(super) fn progress(&self, doing: &str) -> Progress {
        let percent = self.percent.load(Relaxed);
        Progress::new(percent, 100, format!("{doing}, {percent}%"))
    }
}
