//! How often each value occurs, from which an exact median follows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

/// The mean and the median of some results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Averages {
    count: u64,
    sum: u128,
    /// The two values in the middle, which are the same one if the count is odd.
    middle: [u64; 2],
}

impl Averages {
    /// Those of rising values, each with how often it occurs. `None` if there are none.
    #[doc(hidden)]
    pub fn of(counts: &[(u64, u64)]) -> Option<Self> {
        let count: u64 = counts.iter().map(|&(_, times)| times).sum();
        let nth = |index: u64| {
            let mut passed = 0;
            counts.iter().find_map(|&(value, times)| {
                passed += times;
                (passed > index).then_some(value)
            })
        };
        let middle = [nth(count.checked_sub(1)? / 2)?, nth(count / 2)?];
        let sum = counts.iter().map(|&(value, times)| u128::from(value) * u128::from(times)).sum();
        Some(Self { count, sum, middle })
    }

    /// How many results there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their sum, divided by their count.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The middle one, or the mean of the two in the middle.
    pub fn median(&self) -> f64 {
        f64::midpoint(self.middle[0] as f64, self.middle[1] as f64)
    }
}

/// A multiset of numbers. What was stored stays encoded until it is asked for, so that a query
/// which needs no median does not pay for it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "ByteBuf")]
pub(super) struct Distribution {
    /// A MessagePack list of pairs: the step from the value before, and how often it occurs.
    stored: Vec<u8>,
    changes: BTreeMap<u64, i64>,
}

impl Distribution {
    pub(super) fn add(&mut self, value: u64) {
        *self.changes.entry(value).or_default() += 1;
    }

    /// Takes back a value that was added.
    pub(super) fn remove(&mut self, value: u64) {
        *self.changes.entry(value).or_default() -= 1;
    }

    /// Each value from the lowest, and how often it occurs.
    pub(super) fn counts(&self) -> Vec<(u64, u64)> {
        let steps: Vec<(u64, i64)> = rmp_serde::from_slice(&self.stored).unwrap_or_default();
        let stored = steps.into_iter().scan(0, |value, (step, times)| {
            *value = step.saturating_add(*value);
            Some((*value, times))
        });
        let mut all: Vec<(u64, i64)> = stored.chain(self.changes.clone()).collect();
        // This sort merges two sorted runs in one pass.
        all.sort();
        let total = |equal: &[(u64, i64)]| {
            let times: i64 = equal.iter().map(|&(_, times)| times).sum();
            (times > 0).then(|| (equal[0].0, times.unsigned_abs()))
        };
        all.chunk_by(|one, other| one.0 == other.0).filter_map(total).collect()
    }
}

impl From<ByteBuf> for Distribution {
    fn from(stored: ByteBuf) -> Self {
        Self { stored: stored.into_vec(), changes: BTreeMap::new() }
    }
}

impl Serialize for Distribution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.changes.is_empty() {
            return Bytes::new(&self.stored).serialize(serializer);
        }
        let mut before = 0;
        let step = |(value, times)| (value - std::mem::replace(&mut before, value), times);
        let steps: Vec<(u64, u64)> = self.counts().into_iter().map(step).collect();
        Bytes::new(&rmp_serde::to_vec(&steps).expect("it is plain data")).serialize(serializer)
    }
}

impl PartialEq for Distribution {
    fn eq(&self, other: &Self) -> bool {
        self.counts() == other.counts()
    }
}

impl Eq for Distribution {}
