//! Searching files of any kind and in any state for the games that lie in them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use memchr::memmem;
use tilereel_engine::projection::Origin;
use tilereel_engine::{ReadError, reel, verify};

use crate::disk::{files_in, now};
use crate::entry::{Chain, Entry, Fingerprint};
use crate::error::Result;
use crate::mirror::Mirror;
use crate::provenance::Provenance;
use crate::segment::{self, Reading, Segment};
use crate::tombstone::Tombstones;

/// What was found in some files and folders, which are numbered in the order of searching.
#[derive(Default)]
pub(crate) struct Salvage<'a> {
    pub(crate) places: Vec<Place>,
    /// The games that these cover count as not found.
    pub(crate) tombstones: Tombstones,
    /// Entries that this has are passed over, but serve those that continue them.
    known: Option<Mirror<'a>>,
    /// Each with the first place that has it.
    entries: HashMap<Fingerprint, (usize, Entry<'static>)>,
    /// What lay outside any sound entry.
    loose: Vec<Found>,
}

/// A file or a folder that was searched.
pub(crate) struct Place {
    pub(crate) path: PathBuf,
    /// Whether it has any game in it, known or not.
    pub(crate) has_games: bool,
    /// Whether some of it is neither an entry nor a journal.
    pub(crate) has_gaps: bool,
    /// Whether it may hold a game that this program could not read or use.
    pub(crate) is_needed: bool,
}

/// One state of one game.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) place: usize,
    pub(crate) segment: Segment,
    /// When it was stored, if it is from an entry.
    pub(crate) stored: Option<u64>,
    /// `None` for a journal, and where damage has hidden it.
    pub(crate) provenance: Option<Provenance>,
    /// Whether damage has cut it short.
    pub(crate) is_fragment: bool,
}

impl<'a> Salvage<'a> {
    /// A search that leaves out what `mirror` has.
    pub(crate) fn beyond(mirror: Mirror<'a>) -> Self {
        Self { known: Some(mirror), ..Self::default() }
    }

    /// Searches a file, or all in a folder and below.
    pub(crate) fn search(&mut self, path: &Path) -> Result<()> {
        let mut place =
            Place { path: path.to_owned(), has_games: false, has_gaps: false, is_needed: false };
        for file in files_in(path) {
            match file.and_then(fs::read) {
                Ok(bytes) => self.search_bytes(&bytes, &mut place)?,
                Err(_) => place.is_needed = true,
            }
        }
        self.places.push(place);
        Ok(())
    }

    fn search_bytes(&mut self, bytes: &[u8], place: &mut Place) -> Result<()> {
        let (number, mut searched) = (self.places.len(), 0);
        for (at, entry) in Entry::scan(bytes) {
            self.search_gap(bytes, searched..at, place);
            searched = at + entry.bytes.len();
            place.has_games = true;
            if let Some(tombstone) = entry.tombstone() {
                self.tombstones.insert(tombstone);
            }
            if !self.known.as_mut().map_or(Ok(false), |mirror| mirror.contains(&entry))? {
                self.entries
                    .entry(entry.fingerprint)
                    .or_insert_with(|| (number, entry.into_owned()));
            }
        }
        self.search_gap(bytes, searched..bytes.len(), place);
        Ok(())
    }

