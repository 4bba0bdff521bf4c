//! Storing logs from elsewhere.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tilereel_engine::projection::{Origin, Summary, player_key};
use tilereel_engine::{Id, Invalid, Log, reel};

use crate::batch::{Addition, Source, Status};
use crate::entry;
use crate::home::is_store;
use crate::judge::{as_stored, judge};
use crate::provenance::Provenance;
use crate::salvage::{Found, Salvage};
use crate::{Result, Store, disk, segment};

/// The logs of another store are added in batches of about so many moves and games together.
const BATCH: usize = 500_000;

/// Verifies and stores logs in batches. Between batches, other processes have their turn.
#[derive(Debug)]
pub struct Importer {
    store: Store,
    origin: Origin,
}

/// A log that is now in the store.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The log that was offered, with the ID that its game is stored under.
    pub summary: Summary,
    /// Whether it was new.
    pub status: Status,
    /// If it was added as a game of its own because it went on differently from a stored one: the
    /// ID of that.
    pub split_from: Option<Id>,
    /// If the game was there already under another player's name: that name, which stays.
    pub stored_player: Option<String>,
    /// Whether it added moves to one of the player's own games, which now counts as imported.
    pub disowned: bool,
    /// Whether a game of its ID had been deleted.
    pub was_deleted: bool,
}

/// What [`Importer::add_store_files`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoreImport {
    /// Each game once.
    pub games: Vec<Imported>,
    /// What could not be taken, a phrase each.
    pub problems: Vec<String>,
}

impl Store {
    /// Starts an import.
    pub fn importer(&self) -> Importer {
        Importer { store: self.clone(), origin: Origin::Imported }
    }
}

impl Importer {
    /// Gives its games this origin, in place of [`Origin::Imported`]. That also holds for games
    /// that the store has as imported ones, unless they are live.
    #[must_use]
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Verifies `logs` on every core, and has the valid ones on the disk before it returns.
    ///
    /// A game that the store has is not added again, whatever its ID and its player. A new one
    /// keeps its ID, unless it has none or another game has that one; then it gets an ID that
    /// follows from its content. A log whose receipt does not fit is invalid.
    pub fn add(&mut self, logs: Vec<Log>) -> Result<Vec<Result<Imported, Invalid>>> {
        self.add_each(logs.into_iter().map(|log| (log, self.origin)).collect())
    }

