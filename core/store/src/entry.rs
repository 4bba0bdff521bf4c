//! The unit of storage, which has the same bytes in the mirror and in sled.
//!
//! An entry is `MAGIC`, a CRC-32 of the rest, its offset in the mirror, the time at which it was
//! stored, and the length of the payload that follows. The payload may start with the game's
//! [`Provenance`]. The first byte of the rest is its kind.

use std::borrow::Cow;

use memchr::memmem;
use serde::{Deserialize, Serialize};
use tilereel_engine::{Log, reel};

use crate::error::Result;
use crate::provenance::Provenance;
use crate::segment::Segment;
use crate::tombstone::Tombstone;

/// Not UTF-8, so that no name or seed holds it.
pub(crate) const MAGIC: &[u8] = b"\xc1TRE";
const CHECKED_FROM: usize = 8;
/// The bytes before the payload.
pub(crate) const HEAD: usize = 28;

/// The kinds of payload. Any other holds no game, and is kept for the version that wrote it.
mod kind {
    /// Nothing. Version 1 filled the holes of a damaged mirror with zeros.
    pub(super) const FILLER: u8 = 0;
    /// A whole log. This is the first byte of its reel.
    pub(super) const LOG: u8 = super::reel::MAGIC[0];
    /// The fingerprint of the game's entry before this one, and then a continuation.
    pub(super) const CONTINUATION: u8 = 1;
    /// A tombstone, in MessagePack.
    pub(super) const TOMBSTONE: u8 = 2;
}

/// Tells one entry from all others, also from those at the same offset of another home's mirror.
/// The default stands for the start of a mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) crc: u32,
}

impl Fingerprint {
    const SIZE: usize = 20;

