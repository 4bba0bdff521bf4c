//! The one way in which screens number moves: as the game itself counts them.
//!
//! A log also holds undos, waits and the end, so a place in it is not the number of a move.

use tilereel_engine::{Log, Move};

/// The number of the latest standing move, at each place of a log from its start.
#[derive(Debug, Default)]
pub(crate) struct Numbering {
    numbers: Vec<u64>,
    highest: u64,
}

impl Numbering {
    pub(crate) fn of(log: &Log) -> Self {
        let first = log.header().start.as_ref().map_or(0, |start| start.moves.into());
        let mut numbering = Self { numbers: vec![first], highest: first };
        log.codes().iter().for_each(|&code| numbering.add(code));
        numbering
    }

    pub(crate) fn add(&mut self, code: u8) {
        let last = self.after(usize::MAX);
        let number = match code {
            Move::UNDO => last.saturating_sub(1),
            Move::WAIT | Move::END => last,
            _ => last + 1,
        };
        self.numbers.push(number);
        self.highest = self.highest.max(number);
    }

    /// The number that the game shows after so many entries of the log.
    pub(crate) fn after(&self, entries: usize) -> u64 {
        self.numbers.get(entries).or(self.numbers.last()).copied().unwrap_or(0)
    }

    pub(crate) fn highest(&self) -> u64 {
        self.highest
    }

    /// How many entries lead to the last time that a move of this number was made.
    pub(crate) fn place_of(&self, number: u64) -> usize {
        let made = |pair: &[u64]| pair[1] == number && pair[0] < number;
        match self.numbers.windows(2).rposition(made) {
            Some(before) => before + 1,
            None if number > self.highest => self.numbers.len() - 1,
            None => 0,
        }
    }
}

/// How many entries of `log` come before its move of this number, if it has one.
pub fn moves_before(log: &Log, number: u64) -> Option<usize> {
    let numbering = Numbering::of(log);
    numbering.place_of(number).checked_sub(1).filter(|_| number <= numbering.highest)
}
