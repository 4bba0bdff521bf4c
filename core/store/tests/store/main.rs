//! The store through its public face, on real files and with real processes.

mod compacting;
mod damage;
#[cfg(unix)]
mod disks;
mod editing;
mod exchanging;
mod games;
mod importing;
mod mixing;
mod origins;
mod playing;
mod processes;
mod projections;
mod sittings;

use std::ops::ControlFlow::Continue;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;
use tilereel_engine::projection::{Origin, Summary};
use tilereel_engine::{Event, Id, Log};
use tilereel_store::{Filter, Journal, Progress, Result, Status, Store};

const QUIET: Progress = &|_, _| {};
const NOTHING: [String; 0] = [];

/// A store in a folder of its own.
struct Home {
    folder: TempDir,
    store: Store,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { store: Store::new(folder.path()), folder }
    }

    fn with(logs: &[Log]) -> Self {
        let home = Self::new();
        home.import(logs);
        home
    }

    /// One in which `logs` were played.
    fn with_own(logs: &[Log]) -> Self {
        let home = Self::new();
        home.import_as(Origin::Played, logs);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn journal(&self, log: &Log) -> PathBuf {
        self.path(&format!("store/journals/{}.journal", id(log)))
    }

    fn import(&self, logs: &[Log]) -> Vec<Status> {
        self.import_as(Origin::Imported, logs)
    }

    fn import_as(&self, origin: Origin, logs: &[Log]) -> Vec<Status> {
        let imported = self.importer().with_origin(origin).add(logs.to_vec()).unwrap();
        imported.into_iter().map(|imported| imported.unwrap().status).collect()
    }

    /// Plays game `number` move by move, and leaves it live.
    fn play(&self, number: u64, moves: usize) -> (Journal, Log) {
        let log = games::game(number, 0);
        let mut journal = self.begin(&log).unwrap();
        games::moves_after(&log, moves).iter().for_each(|event| journal.append(event).unwrap());
        (journal, games::played_on(log, moves))
    }

    /// Takes up a stored game, adds the `events` that follow from it, and leaves it live.
    fn take_up(&self, id: Id, events: impl FnOnce(&Log) -> Vec<Event>) -> (Journal, Log) {
        let (mut journal, mut log) = self.resume(id).unwrap();
        for event in events(&log) {
            journal.append(&event).unwrap();
            log.append(event);
        }
        (journal, log)
    }

    /// One whole sitting at a stored game. Gives the game as it is left.
    fn sit(&self, id: Id, events: impl FnOnce(&Log) -> Vec<Event>) -> Log {
        let (journal, log) = self.take_up(id, events);
        journal.close().unwrap();
        log
    }

    fn logs(&self) -> Result<Vec<Log>> {
        let mut logs = Vec::new();
        self.each_log(QUIET, |log| {
            logs.push(log);
            Continue(())
        })?;
        Ok(logs)
    }

    fn listed(&self, filter: &Filter) -> Vec<Summary> {
        let mut games = Vec::new();
        let each = |game| {
            games.push(game);
            Continue(())
        };
        self.list(filter, each).unwrap();
        games
    }

    /// Asserts that every log verifies and every projection is right. Gives the number of games.
    fn verified(&self) -> u64 {
        let each = |_, judged: Result<_, _>| judged.map(|_| Continue(())).unwrap();
        let check = self.verify_all(QUIET, each).unwrap();
        assert!(check.is_sound(), "{check:?}");
        check.games
    }

    fn copy(&self) -> Self {
        let copy = Self::new();
        copy_files(self.folder.path(), copy.folder.path());
        copy
    }

    fn sled(&self) -> PathBuf {
        let entries = fs::read_dir(self.path("store")).unwrap().map(|entry| entry.unwrap());
        let mut sleds = entries.filter(|it| it.file_name().to_string_lossy().starts_with("sled"));
        sleds.next().unwrap().path()
    }
}

impl Deref for Home {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

fn id(log: &Log) -> Id {
    log.header().id.unwrap()
}

/// That of a game that was played here, and has no warning.
fn summary(log: &Log) -> Summary {
    let mut summary = Summary::of(log).unwrap();
    summary.origin = Some(Origin::Played);
    summary.doubtful_time = !log.is_timed();
    summary
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return path.exists().then(|| path.to_owned()).into_iter().collect();
    };
    let mut files: Vec<_> = entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect();
    files.sort();
    files
}

/// Copies a file, or the files of a folder over those of another.
fn copy_files(from: &Path, to: &Path) {
    for file in files_in(from) {
        let copy =
            if file == from { to.to_owned() } else { to.join(file.strip_prefix(from).unwrap()) };
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// How often a fault is tried: `usual` times, or as often as `TILEREEL_TRIALS` says.
fn trials(usual: u64) -> u64 {
    env::var("TILEREEL_TRIALS").map_or(usual, |trials| trials.parse().unwrap())
}
