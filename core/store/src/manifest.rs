//! The account of the games that is kept apart from them, so that a smaller history cannot pass
//! for the whole. Its file is named `ledger`.
//!
//! It is one line: `tilereel-store VERSION LENGTH GAMES GENERATION`, the offset and the CRC of the
//! mirror's last entry, `ID:MOVES` for each of the latest games, and a CRC of all that. Version 1
//! had only the first four numbers. Every later version keeps the first two words and the last.

use std::fmt::Write as _;
use std::fs;

use tilereel_engine::Id;

use crate::disk;
use crate::entry::Fingerprint;
use crate::error::{At, Error, Result};
use crate::home::{DRAFT, Home};
use crate::index::Index;
use crate::mirror::Mirror;

const NAME: &str = "tilereel-store";
const VERSION: u64 = 2;
/// How many games it names.
const LATEST: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Manifest {
    version: u64,
    /// The mirror's last entry. Of a manifest of version 1, only the end is known.
    pub(crate) last_entry: Fingerprint,
    /// How many games the mirror holds up to there.
    pub(crate) games: u64,
    /// Which of sled's folders is in use, from 1. It is 0 where sled cannot run, and while a
    /// compaction changes the mirror.
    pub(crate) generation: u64,
    /// The games that were stored last, each with its number of moves.
    pub(crate) latest: Vec<(Id, u32)>,
}

impl Manifest {
    pub(crate) fn new(last_entry: Fingerprint, index: &Index, generation: u64) -> Self {
        let latest = index.records.iter().rev().take(LATEST).map(|it| (it.id(), it.moves));
        let games = index.records.len() as u64;
        Self { version: VERSION, last_entry, games, generation, latest: latest.collect() }
    }

    /// The manifest, or `None` if it is missing or damaged. A newer one is an error.
    pub(crate) fn read(home: &Home) -> Result<Option<Self>> {
        let bytes = disk::read(&home.manifest)?;
        let mut words = checked_words(&bytes).unwrap_or_default().split_whitespace();
        match words.next().and_then(|word| word.parse().ok()) {
            Some(found) if found > VERSION => Err(Error::Newer { found, known: VERSION }),
            Some(version @ 1..) => Ok(Self::parse(version, words)),
            _ => Ok(None),
        }
    }

    fn parse<'a>(version: u64, mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut number = || words.next()?.parse::<u64>().ok();
        let (end, games, generation) = (number()?, number()?, number()?);
        let (start, crc) = if version == 1 { (0, 0) } else { (number()?, number()?) };
        let game = |word: &str| {
            let (id, moves) = word.split_once(':')?;
            Some((Id::parse(id)?, moves.parse().ok()?))
        };
        let last_entry = Fingerprint { start, end, crc: crc.try_into().ok()? };
        let latest = words.map(game).collect::<Option<_>>()?;
        Some(Self { version, last_entry, games, generation, latest })
    }

    /// Whether its version is that which this program writes.
    pub(crate) fn is_current(&self) -> bool {
        self.version == VERSION
    }

    /// Whether `mirror` is the one that it describes, perhaps grown since.
    pub(crate) fn describes(&self, mirror: &mut Mirror) -> Result<bool> {
        if self.is_current() {
            return mirror.has(self.last_entry);
        }
        // All that version 1 tells is that an entry ends there.
        let end = self.last_entry.end;
        if end >= mirror.length {
            return Ok(end == mirror.length);
        }
        Ok(mirror.entry(end)?.is_some() || !mirror.survey(end)?.is_damaged)
    }

    pub(crate) fn write(&self, home: &Home) -> Result<()> {
        let Self {
            version, last_entry: Fingerprint { start, end, crc }, games, generation, ..
        } = self;
        let mut line = format!("{NAME} {version} {end} {games} {generation} {start} {crc}");
        for (id, moves) in &self.latest {
            write!(line, " {id}:{moves}").expect("writing to a string cannot fail");
        }
        let text = format!("{line} {:08x}\n", crc32fast::hash(line.as_bytes()));
        let draft = home.manifest.with_extension(DRAFT);
        disk::write_synced(&draft, text.as_bytes())?;
        fs::rename(&draft, &home.manifest).at(&home.manifest)
    }
}

/// What lies between the name and the CRC, if both are right.
fn checked_words(bytes: &[u8]) -> Option<&str> {
    let (line, crc) = str::from_utf8(bytes).ok()?.trim_end().rsplit_once(' ')?;
    let is_sound = u32::from_str_radix(crc, 16) == Ok(crc32fast::hash(line.as_bytes()));
    line.strip_prefix(NAME).filter(|_| is_sound)
}
