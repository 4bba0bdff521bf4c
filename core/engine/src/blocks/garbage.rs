//! The rows that are dug through in dig.

use std::sync::Arc;

use super::COLUMNS;
use super::field::Field;
use crate::Dice;

/// How many rows of garbage are in the field, until the last of them has risen.
const MOST_IN_FIELD: usize = 9;

#[derive(Clone, Debug)]
pub(super) struct Garbage {
    /// The column of each row's hole, from the top row down, as far as they are known.
    holes: Arc<[u8]>,
    rows: usize,
    risen: usize,
    cleared: usize,
}

impl Garbage {
    pub(super) fn new(rows: usize, holes: &[u8]) -> Self {
        let mut garbage = Self { holes: Arc::new([]), rows, risen: 0, cleared: 0 };
        garbage.reveal(holes);
        garbage
    }

    /// The holes have dice of their own, so a seed deals the same pieces as in a sprint.
    pub(super) fn from_seed(rows: usize, seed: &str) -> Self {
        let mut dice = Dice::new(&format!("garbage:{seed}"));
        let mut holes = vec![dice.below(COLUMNS as u32) as u8];
        while holes.len() < rows {
            let above = holes[holes.len() - 1];
            let column = dice.below(COLUMNS as u32 - 1) as u8;
            holes.push(column + u8::from(column >= above));
        }
        Self::new(rows, &holes)
    }

    pub(super) fn left(&self) -> usize {
        self.rows - self.cleared
    }

    /// The rows in the field are always its lowest.
    pub(super) fn in_field(&self) -> usize {
        self.risen - self.cleared
    }

    /// Counts the garbage among the rows that a lock has `cleared`, which have a bit each.
    pub(super) fn count_cleared(&mut self, cleared: u64) {
        self.cleared += (cleared & ((1 << self.in_field()) - 1)).count_ones() as usize;
    }

    /// Pushes rows in from below. Gives false if a referee has yet to reveal a hole.
    pub(super) fn rise(&mut self, field: &mut Field) -> bool {
        while self.risen < self.rows && self.in_field() < MOST_IN_FIELD {
            let Some(&hole) = self.holes.get(self.risen) else { return false };
            field.push_up(hole);
            self.risen += 1;
        }
        true
    }

    /// The holes of the rows that have risen, and up to so many more; and how many more those are.
    pub(super) fn holes(&self, more: usize) -> (Vec<u8>, usize) {
        let holes = &self.holes[..self.holes.len().min(self.risen + more)];
        (holes.to_vec(), holes.len() - self.risen)
    }

    /// Takes a longer list of the holes from the first, as far as they are in the field's columns.
    pub(super) fn reveal(&mut self, holes: &[u8]) {
        let holes = holes.iter().copied().take(self.rows).take_while(|&hole| hole < COLUMNS as u8);
        let holes: Arc<[u8]> = holes.collect();
        if holes.len() > self.holes.len() {
            self.holes = holes;
        }
    }
}
