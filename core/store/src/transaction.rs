//! One turn at the store, under its lock. It first puts right what the last one left undone.

use std::io;
use std::time::Duration;

use tilereel_engine::Log;

use crate::database::Database;
use crate::entry::Fingerprint;
use crate::error::{At, Error, Result, is_unwritable};
use crate::home::Home;
use crate::lock::StoreLock;
use crate::manifest::Manifest;
use crate::mirror::{self, Mirror};
use crate::{Store, disk, salvage, stamp};

/// Longer than a rebuild of a million games.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
/// sled writes even to read, and is not started with less room than this.
pub(crate) const ROOM: u64 = 16 << 20;

pub(crate) struct Transaction<'a> {
    pub(crate) home: &'a Home,
    /// As it is on the disk. `None` if it is missing or damaged.
    pub(crate) manifest: Option<Manifest>,
    pub(crate) database: Database<'a>,
    /// The games that are in journals: live ones, and any that could not be committed.
    pub(crate) journals: Vec<Log>,
    /// `None` if there is no store yet.
    lock: Option<StoreLock>,
}

impl Store {
    /// Does `job` in a transaction. If it meets damage, that is repaired and `job` runs again.
    pub(crate) fn transact<T>(
        &self,
        mut job: impl FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        match Transaction::lock(&self.home, PATIENCE)? {
            Some(mut transaction) => transaction.run(job),
            None => job(&mut Transaction::new(&self.home, None, None)),
        }
    }
}

impl<'a> Transaction<'a> {
    fn new(home: &'a Home, lock: Option<StoreLock>, manifest: Option<Manifest>) -> Self {
        Self { home, manifest, database: Database::in_memory(home), journals: Vec::new(), lock }
    }

    /// Waits for its turn, but opens nothing. Gives `None` if there is no store yet.
    pub(crate) fn lock(home: &'a Home, patience: Duration) -> Result<Option<Self>> {
        let Some(lock) = StoreLock::take(home, patience)? else { return Ok(None) };
        Ok(Some(Self::new(home, Some(lock), Manifest::read(home)?)))
    }

    /// Opens the database, commits the journals that nobody holds, and does `job`.
    pub(crate) fn run<T>(&mut self, mut job: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        self.open()?;
        let mut attempt = |this: &mut Self| this.commit_journals().and_then(|()| job(this));
        match attempt(self) {
            Err(error) if self.is_recoverable(&error) => {
                self.recover(error).and_then(|()| attempt(self))
            }
            done => done,
        }
    }

    fn open(&mut self) -> Result<()> {
        let is_cramped = disk::check_room(&self.home.root, ROOM).is_err();
        if is_cramped || self.check_writable().is_err() {
            return self.open_in_memory();
        }
        match self.open_sled(true) {
            Ok(true) => Ok(()),
            Ok(false) => self.restore(None),
            Err(error) => self.recover(error),
        }
    }

    /// Opens sled with every entry of the mirror in it. Gives `false` if it must be built anew.
    pub(crate) fn open_sled(&mut self, trust_stamp: bool) -> Result<bool> {
        let (home, mut mirror) = (self.home, Mirror::open(self.home)?);
        let Some(manifest) = &self.manifest else { return Ok(false) };
        if !manifest.is_current() || manifest.generation == 0 || !manifest.describes(&mut mirror)? {
            return Ok(false);
        }
        let folder = home.sled(manifest.generation);
        if !folder.exists() {
            return Err(Error::Database("its folder is missing".into()));
        }
        let is_unchanged = trust_stamp && stamp::is_unchanged(home, &folder, &mut mirror)?;
        if !is_unchanged && salvage::holds_more(&folder, &mut mirror)? {
            return Ok(false);
        }
        match Database::open(home, folder)? {
            Some(database) if mirror.has(database.last_entry())? => self.database = database,
            _ => return Ok(false),
        }
        self.catch_up().map(|()| true)
    }

    fn open_in_memory(&mut self) -> Result<()> {
        self.database = Database::in_memory(self.home);
        if let Some(manifest) = &self.manifest
            && !manifest.describes(&mut Mirror::open(self.home)?)?
        {
            return Err(mirror::damaged(self.home));
        }
        self.catch_up()
    }

