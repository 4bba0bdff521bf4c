//! Many games with one seed and starting time, sorted by their moves.
//!
//! Otherwise each new one would be compared with all the others, and a file of them would take
//! quadratic time to import.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};

use tilereel_engine::{Id, Log};

use crate::identity::sort_key;

#[derive(Default)]
pub(super) struct Siblings(BTreeMap<Vec<u8>, Vec<Id>>);

impl Siblings {
    pub(super) fn insert(&mut self, id: Id, log: &Log) {
        self.0.entry(sort_key(log)).or_default().push(id);
    }

    /// The games that go on from `log`, those that it goes on from, and its nearest neighbours.
    pub(super) fn around(&self, log: &Log) -> impl Iterator<Item = Id> {
        let key = sort_key(log);
        let (mut before, mut bound) = (Vec::new(), Excluded(&key[..]));
        while let Some((other, ids)) = self.0.range::<[u8], _>((Unbounded, bound)).next_back() {
            before.extend(ids);
            // Any further start of `key` lies within what the two have in common.
            let common = other.iter().zip(&key).take_while(|(a, b)| a == b).count();
            bound =
                if common == other.len() { Excluded(&other[..]) } else { Included(&key[..common]) };
        }
        let after = self.0.range(key.clone()..).enumerate();
        let after =
            after.take_while(move |(rank, (other, _))| *rank == 0 || other.starts_with(&key));
        after.flat_map(|(_, (_, ids))| ids).chain(before).copied()
    }
}
