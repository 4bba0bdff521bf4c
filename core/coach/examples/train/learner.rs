//! The network while it learns: every weight in full, with its own rate of learning.

use std::io::{self, Read, Write};

use prefetch_index::prefetch_index;

use crate::points::points;
use crate::tuples::{self, LARGE_ENTRIES, SMALL_ENTRIES};

const ENTRIES: usize = LARGE_ENTRIES + SMALL_ENTRIES;
/// How many weights add up to a board's value.
const TERMS: f32 = 8.0 * 7.0;

/// The sum of a weight's errors, and the sum of their sizes.
type Errors = [f32; 2];

/// The large tuples' entries come first, and then the small ones'.
pub(crate) struct Learner {
    weights: Box<[f32; ENTRIES]>,
    errors: Box<[Errors; ENTRIES]>,
}

impl Learner {
    pub(crate) fn new() -> Self {
        let whole = "the length is that of the array";
        Self {
            weights: vec![0.0; ENTRIES].try_into().expect(whole),
            errors: vec![[0.0; 2]; ENTRIES].try_into().expect(whole),
        }
    }

    /// Asks for all that [`Self::correct`] will need.
    #[inline]
    pub(crate) fn prefetch_errors(&self, slid: u64) {
        for board in tuples::symmetries(slid) {
            for index in indices(board) {
                prefetch_index(&self.weights[..], index);
                prefetch_index(&self.errors[..], index);
            }
        }
    }

    /// Asks the processor for a board's entries, so that it waits for many of them at once.
    #[inline]
    pub(crate) fn prefetch(&self, slid: u64) {
        for board in tuples::symmetries(slid) {
            for index in indices(board) {
                prefetch_index(&self.weights[..], index);
            }
        }
    }

    /// The [`points`] that the last board of the game is expected to have, after this slide.
    #[inline]
    pub(crate) fn value(&self, slid: u64) -> f32 {
        let mut sums = [0.0; 7];
        for board in tuples::symmetries(slid) {
            for (sum, index) in sums.iter_mut().zip(indices(board)) {
                *sum += self.weights[index];
            }
        }
        points(slid) as f32 + sums.iter().sum::<f32>()
    }

    /// Temporal coherence: a weight moves fast while its errors agree in sign, and slows as they
    /// cancel out.
    #[inline]
    pub(crate) fn correct(&mut self, slid: u64, error: f32) {
        let step = error / TERMS;
        for board in tuples::symmetries(slid) {
            for index in indices(board) {
                let [errors, sizes] = self.errors[index];
                let rate = if sizes > 0.0 { errors.abs() / sizes } else { 1.0 };
                self.weights[index] += rate * step;
                self.errors[index] = [errors + error, sizes + error.abs()];
            }
        }
    }

    pub(crate) fn weight(&self, index: usize) -> f32 {
        self.weights[index]
    }

    /// How much an entry would be missed. Its errors pile up where it is often used, and in danger.
    pub(crate) fn importance(&self, index: usize) -> f32 {
        let weight = self.weights[index];
        if weight == 0.0 { 0.0 } else { weight.abs() * self.errors[index][1] }
    }

    /// Makes an entry weigh nothing from now on: with endless errors, its rate of learning is 0.
    pub(crate) fn drop_entry(&mut self, index: usize) {
        self.weights[index] = 0.0;
        self.errors[index] = [0.0, f32::INFINITY];
    }

    /// Writes the entries that have been touched, each after its index.
    pub(crate) fn save(&self, file: &mut impl Write) -> io::Result<()> {
        for (index, &[errors, sizes]) in (0_u32..).zip(self.errors.iter()) {
            let entry = [self.weights[index as usize], errors, sizes];
            if sizes > 0.0 {
                file.write_all(&index.to_le_bytes())?;
                file.write_all(entry.map(f32::to_le_bytes).as_flattened())?;
            }
        }
        Ok(())
    }

    /// Reads what [`Self::save`] wrote.
    pub(crate) fn load(file: &mut impl Read) -> io::Result<Self> {
        let damaged = || io::Error::other("the checkpoint is damaged");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let (records, []) = bytes.as_chunks::<16>() else { return Err(damaged()) };
        let mut learner = Self::new();
        for record in records {
            let (words, _) = record.as_chunks::<4>();
            let index = u32::from_le_bytes(words[0]) as usize;
            let [weight, errors, sizes] = [1, 2, 3].map(|field| f32::from_le_bytes(words[field]));
            *learner.weights.get_mut(index).ok_or_else(damaged)? = weight;
            learner.errors[index] = [errors, sizes];
        }
        Ok(learner)
    }
}

#[inline(always)]
fn indices(board: u64) -> [usize; 7] {
    let [a, b, c, d] = tuples::large(board);
    let [e, f, g] = tuples::small(board).map(|index| LARGE_ENTRIES + index);
    [a, b, c, d, e, f, g]
}