    fn is_recoverable(&self, error: &Error) -> bool {
        match error {
            Error::Io { path, .. } => Some(path) == self.database.folder().as_ref(),
            error => matches!(error, Error::Database(_) | Error::Damaged(_)),
        }
    }

    /// Gets a working database after `error`, unless that would mean losing something.
    pub(crate) fn recover(&mut self, error: Error) -> Result<()> {
        match error {
            Error::Database(cause) => self.restore(Some(&cause)),
            Error::Damaged(_) => self.restore(None),
            error => self.fall_back(error),
        }
    }

    /// Repairs the store unasked. `damage` is what sled has said against its files.
    pub(crate) fn restore(&mut self, damage: Option<&str>) -> Result<()> {
        self.repair_if_lossless(damage).or_else(|error| self.fall_back(error))
    }

    /// Goes on without sled, if `error` is no fault of the mirror's.
    fn fall_back(&mut self, error: Error) -> Result<()> {
        match error {
            Error::Io { source, .. } if is_unwritable(&source) => {}
            Error::Io { .. } | Error::Database(_) => {
                self.home.warn(format!("the games are read without the database, since {error}"));
            }
            error => return Err(error),
        }
        self.open_in_memory()
    }

    /// Brings the database and the manifest up to the end of the mirror.
    pub(crate) fn catch_up(&mut self) -> Result<()> {
        self.database.catch_up(&|_| {})?;
        let end = self.database.end();
        if self.manifest.as_ref().is_some_and(|manifest| end < manifest.last_entry.end) {
            return Err(mirror::damaged(self.home));
        }
        // Readers go on if either fails, and the next transaction tries again.
        if self.check_writable().is_ok() {
            if end < mirror::length(self.home)? {
                let _ = mirror::append(self.home, end, &[]);
            }
            if self.manifest.as_ref().is_some_and(|manifest| manifest.last_entry.end < end) {
                let _ = self.write_manifest(self.generation());
            }
        }
        self.warn_of_unplayable();
        Ok(())
    }

    pub(crate) fn warn_of_unplayable(&self) {
        if let count @ 1.. = self.database.unplayable().len() {
            self.home.warn(format!(
                "{count} stored logs are left out, since this version cannot replay them; \
                 use the tilereel that stored them"
            ));
        }
    }

    pub(crate) fn generation(&self) -> u64 {
        self.manifest.as_ref().map_or(0, |manifest| manifest.generation)
    }

    pub(crate) fn check_writable(&self) -> Result<()> {
        match self.lock.as_ref().and_then(|lock| lock.read_only) {
            Some(cause) => Err(io::Error::from(cause)).at(&self.home.lock),
            None => Ok(()),
        }
    }

    /// Must come before anything that an earlier version of the store could not read.
    pub(crate) fn prepare_to_write(&mut self) -> Result<()> {
        self.check_writable()?;
        if self.manifest.as_ref().is_some_and(Manifest::is_current) {
            return Ok(());
        }
        self.write_manifest(self.generation())
    }

    pub(crate) fn write_manifest(&mut self, generation: u64) -> Result<()> {
        self.write_manifest_up_to(self.database.last_entry(), generation)
    }

    /// Writes a manifest that describes any mirror which has `last_entry`.
    pub(crate) fn write_manifest_up_to(
        &mut self,
        last_entry: Fingerprint,
        generation: u64,
    ) -> Result<()> {
        let (home, index) = (self.home, self.database.index()?);
        let manifest = Manifest::new(last_entry, &index, generation);
        if self.manifest.as_ref() != Some(&manifest) {
            manifest.write(home)?;
        }
        // A power cut must not bring back an earlier version, or the name of a removed folder.
        if self
            .manifest
            .as_ref()
            .is_none_or(|old| !old.is_current() || old.generation != generation)
        {
            disk::sync_folder(&home.root).at(&home.root)?;
        }
        self.manifest = Some(manifest);
        Ok(())
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        let (folder, last_entry) = (self.database.folder(), self.database.last_entry());
        // sled must be closed before its files are stamped, and before the lock is let go.
        self.database = Database::in_memory(self.home);
        if let Some(folder) = folder {
            stamp::write(self.home, &folder, last_entry);
        }
    }
}
