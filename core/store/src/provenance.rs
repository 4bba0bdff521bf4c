//! Where a game came from, which its log cannot be trusted to say.

use std::cmp::Ordering;

use tilereel_engine::projection::Origin;
use tilereel_engine::{Log, Mark};

const MAGIC: &[u8] = b"\xc1TRO";
/// The origins, by their byte.
const ORIGINS: [Origin; 3] = [Origin::Imported, Origin::Mine, Origin::Played];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Provenance {
    pub(crate) origin: Origin,
    /// When it was first imported. `None` if it began as the player's own.
    pub(crate) arrived: Option<u64>,
}

impl Provenance {
    pub(crate) const SIZE: usize = MAGIC.len() + 1 + 8;
    pub(crate) const PLAYED: Self = Self { origin: Origin::Played, arrived: None };

    pub(crate) fn new(origin: Origin, now: u64) -> Self {
        Self { origin, arrived: (origin == Origin::Imported).then_some(now) }
    }

    /// That of a `log` whose entry names none, as no entry of version 1 does.
    pub(crate) fn implied(log: &Log, stored: u64) -> Self {
        let is_foreign = log.marks().has(Mark::Foreign) && log.header().parent.is_none();
        if is_foreign { Self::new(Origin::Imported, stored) } else { Self::PLAYED }
    }

    /// What a stored game's provenance becomes when it meets a copy with the `offered` one.
    /// `moves` is how the copy's moves compare with its own. The longer log decides, so that no
    /// move from outside passes as played here.
    pub(crate) fn merged(self, offered: Self, moves: Ordering) -> Self {
        let origin = match moves {
            Ordering::Less => return self,
            Ordering::Equal => self.origin.max(offered.origin),
            Ordering::Greater => offered.origin,
        };
        Self { origin, arrived: self.arrived.min(offered.arrived) }
    }

    /// The one that `bytes` start with.
    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        let (&origin, rest) = bytes.strip_prefix(MAGIC)?.split_first()?;
        let arrived = u64::from_le_bytes(*rest.first_chunk()?);
        let origin = *ORIGINS.get(usize::from(origin))?;
        Some(Self { origin, arrived: (arrived > 0).then_some(arrived) })
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let origin = ORIGINS.iter().position(|&origin| origin == self.origin).unwrap_or(0);
        [MAGIC, &[origin as u8], &self.arrived.unwrap_or(0).to_le_bytes()].concat()
    }
}
