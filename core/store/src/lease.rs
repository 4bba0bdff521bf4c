//! One turn at the store. Whoever takes it first puts right what the last one left undone.

use std::fs::{self, File};
use std::time::Duration;

use tilereel_engine::Log;

use crate::db::Db;
use crate::error::{At, Error, Result, is_unwritable};
use crate::home::{Home, if_present};
use crate::ledger::Ledger;
use crate::lock::{Lock, open_writable};
use crate::shelf::Shelf;
use crate::{Progress, Store, mirror};

/// Longer than a rebuild of a million games.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
pub(crate) const UNWATCHED: Progress = &|_, _| {};
/// sled writes even to read, and is not started with less room than this.
const ROOM: u64 = 16 << 20;

pub(crate) struct Lease<'a> {
    pub(crate) home: &'a Home,
    pub(crate) ledger: Ledger,
    pub(crate) shelf: Shelf<'a>,
    /// The games that are in journals: live ones, and any that could not be folded.
    pub(crate) journals: Vec<Log>,
    writable: bool,
    /// Last, so that sled closes first.
    _lock: Option<Lock>,
}

impl Store {
    /// Does `job` under a lease. If sled fails, it is restored and `job` runs again.
    pub(crate) fn leased<T>(&self, mut job: impl FnMut(&mut Lease) -> Result<T>) -> Result<T> {
        let Some(mut lease) = Lease::lock(&self.home, PATIENCE)? else {
            return job(&mut Lease::vacant(&self.home));
        };
        lease.open()?;
        lease.surely(|lease| lease.fold().and_then(|()| job(lease)))
    }

    /// Throws away every projection, and derives it again from the logs. Gives the number of games.
    pub fn rebuild(&self, progress: Progress) -> Result<u64> {
        let Some(mut lease) = Lease::lock(&self.home, PATIENCE)? else { return Ok(0) };
        lease.renew(None, progress)?;
        lease.fold()?;
        lease.copy_bests()?;
        lease.games()
    }
}

impl<'a> Lease<'a> {
    fn vacant(home: &'a Home) -> Self {
        let (shelf, ledger) = (in_memory(home), Ledger::default());
        Self { home, ledger, shelf, journals: Vec::new(), writable: false, _lock: None }
    }

    /// Waits for its turn, but opens nothing. Gives `None` if there is no store yet.
    pub(crate) fn lock(home: &'a Home, patience: Duration) -> Result<Option<Self>> {
        let (file, writable) = match if_present(open_writable(&home.lock)) {
            Ok(None) => return Ok(None),
            Ok(file) => (file, true),
            Err(error) if is_unwritable(&error) && !home.root.exists() => return Ok(None),
            Err(error) if is_unwritable(&error) => {
                (if_present(File::open(&home.lock)).at(&home.lock)?, false)
            }
            Err(error) => return Err(error).at(&home.lock),
        };
        let take = |file| Lock::take(file, &home.lock, patience)?.ok_or(Error::Busy);
        let lock = file.map(take).transpose()?;
        let ledger = Ledger::read_or_start(home)?;
        Ok(Some(Self { ledger, writable, _lock: lock, ..Self::vacant(home) }))
    }

    /// Opens sled, restoring it if need be, with every entry of the mirror in it.
    pub(crate) fn open(&mut self) -> Result<()> {
        let cramped = fs2::available_space(&self.home.root).is_ok_and(|room| room < ROOM);
        if cramped || !self.writable {
            return self.do_without_sled();
        }
        self.open_sled().or_else(|error| self.recover(error))
    }

    fn open_sled(&mut self) -> Result<()> {
        if self.ledger.generation == 0 {
            return self.renew(None, UNWATCHED);
        }
        let folder = self.home.sled(self.ledger.generation);
        if !folder.exists() {
            return Err(Error::Database("its folder is missing".into()));
        }
        match Shelf::open(self.home, Db::open(folder)?)? {
            Some(shelf) => self.shelf = shelf,
            None => return self.renew(None, UNWATCHED),
        }
        self.catch_up()
    }

