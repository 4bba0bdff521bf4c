//! The stored and shared form of a log: a hash chain of MessagePack records.
//!
//! The chain finds damage and careless edits. It does not stop a forger, who can compute it anew.
//! Version 1 of this encoding is stable: every later tilereel reads it.

mod read;
mod write;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use read::{Broken, Reader, decode};
#[doc(hidden)]
pub use read::{Cursor, decode_unlinked};
pub use write::{Appender, encode};

use super::{Id, Parent, Start};
use crate::{Marks, Options};

/// What every log starts with: the MessagePack of `["tilereel", version]`, up to the version.
pub const MAGIC: &[u8] = b"\x92\xa8tilereel";

/// What a record holds. A record is `[tag, payload, link]`.
mod tag {
    pub(super) const END: u8 = 0;
    pub(super) const HEADER: u8 = 1;
    pub(super) const SPAWNS: u8 = 2;
    pub(super) const MOVES: u8 = 3;
    pub(super) const NOTE: u8 = 4;
    pub(super) const NAME: u8 = 5;
    pub(super) const CLAIM: u8 = 6;
}

/// The payload of a header record.
#[derive(Serialize, Deserialize)]
struct HeaderRecord {
    game: String,
    rules: u64,
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    started: Option<u64>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    marks: Marks,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Parent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
}

/// The hash that ties a record to all those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Link([u8; 8]);

impl Link {
    fn next(self, tag: u8, payload: &[u8]) -> Self {
        let hash = Sha256::new().chain_update(self.0).chain_update([tag]).chain_update(payload);
        let digest = hash.finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }
}
