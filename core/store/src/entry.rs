//! A log as it is kept, with the same bytes in sled and in the mirror.
//!
//! An entry is `MAGIC`, a CRC-32 of the rest, its place, the time at which it was stored, and the
//! length of the reel that follows. Since it knows its place, it can be put back from wherever
//! it is found.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Log, reel};

/// Not UTF-8, so that no name or seed holds it.
const MAGIC: [u8; 4] = *b"\xc1TRE";
const CHECKED_FROM: usize = 8;
/// The bytes before the reel.
pub(crate) const HEAD: usize = 28;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    /// Its offset in the mirror, which never changes.
    pub(crate) place: u64,
    stored: u64,
    /// All of it.
    pub(crate) bytes: &'a [u8],
}

impl<'a> Entry<'a> {
    /// Adds the entry of `reel` to `bytes`.
    pub(crate) fn write(place: u64, stored: u64, reel: &[u8], bytes: &mut Vec<u8>) {
        let length = u32::try_from(reel.len()).expect("the limits keep a log far below 4 GiB");
        let checked =
            [&place.to_le_bytes()[..], &stored.to_le_bytes(), &length.to_le_bytes(), reel];
        let mut crc = crc32fast::Hasher::new();
        checked.iter().for_each(|field| crc.update(field));
        bytes.extend(MAGIC);
        bytes.extend(crc.finalize().to_le_bytes());
        checked.iter().for_each(|field| bytes.extend_from_slice(field));
    }

    /// An entry of `length` bytes that stands in for what was lost at `place`.
    pub(crate) fn filler(place: u64, length: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        Self::write(place, 0, &vec![0; length.saturating_sub(HEAD)], &mut bytes);
        bytes
    }

    /// How long the entry that `head` starts claims to be.
    pub(crate) fn claimed_length(head: &[u8]) -> Option<usize> {
        let length = head.strip_prefix(&MAGIC).and(head.get(HEAD - 4..))?.first_chunk()?;
        HEAD.checked_add(u32::from_le_bytes(*length) as usize)
    }

    /// The sound entry that `bytes` start with.
    pub(crate) fn read(bytes: &'a [u8]) -> Option<Self> {
        let bytes = bytes.get(..Self::claimed_length(bytes)?)?;
        let crc = u32::from_le_bytes(*bytes[MAGIC.len()..].first_chunk()?);
        let checked = &bytes[CHECKED_FROM..];
        let place = u64::from_le_bytes(*checked.first_chunk()?);
        let stored = u64::from_le_bytes(*checked[8..].first_chunk()?);
        (crc == crc32fast::hash(checked)).then_some(Self { place, stored, bytes })
    }

    /// The entries that follow one another from the start of `bytes`.
    pub(crate) fn run(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            Self::read(bytes).inspect(|entry| bytes = &bytes[entry.bytes.len()..])
        })
    }

    /// Every sound entry in `bytes`, whatever lies between them, each with its offset.
    pub(crate) fn scan(bytes: &'a [u8]) -> impl Iterator<Item = (usize, Self)> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let (offset, entry) =
                (from..bytes.len())
                    .filter(|&offset| bytes[offset] == MAGIC[0])
                    .find_map(|offset| Some((offset, Self::read(&bytes[offset..])?)))?;
            from = offset + entry.bytes.len();
            Some((offset, entry))
        })
    }

    pub(crate) fn end(&self) -> u64 {
        self.place + self.bytes.len() as u64
    }

    pub(crate) fn is_filler(&self) -> bool {
        !self.bytes[HEAD..].starts_with(reel::MAGIC)
    }

    pub(crate) fn log(&self) -> Option<Log> {
        reel::decode(&self.bytes[HEAD..]).ok()
    }

    pub(crate) fn stored(&self) -> u64 {
        self.stored
    }
}

/// `summary`, dated by when its log was `stored` if it has no date of its own.
///
/// A date after that is wrong, and would make the game the latest for good.
pub(crate) fn dated(mut summary: Summary, stored: u64) -> Summary {
    summary.played = Some(summary.played.map_or(stored, |played| played.min(stored)));
    summary
}
