//! Keeps a hard drop from falling on a piece that it was not meant for.
//!
//! This is about live keys alone. The rules, and so every log, know nothing of it.

/// Nobody can have seen a piece for so short a time, so a drop was meant for the one before.
const UNSEEN_MS: u64 = 60;
/// A held key starts to repeat within this long.
const LONGEST_DELAY_MS: u64 = 1000;
/// It then repeats at least this often, which is faster than anyone taps.
const SLOWEST_REPEAT_MS: u64 = 90;
/// No keyboard repeats faster. Closer presses were typed apart, and only arrived together.
const FASTEST_REPEAT_MS: u64 = 10;

/// Where a terminal reports no releases, the first repeat of a held key looks like a second press.
/// So a drop that follows a drop is held back for a moment, and dismissed if more of them follow.
#[derive(Debug, Default)]
pub(crate) struct DropGuard {
    /// When a piece last locked without a drop.
    locked_at: Option<u64>,
    /// When the drop key last came, if no other key has since.
    pressed_at: Option<u64>,
    held_back: Option<u8>,
    is_repeating: bool,
}

impl DropGuard {
    /// A piece has locked by itself.
    pub(crate) fn locked(&mut self, now: u64) {
        (self.locked_at, self.held_back) = (Some(now), None);
    }

    /// Takes a press of the drop key, and gives whether to play it at once.
    pub(crate) fn press(&mut self, code: u8, now: u64, may_be_a_repeat: bool) -> bool {
        let gap = self.pressed_at.replace(now).map_or(u64::MAX, |before| now - before);
        self.is_repeating &= gap <= SLOWEST_REPEAT_MS;
        if self.is_repeating || self.locked_at.is_some_and(|at| now < at + UNSEEN_MS) {
            return false;
        }
        if self.held_back.take().is_some() {
            self.is_repeating = true;
        } else if may_be_a_repeat && (FASTEST_REPEAT_MS..LONGEST_DELAY_MS).contains(&gap) {
            self.held_back = Some(code);
        } else {
            return true;
        }
        false
    }

    /// Another key has come, which ends any repeating. Gives the drop that must go before it.
    pub(crate) fn interrupt(&mut self) -> Option<u8> {
        (self.pressed_at, self.is_repeating) = (None, false);
        self.held_back.take()
    }

    /// When the drop that is held back is due.
    pub(crate) fn deadline(&self) -> Option<u64> {
        Some(self.held_back.and(self.pressed_at)? + SLOWEST_REPEAT_MS + 1)
    }

    /// That drop, if no repeat has followed it by `now`.
    pub(crate) fn take_due(&mut self, now: u64) -> Option<u8> {
        if self.deadline()? <= now { self.held_back.take() } else { None }
    }
}