    fn add_each(&self, logs: Vec<(Log, Origin)>) -> Result<Vec<Result<Imported, Invalid>>> {
        let verdicts: Vec<_> =
            logs.par_iter().map(|(log, _)| judge(log).map(|(summary, _)| summary)).collect();
        let valid = || logs.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_ok());
        let mut additions = Vec::new().into_iter();
        if valid().next().is_some() {
            self.store.home.create()?;
            additions = self.store.transact(|transaction| {
                let mut batch = transaction.batch();
                let now = disk::now();
                let add = |((log, origin), _): (&(Log, Origin), _)| {
                    let provenance = Provenance::new(*origin, now);
                    transaction.add(&mut batch, log, Source::Import, Some(provenance))
                };
                let additions = valid().map(add).collect::<Result<Vec<_>>>()?;
                transaction.commit(batch).map(|()| additions.into_iter())
            })?;
        }
        let mut next = |summary| imported(summary, additions.next().expect("each was offered"));
        Ok(verdicts.into_iter().map(|verdict| verdict.map(&mut next)).collect())
    }

    /// Whether `path` is for [`add_store_files`](Self::add_store_files): a mirror or a journal,
    /// perhaps as a sync tool has renamed it, or a whole home or its `store` folder.
    #[doc(hidden)]
    pub fn is_store_file(path: &Path) -> bool {
        if path.is_dir() {
            return is_store(path) || is_store(&path.join("store"));
        }
        let mut head = Vec::new();
        // A pipe would lose what is read from it here.
        if path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(16).read_to_end(&mut head));
        }
        // Only its name tells the journal of a new game from an export that was cut short.
        let name = disk::name_of(path).to_lowercase();
        let is_journal = name.contains(".journal") || name.contains(".twin");
        head.starts_with(entry::MAGIC)
            || head.starts_with(segment::MAGIC)
            || head.starts_with(reel::MAGIC) && is_journal
    }

    /// Adds the games in files of a store, without changing those. With `take_fragments`, also the
    /// moves that are whole of damaged logs. What that store had imported stays imported, and
    /// what it had deleted is left out.
    #[doc(hidden)]
    pub fn add_store_files(&mut self, path: &Path, take_fragments: bool) -> Result<StoreImport> {
        let mut salvage = Salvage::default();
        let inner = path.join("store");
        let root: PathBuf = if is_store(&inner) { inner } else { path.to_owned() };
        salvage.search(&root)?;

        let mut progress = StoreProgress::default();
        let mut has_fragments = false;
        salvage.each(0, |Found { segment, provenance, is_fragment, .. }| {
            has_fragments |= is_fragment;
            if is_fragment && (!take_fragments || segment.log.is_empty()) {
                return Ok(());
            }
            if progress.size > BATCH || segment.base.is_some() {
                progress.flush(self)?;
            }
            let id = segment.id().map(String::from).unwrap_or_default();
            let log = match segment.base {
                None => Some(segment.log),
                Some(_) => self.store.transact(|it| it.complete(segment.clone()))?,
            };
            let origin = provenance.map_or(self.origin, |there| there.origin.min(self.origin));
            match log {
                Some(log) => progress.push(log, origin),
                None => progress.problem(format!(
                    "it goes on from moves of game {id} that this store lacks; import that game first"
                )),
            }
            Ok(())
        })?;
        progress.flush(self)?;

        let place = &salvage.places[0];
        // sled's files are full of what is no entry, and of parts of entries that it wrote again.
        let is_damaged = if root.is_dir() {
            !salvage.holes(disk::size(&root.join("mirror"))?.unwrap_or(0)).is_empty()
        } else {
            place.has_gaps || has_fragments
        };
        if is_damaged {
            progress.problem("a part of it is damaged or cut short".into());
        }
        if place.is_needed {
            progress.problem("a part of it cannot be read, or needs a newer tilereel".into());
        }
        Ok(progress.done)
    }

    /// Ends the import, and readies what the next game needs to start.
    pub fn finish(self) -> Result<()> {
        self.store.transact(|transaction| transaction.write_cache().map(drop))
    }
}

fn imported(mut summary: Summary, addition: Addition) -> Imported {
    let Addition {
        id,
        status,
        stored,
        provenance,
        disowned,
        has_receipt,
        split_from,
        stored_player,
        was_deleted,
    } = addition;
    summary.id = Some(id);
    summary.signer = summary.signer.filter(|_| has_receipt);
    let stored_player = (status == Status::AlreadyThere)
        .then(|| {
            stored_player.filter(|name| !name.trim().is_empty()).unwrap_or(Summary::NOBODY.into())
        })
        .filter(|name| player_key(name) != player_key(&summary.player));
    Imported {
        summary: as_stored(summary, stored, provenance),
        status,
        split_from,
        stored_player,
        disowned,
        was_deleted,
    }
}

/// An import of store files that is under way. They may hold many states of one game.
#[derive(Default)]
struct StoreProgress {
    batch: Vec<(Log, Origin)>,
    size: usize,
    done: StoreImport,
    /// Where each game is in `done`.
    positions: HashMap<Option<Id>, usize>,
}

impl StoreProgress {
    fn push(&mut self, log: Log, origin: Origin) {
        self.size += 100 + log.len();
        self.batch.push((log, origin));
    }

    fn flush(&mut self, importer: &Importer) -> Result<()> {
        self.size = 0;
        for result in importer.add_each(std::mem::take(&mut self.batch))? {
            match result {
                Ok(game) => self.record(game),
                Err(invalid) => self.problem(format!("a game in it is invalid: {invalid}")),
            }
        }
        Ok(())
    }

    fn record(&mut self, game: Imported) {
        let games = &mut self.done.games;
        let at = *self.positions.entry(game.summary.id).or_insert(games.len());
        match games.get_mut(at) {
            None => games.push(game),
            Some(first) if first.status == Status::AlreadyThere => *first = game,
            Some(first) if game.status == Status::Extended => {
                first.disowned |= game.disowned;
                first.summary = game.summary;
            }
            Some(_) => {}
        }
    }

    fn problem(&mut self, problem: String) {
        if !self.done.problems.contains(&problem) {
            self.done.problems.push(problem);
        }
    }
}
