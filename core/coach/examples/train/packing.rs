//! Choosing the weights that fit in the shipped file, and writing it.

use crate::layout::{BUCKETS, BYTES, STEP, TAG_BITS, place};
use crate::learner::Learner;
use crate::points::UNIT;
use crate::tuples::{LARGE_ENTRIES, SMALL_ENTRIES};

/// The most steps that a weight can be, either way.
const MOST_STEPS: f32 = (i16::MAX >> TAG_BITS) as f32;

/// Drops for good the entries that would not fit, so that the others learn to do without them.
pub(crate) fn prune(learner: &mut Learner) {
    for bucket in 0..BUCKETS {
        for entry in ranked(learner, bucket).into_iter().skip(2) {
            learner.drop_entry(entry);
        }
    }
}

/// The bytes of `weights.bin`.
pub(crate) fn pack(learner: &Learner) -> Vec<u8> {
    let units = |entry: usize| learner.weight(entry) / UNIT as f32;
    let mut bytes = Vec::with_capacity(BYTES);
    for bucket in 0..BUCKETS {
        for &entry in &ranked(learner, bucket)[..2] {
            let steps = (units(entry) / STEP as f32).round().clamp(-MOST_STEPS, MOST_STEPS);
            bytes.extend(((steps as i16) << TAG_BITS | place(entry).1).to_le_bytes());
        }
    }
    for entry in LARGE_ENTRIES..LARGE_ENTRIES + SMALL_ENTRIES {
        bytes.extend((units(entry).round() as i16).to_le_bytes());
    }
    bytes
}

/// The entries that share a bucket, those that would be missed most coming first.
fn ranked(learner: &Learner, bucket: usize) -> Vec<usize> {
    let mut entries: Vec<usize> = (bucket..LARGE_ENTRIES).step_by(BUCKETS).collect();
    entries.sort_by(|&one, &other| learner.importance(other).total_cmp(&learner.importance(one)));
    entries
}
