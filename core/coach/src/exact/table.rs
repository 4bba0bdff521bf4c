//! A solution that is kept: the values of two layers in every twelve.
//!
//! No game can pass two neighbouring layers by, so any position is a few moves from kept values.
//! Each layer is a part of its own, with a checksum. One that is missing or damaged is passed over,
//! which costs time and never changes an answer.

use std::io;

use super::keys;
use super::problem::Problem;

/// It is in each part's name, so parts of another format are never read.
const FORMAT: u32 = 1;
/// The sum of the tiles grows by this much from one pair of kept layers to the next.
const PERIOD: u32 = 24;

/// Where solved tables are kept, as small named parts. Any part may be lost or damaged at any time.
pub trait TableStore: Send + Sync {
    /// The bytes of a part, if they can be had. Both names are letters, digits and hyphens.
    fn read(&self, table: &str, part: &str) -> Option<Vec<u8>>;
    /// Keeps a part, in place of any other of that name.
    fn write(&self, table: &str, part: &str, bytes: &[u8]) -> io::Result<()>;
}

pub(super) struct Table<'a> {
    store: &'a dyn TableStore,
    name: String,
}

/// The values of the positions with one sum of tiles.
pub(super) struct Part {
    keys: Vec<u64>,
    /// The count in four bytes, each value in eight, and then the keys.
    bytes: Vec<u8>,
}

impl<'a> Table<'a> {
    pub(super) fn new(store: &'a dyn TableStore, problem: Problem) -> Self {
        Self { store, name: format!("{problem}-v{FORMAT}") }
    }

    pub(super) fn keeps(sum: u32) -> bool {
        sum >= PERIOD && sum % PERIOD < 4
    }

    pub(super) fn read(&self, sum: u32) -> Option<Part> {
        let bytes = self.checked(sum)?;
        let (count, rest) = bytes.split_first_chunk()?;
        let count = u32::from_le_bytes(*count) as usize;
        let keys = keys::expand(rest.get(count.checked_mul(8)?..)?);
        (keys.len() == count).then_some(Part { keys, bytes })
    }

    pub(super) fn write(&self, sum: u32, keys: &[u64], values: &[f64]) -> io::Result<()> {
        let mut bytes = (keys.len() as u32).to_le_bytes().to_vec();
        bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(keys::compress(keys));
        bytes.extend(self.checksum(sum, &bytes).to_le_bytes());
        self.store.write(&self.name, &sum.to_string(), &bytes)
    }

    /// Marks the end of a table whose last layer has this sum, by a pair of empty parts.
    ///
    /// If that layer is the first of a pair, its partner is written too, or it would look lost.
    pub(super) fn end_after(&self, sum: u32) -> io::Result<()> {
        let end = (sum + 1).next_multiple_of(PERIOD);
        let mut empty = (sum + 2..=end + 2).step_by(2).filter(|&sum| Self::keeps(sum));
        empty.try_for_each(|sum| self.write(sum, &[], &[]))
    }

    /// Whether it has the first layer that it keeps beyond this sum.
    pub(super) fn has_part_after(&self, sum: u64) -> bool {
        let next = u32::try_from(sum + 1).ok().and_then(|sum| sum.checked_next_multiple_of(PERIOD));
        next.is_some_and(|sum| self.checked(sum).is_some())
    }

    pub(super) fn is_whole(&self) -> bool {
        let is_empty = |sum| Some(self.checked(sum)?.starts_with(&[0; 4]));
        let mut sum = PERIOD;
        while let (Some(first), Some(second)) = (is_empty(sum), is_empty(sum + 2)) {
            if first && second {
                return true;
            }
            sum += PERIOD;
        }
        false
    }

    fn checked(&self, sum: u32) -> Option<Vec<u8>> {
        let mut bytes = self.store.read(&self.name, &sum.to_string())?;
        let (body, checksum) = bytes.split_last_chunk()?;
        if self.checksum(sum, body) != u32::from_le_bytes(*checksum) {
            return None;
        }
        bytes.truncate(body.len());
        Some(bytes)
    }

    /// It covers the names too, so that a part in the wrong place counts as damaged.
    fn checksum(&self, sum: u32, body: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for bytes in [self.name.as_bytes(), &sum.to_le_bytes(), body] {
            hasher.update(bytes);
        }
        hasher.finalize()
    }
}

impl Part {
    pub(super) fn value(&self, key: u64) -> Option<f64> {
        let index = self.keys.binary_search(&key).ok()?;
        Some(f64::from_le_bytes(*self.bytes[4 + 8 * index..].first_chunk()?))
    }
}