    /// Does `job`, and once more after recovering if sled lets it down.
    pub(crate) fn surely<T>(&mut self, mut job: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        match job(self) {
            Err(error) if self.is_sleds(&error) => self.recover(error).and_then(|()| job(self)),
            done => done,
        }
    }

    fn is_sleds(&self, error: &Error) -> bool {
        match error {
            Error::Io { path, .. } => *path == self.home.sled(self.ledger.generation),
            error => matches!(error, Error::Database(_)),
        }
    }

    /// Gets a working shelf after `error`, if the mirror is sound.
    pub(crate) fn recover(&mut self, error: Error) -> Result<()> {
        let renewed = match error {
            Error::Database(cause) => self.renew(Some(&cause), UNWATCHED),
            error => Err(error),
        };
        match renewed {
            Err(Error::Io { source, .. }) if is_unwritable(&source) => self.do_without_sled(),
            Err(error @ (Error::Io { .. } | Error::Database(_))) => {
                self.home.warn(format!("the games are read from their second copy, since {error}"));
                self.do_without_sled()
            }
            renewed => renewed,
        }
    }

    fn do_without_sled(&mut self) -> Result<()> {
        self.shelf = in_memory(self.home);
        self.catch_up()
    }

    pub(crate) fn catch_up(&mut self) -> Result<()> {
        self.shelf.catch_up(self.ledger, UNWATCHED)?;
        let end = self.shelf.end();
        let uncounted = end > self.ledger.length || (end > 0 && self.ledger.games == 0);
        if uncounted || end < mirror::length(self.home)? {
            // A kill came between an append and its count. Readers go on without either.
            self.ledger.length = end;
            self.ledger.games = self.shelf.catalogue()?.cards.len() as u64;
            let _ = mirror::append(self.home, end, &[]).and_then(|()| self.ledger.write(self.home));
        }
        if let count @ 1.. = self.shelf.unplayable().len() {
            self.home.warn(format!(
                "{count} stored logs are left out, since this version cannot replay them; \
                 use the tilereel that stored them"
            ));
        }
        Ok(())
    }

    /// Builds a new generation of sled from the mirror. The old one is untouched until that is
    /// done; then it is removed, or set aside if there is `damage` to tell of.
    pub(crate) fn renew(&mut self, damage: Option<&str>, progress: Progress) -> Result<()> {
        let (home, old) = (self.home, self.ledger.generation);
        self.shelf = in_memory(home);
        let generations = home.generations()?;
        // A new folder, since a stuck sled may wake and write to the old one.
        let generation = generations.iter().fold(old, |newest, &other| newest.max(other)) + 1;
        for &unfinished in generations.iter().filter(|&&other| other > old) {
            let _ = fs::remove_dir_all(home.sled(unfinished));
        }
        let ledger = Ledger { generation, ..self.ledger };
        let build = || -> Result<Shelf<'a>> {
            fs::create_dir(home.sled(generation)).at(&home.root)?;
            let mut shelf = Shelf::empty(home, Db::open(home.sled(generation))?);
            shelf.found()?;
            shelf.catch_up(ledger, progress)?;
            ledger.write(home).map(|()| shelf)
        };
        self.shelf = build().inspect_err(|_| drop(fs::remove_dir_all(home.sled(generation))))?;
        self.ledger = ledger;

        let mut spent: Vec<u64> = generations.into_iter().filter(|&other| other <= old).collect();
        if let Some(cause) = damage {
            spent.retain(|&other| other != old);
            let folder = home.sled(old);
            let kept = folder.exists().then(|| home.set_aside(&folder).unwrap_or(folder.clone()));
            let kept = kept.map(|kept| format!("; the damaged files are in {}", kept.display()));
            home.warn(format!(
                "the database was damaged ({cause}), and was restored from the second copy{}",
                kept.unwrap_or_default()
            ));
        }
        for other in spent {
            // What cannot be removed now is removed by the next renewal.
            let _ = fs::remove_dir_all(home.sled(other));
        }
        self.catch_up()
    }
}

fn in_memory(home: &Home) -> Shelf<'_> {
    Shelf::empty(home, Db::Memory(Default::default()))
}
