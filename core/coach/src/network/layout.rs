//! Where each weight lies in `weights.bin`, which is read in place. The trainer shares this file.
//!
//! The large tuples have 67 million entries, of which few matter. The file begins with buckets of
//! two 16-bit words, each of which holds one entry: its weight in the upper ten bits, and in the
//! lower six what tells it from the other entries of that bucket. An entry that is not there
//! weighs nothing. The small tuples' weights follow, a word each. All words are little-endian.

use super::tuples::{LARGE_ENTRIES, SMALL_ENTRIES};

/// A prime, so that boards that are alike do not crowd the same buckets.
pub(crate) const BUCKETS: usize = 1_899_983;
pub(crate) const TAG_BITS: u32 = 6;
/// A large tuple's weight counts in steps of this size.
pub(crate) const STEP: i32 = 2;
pub(crate) const BYTES: usize = 4 * BUCKETS + 2 * SMALL_ENTRIES;

const _: () = assert!(LARGE_ENTRIES / BUCKETS < 1 << TAG_BITS && BYTES <= 8_000_000);

/// The bucket and the tag of a large tuple's entry.
#[inline(always)]
pub(crate) fn place(entry: usize) -> (usize, i16) {
    let (entry, buckets) = (entry as u32, BUCKETS as u32);
    ((entry % buckets) as usize, (entry / buckets) as i16)
}
