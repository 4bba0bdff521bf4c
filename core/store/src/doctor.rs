//! Checking every file, and mending each copy of the logs from the other.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tilereel_engine::{Log, reel, verify};

use crate::admit::Batch;
use crate::entry::Entry;
use crate::error::{At, Result};
use crate::home::{Home, if_present, names_in};
use crate::lease::{Lease, PATIENCE};
use crate::lock::open_writable;
use crate::{Progress, Store};

/// What [`Store::doctor`] found and did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How many games the store now holds.
    pub games: u64,
    /// What was damaged, and what was done about it. Empty if all was well.
    pub findings: Vec<String>,
    /// How many games are gone, because both of their copies were.
    pub lost: u64,
    /// The folder that damaged files were put in, if any were.
    pub set_aside: Option<PathBuf>,
}

impl Store {
    /// Checks the store, recovers every game that has a sound copy, and rebuilds the projections.
    pub fn doctor(&self, progress: Progress) -> Result<Diagnosis> {
        // Findings are gathered as warnings, apart from those that the caller has yet to take.
        let home = self.home.with_no_warnings();
        let examined = examine(&home, progress);
        let findings = home.take_warnings();
        if examined.is_err() {
            findings.iter().for_each(|finding| self.home.warn(finding.clone()));
        }
        Ok(Diagnosis { findings, ..examined? })
    }
}

fn examine(home: &Home, progress: Progress) -> Result<Diagnosis> {
    let set_aside_before = names_in(&home.aside)?.len();
    let Some(mut lease) = Lease::lock(home, PATIENCE)? else { return Ok(Diagnosis::default()) };
    let counted = lease.ledger.games;
    let Mended { remains, has_holes } = mend_mirror(home, lease.ledger.length)?;
    if has_holes {
        lease.renew(Some("some of its logs are gone"), progress)?;
    } else {
        lease.open()?;
        lease.surely(|lease| lease.shelf.read_all())?;
        lease.renew(None, progress)?;
    }

    let mut batch = Batch::new();
    for log in &remains {
        let id = lease.admit(&mut batch, log, Log::continues)?.id;
        home.warn(format!("of a damaged log of game {id}, {} moves were whole", log.len()));
    }
    lease.commit(batch)?;
    lease.fold()?;

    let shelved = lease.shelf.catalogue()?.cards.len() as u64;
    lease.ledger.games = shelved;
    lease.ledger.write(home)?;
    let set_aside = (names_in(&home.aside)?.len() > set_aside_before).then(|| home.aside.clone());
    let lost = counted.saturating_sub(shelved);
    Ok(Diagnosis { games: lease.games()?, findings: Vec::new(), lost, set_aside })
}

#[derive(Default)]
struct Mended {
    /// The beginnings of logs that have no sound copy.
    remains: Vec<Log>,
    has_holes: bool,
}

/// Writes into each gap of the mirror the entries that sled's files hold for it. Nothing sound is
/// moved or overwritten, so it can be killed and run again.
fn mend_mirror(home: &Home, counted: u64) -> Result<Mended> {
    let bytes = if_present(fs::read(&home.mirror)).at(&home.mirror)?.unwrap_or_default();
    let sound = Entry::scan(&bytes).filter(|(offset, entry)| entry.place == *offset as u64);
    let mut spans: BTreeMap<u64, u64> = sound.map(|(_, it)| (it.place, it.end())).collect();

    // sled itself is not asked: opening it would erase whatever follows a damaged record.
    let mut found = BTreeMap::new();
    for generation in home.generations()? {
        each_file(&home.sled(generation), &mut |bytes| {
            for (_, entry) in Entry::scan(bytes) {
                let before = spans.range(..entry.end()).next_back();
                if before.is_none_or(|(_, &end)| end <= entry.place) {
                    spans.insert(entry.place, entry.end());
                    found.insert(entry.place, entry.bytes.to_vec());
                }
            }
        })?;
    }
    let holes = holes(&spans, counted);
    if found.is_empty() && holes.is_empty() {
        return Ok(Mended::default());
    }

    if !bytes.is_empty() {
        let kept = home.place_aside(&home.mirror)?;
        fs::write(&kept, &bytes).at(&kept)?;
    }
    let path = home.mirror.display();
    let restored = found.len();
    home.warn(format!(
        "{path} was damaged or cut short; logs restored from the database: {restored}"
    ));
    let mut remains = Vec::new();
    for Range { start, end } in holes.iter().cloned() {
        home.warn(format!("bytes {start} to {end} of {path} have no sound copy anywhere"));
        let within = |place: u64| bytes.len().min(place as usize);
        remains.extend(beginnings(&bytes[within(start)..within(end)]));
        found.insert(start, Entry::filler(start, (end - start) as usize));
    }
    let mut file = open_writable(&home.mirror).at(&home.mirror)?;
    for (place, entry) in found {
        file.seek(SeekFrom::Start(place)).and_then(|_| file.write_all(&entry)).at(&home.mirror)?;
    }
    file.sync_data().at(&home.mirror)?;
    Ok(Mended { remains, has_holes: !holes.is_empty() })
}

/// The ranges that no span covers, up to the last span or to `length`.
fn holes(spans: &BTreeMap<u64, u64>, length: u64) -> Vec<Range<u64>> {
    let ends = [0].into_iter().chain(spans.values().copied());
    let starts = spans.keys().copied().chain([length]);
    let between = ends.zip(starts).map(|(end, start)| end..start);
    between.filter(|hole| !hole.is_empty()).collect()
}

/// The valid logs, and beginnings of logs, that lie anywhere in `bytes`.
fn beginnings(bytes: &[u8]) -> impl Iterator<Item = Log> {
    let starts = (0..bytes.len()).filter(|&start| bytes[start..].starts_with(reel::MAGIC));
    let logs = starts.filter_map(|start| {
        reel::decode(&bytes[start..]).map_or_else(|broken| broken.whole.map(|log| *log), Some)
    });
    logs.filter(|log| verify(log).is_ok())
}

fn each_file(path: &Path, each: &mut impl FnMut(&[u8])) -> Result<()> {
    if path.is_dir() {
        return names_in(path)?.iter().try_for_each(|name| each_file(&path.join(name), each));
    }
    // A file that cannot be read is one more damaged copy, which opening sled will report.
    each(&fs::read(path).unwrap_or_default());
    Ok(())
}
