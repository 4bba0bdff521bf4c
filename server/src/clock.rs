//! The time of day.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

/// The system's clock, unless a test has stopped or turned it. Its clones show the same time.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    stopped: bool,
    ahead_ms: Arc<AtomicU64>,
}

impl Clock {
    /// One that shows `ms` until it is turned.
    pub fn stopped_at(ms: u64) -> Self {
        Self { stopped: true, ahead_ms: Arc::new(ms.into()) }
    }

    /// Turns it forward.
    pub fn advance(&self, ms: u64) {
        self.ahead_ms.fetch_add(ms, Ordering::SeqCst);
    }

    /// Milliseconds since 1970, in UTC.
    pub fn now(&self) -> u64 {
        let system = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let base = if self.stopped { 0 } else { system.as_millis() as u64 };
        base + self.ahead_ms.load(Ordering::SeqCst)
    }
}