    /// Takes the journal that a file is, or the logs that are left in damaged entries.
    fn search_gap(&mut self, bytes: &[u8], gap: Range<usize>, place: &mut Place) {
        if gap.is_empty() {
            return;
        }
        let (is_whole_file, bytes) = (gap.len() == bytes.len(), &bytes[gap]);
        let mut is_journal = false;
        for at in memmem::find_iter(bytes, reel::MAGIC) {
            let prefix = at.checked_sub(segment::PREFIX);
            let start = prefix.filter(|&at| bytes[at..].starts_with(segment::MAGIC)).unwrap_or(at);
            match Segment::read(&bytes[start..]) {
                // sled leaves such scraps where it has written over the start of a continuation.
                Ok(Reading { segment: Segment { base: None, log }, .. })
                    if verify(&log).is_err() => {}
                Ok(reading) => {
                    let is_sound = is_whole_file && start == 0 && reading.fault.is_none();
                    let (segment, is_fragment) = (reading.segment, !reading.has_end && !is_sound);
                    let provenance = match start.checked_sub(Provenance::SIZE) {
                        Some(before) => Provenance::read(&bytes[before..]),
                        // An export has been left among the store's files.
                        None if is_sound && reading.has_end => {
                            Some(Provenance::new(Origin::Imported, now()))
                        }
                        None => None,
                    };
                    let place_number = self.places.len();
                    self.loose.push(Found {
                        place: place_number,
                        segment,
                        stored: None,
                        provenance,
                        is_fragment,
                    });
                    place.has_games = true;
                    is_journal |= is_sound;
                }
                Err(ReadError::Newer { .. } | ReadError::UnknownGame(_)) => place.is_needed = true,
                Err(_) => {}
            }
        }
        place.has_gaps |= !is_journal;
    }

    /// What is known of `path`, if it was searched.
    pub(crate) fn place(&self, path: &Path) -> Option<&Place> {
        self.places.iter().find(|place| place.path == path)
    }

    /// The ranges of a mirror of `length` bytes for which no sound entry was found.
    pub(crate) fn holes(&self, length: u64) -> Vec<Range<u64>> {
        let mut spans: Vec<_> = self.entries.keys().map(|it| (it.start, it.end)).collect();
        spans.push((length, length));
        spans.sort_unstable();
        let (mut holes, mut covered) = (Vec::new(), 0);
        for (start, end) in spans.into_iter().filter(|&(start, _)| start <= length) {
            if covered < start {
                holes.push(covered..start);
            }
            covered = covered.max(end);
        }
        holes
    }

    /// Gives `each` what was found and is not deleted, decoding one game at a time.
    ///
    /// Entries come first, in the order of storing; those of the first `own` places before all
    /// others, so that their games keep their IDs. An entry that another continues is left out.
    pub(crate) fn each(
        &mut self,
        own: usize,
        mut each: impl FnMut(Found) -> Result<()>,
    ) -> Result<()> {
        let mut each = |found: Found| {
            let covers = |id| self.tombstones.cover(id, found.stored, found.segment.moves());
            if found.segment.id().is_some_and(covers) { Ok(()) } else { each(found) }
        };
        let continued: HashSet<_> =
            self.entries.values().filter_map(|(_, it)| it.previous()).collect();
        let mut latest: Vec<_> = self.entries.values().collect();
        latest.retain(|(_, entry)| entry.holds_a_game() && !continued.contains(&entry.fingerprint));
        latest.sort_unstable_by_key(|(place, entry)| {
            (*place >= own, entry.stored(), entry.fingerprint.start, entry.fingerprint.crc)
        });
        // Continuations without their beginning wait, in case another file has that.
        let mut last = Vec::new();
        for &(place, ref entry) in latest {
            let chain = Chain::ending_with(entry.clone(), |previous| {
                match (self.entries.get(&previous), &mut self.known) {
                    (Some((_, entry)), _) => Ok(Some(entry.clone())),
                    (None, Some(mirror)) => mirror.entry(previous.start),
                    (None, None) => Ok(None),
                }
            })?;
            let Some(segment) = chain.segment() else {
                self.places[place].is_needed = true;
                continue;
            };
            let (stored, provenance) = (Some(entry.stored()), Some(entry.provenance(&segment.log)));
            let found = Found { place, segment, stored, provenance, is_fragment: false };
            if chain.is_whole() { each(found)? } else { last.push(found) }
        }
        last.extend(self.loose.iter().cloned());
        last.sort_by_key(|found| (found.segment.base.map(|base| base.moves), found.is_fragment));
        last.into_iter().try_for_each(each)
    }
}

/// Whether the files in `folder` hold an entry that `mirror` lacks.
pub(crate) fn holds_more(folder: &Path, mirror: &mut Mirror) -> Result<bool> {
    for file in files_in(folder) {
        // A file that cannot be read is damage that opening sled will report.
        for (_, entry) in Entry::scan(&file.and_then(fs::read).unwrap_or_default()) {
            if !mirror.contains(&entry)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
