//! What a log may hold. Readers refuse anything larger before they make room for it.

use std::fmt;

/// A file of logs.
pub const FILE: Limit = Limit { most: 256 << 20, name: "256 MiB a file" };
/// The moves of one game.
pub const MOVES: Limit = Limit { most: 10_000_000, name: "10 million moves a game" };
/// A seed, in bytes.
pub const SEED: Limit = Limit { most: 256, name: "256 bytes a seed" };
/// A player's name, in characters.
pub const NAME: Limit = Limit { most: 64, name: "64 characters a name" };
/// The listed spawns of one game: two a move, and the opening.
pub const SPAWNS: Limit = Limit { most: 20_000_002, name: "20 million listed spawns a game" };
/// The notes of one game.
pub const NOTES: Limit = Limit { most: 1_000_000, name: "1 million notes a game" };
/// The header of one game, with its options and starting position, in bytes.
pub const HEADER: Limit = Limit { most: 1 << 20, name: "1 MiB a header" };
/// A claim, in bytes. It may hold any values, which can take 200 times their size once read.
pub const CLAIM: Limit = Limit { most: 64 << 10, name: "64 KiB a claim" };
/// A receipt, in bytes.
pub const RECEIPT: Limit = Limit { most: 8 << 10, name: "8 KiB a receipt" };

/// An upper bound, which is also the error of passing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    most: usize,
    name: &'static str,
}

impl Limit {
    /// The largest size allowed.
    pub const fn most(self) -> usize {
        self.most
    }

    /// Refuses a `size` past the limit.
    pub fn check(self, size: usize) -> Result<(), Self> {
        if size <= self.most { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "past the limit of {}", self.name)
    }
}

impl std::error::Error for Limit {}
