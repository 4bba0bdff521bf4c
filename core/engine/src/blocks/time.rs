//! Gravity and lock delay, as one deadline.

use super::Blocks;

const LOCK_DELAY_US: u64 = 500_000;
/// Past this many resets a piece locks as soon as it rests, and cannot be kicked upwards.
pub(super) const MOST_RESETS: u32 = 15;

impl Blocks {
    /// Runs every deadline up to and including `time_us`. Time stops when the game is over.
    pub(super) fn run_until(&mut self, time_us: u64) {
        let limit_us = self.mode.time_limit_ms().map_or(u64::MAX, |ms| ms * 1000);
        let time_us = time_us.min(limit_us);
        while !self.over && self.deadline_us <= time_us {
            self.now_us = self.deadline_us;
            if self.is_resting() { self.lock() } else { self.descend() }
        }
        if !self.over {
            self.now_us = time_us;
            self.won = time_us == limit_us;
            self.over = self.won;
        }
    }

    /// After the piece has entered, fallen or been moved down.
    pub(super) fn reschedule_after_descent(&mut self) {
        self.deadline_us = self.now_us + self.mode.interval_us(self.level());
        if !self.is_classic() {
            self.schedule_lock();
        }
    }

    /// After the piece has shifted or turned.
    pub(super) fn reschedule_after_steering(&mut self, was_resting: bool, kicked_upwards: bool) {
        if self.is_classic() {
            return;
        }
        self.falling.resets += u32::from(was_resting || kicked_upwards);
        if was_resting {
            self.deadline_us = self.now_us + self.mode.interval_us(self.level());
        }
        self.schedule_lock();
    }

    fn schedule_lock(&mut self) {
        let lowest_row = self.falling.placement.lowest_row();
        if lowest_row < self.falling.lowest_row {
            self.falling.lowest_row = lowest_row;
            self.falling.resets = 0;
        }
        if self.is_resting() {
            let delay_us = if self.falling.resets > MOST_RESETS { 0 } else { LOCK_DELAY_US };
            self.deadline_us = self.now_us + delay_us;
        }
    }
}
