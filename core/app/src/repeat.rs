//! Auto-repeat: held keys become single moves before the rules see them.

/// The player's settings for auto-repeat, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// From the press of a shift to its first repeat.
    pub delay_ms: u64,
    /// Between shifts.
    pub rate_ms: u64,
    /// Between the rows of a soft drop.
    pub soft_drop_ms: u64,
}

/// How a held key repeats, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// From the press to the first repeat.
    pub delay: u64,
    /// Between repeats. At 0, the move is made as often as it is possible.
    pub rate: u64,
    /// Of the held keys of one axis, only the latest repeats.
    pub axis: u8,
}

#[derive(Debug)]
struct Held {
    code: u8,
    timing: Timing,
    /// When it next repeats. `None` once a rate of 0 has set in.
    due: Option<u64>,
}

/// The keys that are down, the latest last.
#[derive(Debug, Default)]
pub(crate) struct AutoRepeat(Vec<Held>);

impl AutoRepeat {
    pub(crate) fn press(&mut self, code: u8, timing: Timing, now: u64) {
        self.0.retain(|held| held.code != code);
        self.0.push(Held { code, timing, due: Some(now + timing.delay) });
    }

    pub(crate) fn release(&mut self, code: u8, now: u64) {
        let Some(index) = self.0.iter().position(|held| held.code == code) else { return };
        let axis = self.0.remove(index).timing.axis;
        // A key that takes over again starts its delay anew, as if it had just been pressed.
        let had_the_say = self.0[index..].iter().all(|held| held.timing.axis != axis);
        if had_the_say && let Some(held) = self.0.iter_mut().rfind(|held| held.timing.axis == axis)
        {
            held.due = Some(now + held.timing.delay);
        }
    }

    /// Lets no repeat be due before `time`.
    pub(crate) fn postpone_until(&mut self, time: u64) {
        for held in &mut self.0 {
            held.due = held.due.map(|due| due.max(time));
        }
    }

    pub(crate) fn release_all(&mut self) {
        self.0.clear();
    }

    pub(crate) fn deadline(&self) -> Option<u64> {
        self.in_charge().filter_map(|index| self.0[index].due).min()
    }

    /// The earliest repeat up to `now`: its time and its move.
    pub(crate) fn take_due(&mut self, now: u64) -> Option<(u64, u8)> {
        let dues = self.in_charge().filter_map(|index| Some((self.0[index].due?, index)));
        let (due, index) = dues.min().filter(|&(due, _)| due <= now)?;
        let held = &mut self.0[index];
        held.due = (held.timing.rate > 0).then_some(due + held.timing.rate);
        Some((due, held.code))
    }

    /// The moves to make whenever they are possible.
    pub(crate) fn instant(&self) -> Vec<u8> {
        let held = self.in_charge().map(|index| &self.0[index]);
        held.filter(|held| held.due.is_none()).map(|held| held.code).collect()
    }

    fn in_charge(&self) -> impl Iterator<Item = usize> {
        let axis = |index: usize| self.0[index].timing.axis;
        (0..self.0.len())
            .filter(move |&index| (index + 1..self.0.len()).all(|later| axis(later) != axis(index)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIFT: Timing = Timing { delay: 100, rate: 20, axis: 0 };

    fn repeats(repeat: &mut AutoRepeat, now: u64) -> Vec<(u64, char)> {
        std::iter::from_fn(|| repeat.take_due(now)).map(|(at, code)| (at, code.into())).collect()
    }

    #[test]
    fn the_latest_key_of_an_axis_repeats_and_the_other_takes_over_on_release() {
        let mut repeat = AutoRepeat::default();
        repeat.press(b'L', SHIFT, 0);
        assert_eq!(repeats(&mut repeat, 130), [(100, 'L'), (120, 'L')]);
        repeat.press(b'R', SHIFT, 130);
        assert_eq!(repeats(&mut repeat, 240), [(230, 'R')]);
        repeat.release(b'R', 240);
        assert_eq!(repeats(&mut repeat, 340), [(340, 'L')]);
    }

    #[test]
    fn axes_repeat_side_by_side_and_a_rate_of_zero_needs_no_timer() {
        let mut repeat = AutoRepeat::default();
        repeat.press(b'L', Timing { rate: 0, ..SHIFT }, 0);
        repeat.press(b'S', Timing { delay: 60, rate: 60, axis: 1 }, 0);
        assert_eq!(repeats(&mut repeat, 120), [(60, 'S'), (100, 'L'), (120, 'S')]);
        repeat.release(b'S', 120);
        assert_eq!((repeat.deadline(), repeat.instant()), (None, vec![b'L']));
    }
}
