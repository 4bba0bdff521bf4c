//! The time of day.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::Notify;

/// The system's clock, unless a test has stopped or turned it. Its clones show the same time.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    stopped: bool,
    ahead_ms: Arc<AtomicU64>,
    turned: Arc<Notify>,
}

impl Clock {
    /// One that shows `ms` until it is turned.
    pub fn stopped_at(ms: u64) -> Self {
        Self { stopped: true, ahead_ms: Arc::new(ms.into()), turned: Arc::default() }
    }

    /// Turns it forward.
    pub fn advance(&self, ms: u64) {
        self.ahead_ms.fetch_add(ms, Ordering::SeqCst);
        self.turned.notify_waiters();
    }

    /// Waits until it shows `ms`.
    pub(crate) async fn reach(&self, ms: u64) {
        loop {
            let turned = self.turned.notified();
            let Some(left @ 1..) = ms.checked_sub(self.now()) else { return };
            let _ = tokio::time::timeout(Duration::from_millis(left), turned).await;
        }
    }

    /// Milliseconds since 1970, in UTC.
    pub fn now(&self) -> u64 {
        let system = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let base = if self.stopped { 0 } else { system.as_millis() as u64 };
        base + self.ahead_ms.load(Ordering::SeqCst)
    }
}
