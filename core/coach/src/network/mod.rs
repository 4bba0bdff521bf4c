//! The trained network: what a 4x4 board of 2048 is worth. `examples/train` makes its weights.

mod layout;
mod points;
mod tuples;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use layout::{BUCKETS, BYTES, STEP, TAG_BITS, place};
use points::{UNIT, points};

/// Part of the program, so the system reads a page of it only when a search first needs it.
static WEIGHTS: &[u8; BYTES] = include_bytes!("weights.bin");

/// An odd number, so that no two boards have the same product with it.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
const RECENT: usize = 1 << u16::BITS;

/// The network, with the values of recent boards at hand. They never change an answer.
pub(crate) struct Network {
    /// Each holds a value, and the bits of its board's hash that its index does not give.
    /// They are atomic only so that a `Player` can be shared between threads.
    recent: Box<[AtomicU64; RECENT]>,
}

impl Default for Network {
    fn default() -> Self {
        let recent: Vec<AtomicU64> = (0..RECENT).map(|_| AtomicU64::new(0)).collect();
        Self { recent: recent.try_into().expect("it has that length") }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Network").finish_non_exhaustive()
    }
}

impl Network {
    /// The score that a game ends with after this slide, on average, if the network plays on with
    /// no search. It is in the units of [`earned`], and always more than that.
    #[inline]
    pub(crate) fn value(&self, slid: u64) -> u16 {
        let hash = slid.wrapping_mul(SPREAD);
        let (slot, rest) = (&self.recent[(hash >> 48) as usize], hash << 16);
        match u16::try_from(slot.load(Relaxed) ^ rest) {
            Ok(known) if known > 0 => known,
            _ => {
                let value = evaluate(slid);
                slot.store(rest | u64::from(value), Relaxed);
                value
            }
        }
    }
}

/// The score that a board stands for, in the network's units.
#[inline]
pub(crate) fn earned(board: u64) -> u16 {
    (points(board) / UNIT) as u16
}

fn evaluate(slid: u64) -> u16 {
    let (buckets, words) = WEIGHTS.split_at(4 * BUCKETS);
    let (buckets, words) = (buckets.as_chunks::<4>().0, words.as_chunks::<2>().0);

    // All the buckets are fetched before any is looked into, so that their cache misses overlap.
    let (mut found, mut tags, mut small) = ([[[0; 4]; 4]; 8], [[[0; 2]; 4]; 8], 0);
    for (turn, board) in tuples::symmetries(slid).into_iter().enumerate() {
        for (tuple, (bucket, tag)) in tuples::large(board).map(place).into_iter().enumerate() {
            found[turn][tuple] = buckets[bucket];
            tags[turn][tuple] = [tag; 2];
        }
        for entry in tuples::small(board) {
            small += i32::from(i16::from_le_bytes(words[entry]));
        }
    }
    let found = found.as_flattened().as_flattened().as_chunks::<2>().0;
    let steps = found.iter().zip(tags.as_flattened().as_flattened()).map(|(&word, &tag)| {
        let word = i16::from_le_bytes(word);
        if word & ((1 << TAG_BITS) - 1) == tag { word >> TAG_BITS } else { 0 }
    });
    let to_come = small + STEP * i32::from(steps.sum::<i16>());
    earned(slid).saturating_add(to_come.clamp(1, u16::MAX.into()) as u16)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use tilereel_engine::tiles::bitboard::transpose;

    use super::*;

    fn mirror(board: u64) -> u64 {
        (0..16).map(|cell| (board >> (4 * cell) & 15) << (4 * (cell ^ 3))).sum()
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn the_symmetries_are_the_turns_and_mirrors(board: u64) {
            let mut wanted = [board; 8];
            for index in 1..8 {
                let before = wanted[index - 1];
                wanted[index] = if index % 2 == 0 { transpose(before) } else { mirror(before) };
            }
            let mut found = tuples::symmetries(board);
            found.sort_unstable();
            wanted.sort_unstable();
            prop_assert_eq!(found, wanted);
        }
    }

    #[test]
    fn a_remembered_value_is_that_of_the_same_board() {
        let network = Network::default();
        let boards = (1..3 * RECENT as u64).map(|n| n.wrapping_mul(SPREAD) & 0x7777_3333_3333_1111);
        for board in boards.clone().chain(boards.rev()) {
            assert_eq!(network.value(board), evaluate(board));
        }
    }
}
