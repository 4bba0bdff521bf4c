//! Play time, which stands still in a pause.

#[derive(Debug, Default)]
pub(crate) struct Clock {
    banked_ms: u64,
    running_since: Option<u64>,
}

impl Clock {
    pub(crate) fn stopped_at(ms: u64) -> Self {
        Self { banked_ms: ms, running_since: None }
    }

    pub(crate) fn read(&self, now: u64) -> u64 {
        self.banked_ms + self.running_since.map_or(0, |since| now - since)
    }

    pub(crate) fn run(&mut self, now: u64) {
        self.running_since.get_or_insert(now);
    }

    pub(crate) fn stop(&mut self, now: u64) {
        *self = Self::stopped_at(self.read(now));
    }
}
