//! Writing the store again with each game once, and without the deleted ones.

mod copies;

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use tilereel_engine::Id;

use crate::database::Database;
use crate::entry::{Entry, Fingerprint};
use crate::error::{At, Result};
use crate::home::Home;
use crate::mirror::{self, Mirror};
use crate::transaction::{PATIENCE, ROOM, Transaction};
use crate::{Progress, Store, disk};

/// What [`Store::compact`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compaction {
    /// How many games the store holds.
    pub games: u64,
    /// How many deleted games were still in the mirror.
    pub erased: u64,
    /// Every game that was ever deleted and has not come back.
    pub deleted: Vec<Id>,
    /// The size of the store's files and of those set aside, before.
    pub bytes_before: u64,
    /// The same afterwards.
    pub bytes_after: u64,
    /// The damaged files and conflicted copies that were removed. The store has their other games.
    pub removed: Vec<PathBuf>,
    /// Files and folders that may still hold deleted games. Either tilereel did not write them, or
    /// it cannot read all that they hold.
    pub left: Vec<PathBuf>,
}

impl Compaction {
    /// How much smaller the files are.
    pub fn bytes_saved(&self) -> u64 {
        self.bytes_before.saturating_sub(self.bytes_after)
    }
}

impl Store {
    /// Erases the deleted games from the files, and keeps every other game as one whole log.
    /// Live games go on meanwhile, and a kill at any moment loses nothing.
    ///
    /// It begins with a [`rebuild`](Self::rebuild), and so changes nothing if a game has no sound
    /// copy.
    pub fn compact(&self, progress: Progress) -> Result<Compaction> {
        let home = &self.home;
        let Some(mut transaction) = Transaction::lock(home, PATIENCE)? else {
            return Ok(Compaction::default());
        };
        let mut compaction = Compaction { bytes_before: size(home), ..Compaction::default() };
        transaction.rebuild(&|done, games| progress(done, 2 * games))?;

        let (index, tombstones) =
            (transaction.database.index()?, transaction.database.tombstones()?);
        let deleted: BTreeSet<Id> =
            tombstones.deleted_ids().filter(|&id| index.look_up(id).is_none()).collect();
        let in_mirror =
            index.tombstones.iter().filter(|it| it.replaces.is_some()).map(|it| it.id());
        compaction.erased = (&in_mirror.collect() & &deleted).len() as u64;
        if !deleted.is_empty() {
            (compaction.removed, compaction.left) = transaction.remove_copies(&deleted)?;
        }
        compaction.deleted = deleted.into_iter().collect();

        transaction.write_draft().inspect_err(|_| disk::discard(&home.mirror_draft))?;
        transaction.switch_to_draft(&|done, games| progress(games + done, 2 * games))?;
        transaction.write_cache()?;
        compaction.games = transaction.games()?;
        // sled's files have their final size only once it is closed.
        drop(transaction);
        Ok(Compaction { bytes_after: size(home), ..compaction })
    }
}

impl Transaction<'_> {
    /// Writes the new mirror beside the old one. The order of the games stays, since it breaks ties.
    fn write_draft(&mut self) -> Result<()> {
        let (home, path) = (self.home, &self.home.mirror_draft);
        disk::check_room(&home.root, ROOM + self.database.end()).at(path)?;
        let index = self.database.index()?;
        let mut games: HashSet<u64> = index.records.iter().map(|record| record.offset).collect();
        games.extend(self.database.unplayable());

        let mut mirror = Mirror::open(home)?;
        let mut draft = BufWriter::new(File::create(path).at(path)?);
        let (mut offset, mut written) = (0, 0);
        while offset < self.database.end() {
            let entry = mirror.entry(offset)?.ok_or_else(|| mirror::damaged(home))?;
            let kept: Vec<Entry> = if games.contains(&offset) {
                mirror.chain(offset)?.ok_or_else(|| mirror::damaged(home))?.compacted(written)
            } else if entry.holds_a_game() || entry.is_filler() {
                Vec::new()
            } else {
                vec![entry.moved(written, None)]
            };
            for entry in kept {
                draft.write_all(&entry.bytes).at(path)?;
                written = entry.fingerprint.end;
            }
            offset = entry.fingerprint.end;
        }
        draft.flush().and_then(|()| disk::sync(draft.get_ref())).at(path)
    }

    /// Puts the draft in the mirror's place, and builds sled from it.
    fn switch_to_draft(&mut self, progress: Progress) -> Result<()> {
        let (home, generation) = (self.home, self.generation() + 1);
        // This manifest fits both mirrors and names no database. So after a kill, the next command
        // builds one from whichever mirror is there.
        self.write_manifest_up_to(Fingerprint::default(), 0)?;
        self.database = Database::in_memory(home);
        for old in home.generations()? {
            disk::remove(&home.sled(old))?;
        }
        disk::remove(&home.cache)?;
        fs::rename(&home.mirror_draft, &home.mirror).at(&home.mirror)?;
        disk::sync_folder(&home.root).at(&home.root)?;
        let generation = self.build_database(generation, progress)?;
        self.write_manifest(generation)
    }
}

fn size(home: &Home) -> u64 {
    let files = [&home.root, &home.aside].into_iter().flat_map(|folder| disk::files_in(folder));
    files.filter_map(|file| file.and_then(fs::metadata).ok()).map(|file| file.len()).sum()
}