    /// What the entry that starts with `head` claims to be.
    pub(crate) fn claimed(head: &[u8]) -> Option<Self> {
        let head = head.get(..HEAD).filter(|head| head.starts_with(MAGIC))?;
        let start = u64::from_le_bytes(field(head, 8));
        let length = HEAD as u64 + u64::from(u32::from_le_bytes(field(head, 24)));
        Some(Self {
            start,
            end: start.checked_add(length)?,
            crc: u32::from_le_bytes(field(head, 4)),
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    pub(crate) fingerprint: Fingerprint,
    /// All of it.
    pub(crate) bytes: Cow<'a, [u8]>,
}

impl<'a> Entry<'a> {
    pub(crate) fn of_log(
        offset: u64,
        stored: u64,
        provenance: Option<Provenance>,
        log: &Log,
    ) -> Self {
        Self::new(offset, stored, provenance, &[&reel::encode(log)])
    }

    pub(crate) fn of_continuation(
        offset: u64,
        stored: u64,
        provenance: Option<Provenance>,
        previous: Fingerprint,
        continuation: &[u8],
    ) -> Self {
        let (start, end) = (previous.start.to_le_bytes(), previous.end.to_le_bytes());
        let crc = previous.crc.to_le_bytes();
        Self::new(
            offset,
            stored,
            provenance,
            &[&[kind::CONTINUATION], &start, &end, &crc, continuation],
        )
    }

    pub(crate) fn of_tombstone(offset: u64, stored: u64, tombstone: &Tombstone) -> Self {
        let bytes = rmp_serde::to_vec(tombstone).expect("it is plain data");
        Self::new(offset, stored, None, &[&[kind::TOMBSTONE], &bytes])
    }

    /// The same entry at another `offset`. A continuation needs to know where its `previous` is.
    pub(crate) fn moved(&self, offset: u64, previous: Option<Fingerprint>) -> Entry<'static> {
        let (stored, provenance) = (self.stored(), self.named_provenance());
        match previous {
            Some(previous) => {
                Entry::of_continuation(offset, stored, provenance, previous, self.segment_bytes())
            }
            None => Entry::new(offset, stored, provenance, &[self.content()]),
        }
    }

    fn new(offset: u64, stored: u64, provenance: Option<Provenance>, rest: &[&[u8]]) -> Self {
        let provenance = provenance.map(Provenance::to_bytes).unwrap_or_default();
        let payload = [&[&provenance[..]], rest].concat();
        let length = payload.iter().map(|part| part.len()).sum::<usize>();
        let length = u32::try_from(length).expect("the limits keep a log far below 4 GiB");
        let head =
            [MAGIC, &[0; 4], &offset.to_le_bytes(), &stored.to_le_bytes(), &length.to_le_bytes()];
        let mut bytes = [&head[..], &payload].concat().concat();
        let crc = crc32fast::hash(&bytes[CHECKED_FROM..]);
        bytes[MAGIC.len()..CHECKED_FROM].copy_from_slice(&crc.to_le_bytes());
        let fingerprint = Fingerprint { start: offset, end: offset + bytes.len() as u64, crc };
        Self { fingerprint, bytes: bytes.into() }
    }

    /// The sound entry that `bytes` start with.
    pub(crate) fn read(bytes: &'a [u8]) -> Option<Self> {
        let fingerprint = Fingerprint::claimed(bytes)?;
        let bytes = bytes.get(..usize::try_from(fingerprint.end - fingerprint.start).ok()?)?;
        let is_sound = fingerprint.crc == crc32fast::hash(&bytes[CHECKED_FROM..]);
        is_sound.then_some(Self { fingerprint, bytes: bytes.into() })
    }

    /// Every sound entry in `bytes`, whatever lies between them, each with its position there.
    pub(crate) fn scan(bytes: &'a [u8]) -> impl Iterator<Item = (usize, Self)> {
        let (finder, mut from) = (memmem::Finder::new(MAGIC), 0);
        std::iter::from_fn(move || {
            let mut starts = finder.find_iter(&bytes[from..]).map(|at| from + at);
            let (at, entry) = starts.find_map(|at| Some((at, Self::read(&bytes[at..])?)))?;
            from = at + entry.bytes.len();
            Some((at, entry))
        })
    }

    pub(crate) fn into_owned(self) -> Entry<'static> {
        Entry { fingerprint: self.fingerprint, bytes: self.bytes.into_owned().into() }
    }

    /// When it was stored, in milliseconds since 1970.
    pub(crate) fn stored(&self) -> u64 {
        u64::from_le_bytes(field(&self.bytes, 16))
    }

    /// That of its game, whose moves are `log`.
    pub(crate) fn provenance(&self, log: &Log) -> Provenance {
        self.named_provenance().unwrap_or_else(|| Provenance::implied(log, self.stored()))
    }

    fn named_provenance(&self) -> Option<Provenance> {
        Provenance::read(&self.bytes[HEAD..])
    }

    /// The payload from its kind on.
    fn content(&self) -> &[u8] {
        &self.bytes[HEAD + self.named_provenance().map_or(0, |_| Provenance::SIZE)..]
    }

    pub(crate) fn holds_a_game(&self) -> bool {
        self.content().first() == Some(&kind::LOG) || self.previous().is_some()
    }

    pub(crate) fn is_filler(&self) -> bool {
        self.content().first().is_none_or(|&kind| kind == kind::FILLER)
    }

    pub(crate) fn tombstone(&self) -> Option<Tombstone> {
        rmp_serde::from_slice(self.content().strip_prefix(&[kind::TOMBSTONE])?).ok()
    }

    /// The entry that this one continues.
    pub(crate) fn previous(&self) -> Option<Fingerprint> {
        let bytes = self.content().strip_prefix(&[kind::CONTINUATION])?;
        let bytes = bytes.get(..Fingerprint::SIZE)?;
        Some(Fingerprint {
            start: u64::from_le_bytes(field(bytes, 0)),
            end: u64::from_le_bytes(field(bytes, 8)),
            crc: u32::from_le_bytes(field(bytes, 16)),
        })
    }

    fn segment(&self) -> Option<Segment> {
        Segment::decode(self.segment_bytes())
    }

    fn segment_bytes(&self) -> &[u8] {
        let skipped = if self.previous().is_some() { 1 + Fingerprint::SIZE } else { 0 };
        &self.content()[skipped..]
    }
}

/// The entries of one game, from its latest back to the one that holds a whole log.
pub(crate) struct Chain(Vec<Entry<'static>>);

impl Chain {
    /// Goes back from `latest` for as long as `find` has the entry before.
    pub(crate) fn ending_with(
        latest: Entry<'static>,
        mut find: impl FnMut(Fingerprint) -> Result<Option<Entry<'static>>>,
    ) -> Result<Self> {
        let mut entries = vec![latest];
        while let Some(last) = entries.last()
            && let Some(previous) = last.previous()
            && previous.start < last.fingerprint.start
            && let Some(entry) = find(previous)?.filter(|entry| entry.fingerprint == previous)
        {
            entries.push(entry);
        }
        Ok(Self(entries))
    }

    pub(crate) fn latest(&self) -> &Entry<'static> {
        &self.0[0]
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.0.last().is_some_and(|earliest| earliest.previous().is_none())
    }

    pub(crate) fn size(&self) -> usize {
        self.0.iter().map(|entry| entry.bytes.len()).sum()
    }

    /// All of its entries as one. `None` if this version cannot read them.
    pub(crate) fn segment(&self) -> Option<Segment> {
        let mut entries = self.0.iter().rev();
        let mut segment = entries.next()?.segment()?;
        for entry in entries {
            segment.extend(&entry.segment()?);
        }
        Some(segment)
    }

    pub(crate) fn log(&self) -> Option<Log> {
        self.segment().filter(|segment| segment.base.is_none()).map(|segment| segment.log)
    }

    /// The entries of this whole game from `offset` on: one, if this version can read them.
    pub(crate) fn compacted(&self, offset: u64) -> Vec<Entry<'static>> {
        if self.0.len() > 1
            && let Some(log) = self.log()
        {
            let latest = self.latest();
            return vec![Entry::of_log(offset, latest.stored(), latest.named_provenance(), &log)];
        }
        let mut moved: Vec<Entry> = Vec::new();
        for entry in self.0.iter().rev() {
            let previous = moved.last().map(|previous| previous.fingerprint);
            moved.push(entry.moved(previous.map_or(offset, |it| it.end), previous));
        }
        moved
    }
}

/// The `N` bytes at `start`.
pub(crate) fn field<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    bytes[start..start + N].try_into().expect("the range has N bytes")
}
