//! Where the files are, and what the user must hear about them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fmt, fs, io};

use tilereel_engine::Id;

use crate::WaitListener;
use crate::disk::{self, name_of, names_in, paths_in};
use crate::error::{At, Error, Result};

pub(crate) struct Home {
    pub(crate) folder: PathBuf,
    pub(crate) root: PathBuf,
    pub(crate) lock: PathBuf,
    pub(crate) manifest: PathBuf,
    pub(crate) mirror: PathBuf,
    /// The next mirror, while a compaction writes it.
    pub(crate) mirror_draft: PathBuf,
    pub(crate) cache: PathBuf,
    pub(crate) stamp: PathBuf,
    pub(crate) journals: PathBuf,
    pub(crate) aside: PathBuf,
    warnings: Mutex<Vec<String>>,
    wait_listener: Mutex<Option<WaitListener>>,
}

impl Home {
    pub(crate) fn new(folder: &Path) -> Self {
        let root = folder.join("store");
        Self {
            folder: folder.to_owned(),
            lock: root.join("lock"),
            manifest: root.join("ledger"),
            mirror: root.join("mirror"),
            mirror_draft: root.join("mirror").with_extension(DRAFT),
            cache: root.join("bests"),
            stamp: root.join("stamp"),
            journals: root.join("journals"),
            aside: folder.join("set-aside"),
            root,
            warnings: Mutex::default(),
            wait_listener: Mutex::default(),
        }
    }

    /// The same home, with a list of warnings of its own.
    pub(crate) fn with_own_warnings(&self) -> Self {
        let wait_listener = Mutex::new(unpoisoned(&self.wait_listener).clone());
        Self { wait_listener, ..Self::new(&self.folder) }
    }

    pub(crate) fn create(&self) -> Result<()> {
        let created = fs::create_dir_all(&self.journals).at(&self.journals);
        created.or_else(|error| self.check_reachable().and(Err(error)))
    }

    pub(crate) fn check_reachable(&self) -> Result<()> {
        for path in self.journals.ancestors().take_while(|path| !path.exists()) {
            if let Ok(target) = fs::read_link(path) {
                return Err(Error::BrokenLink { link: path.to_owned(), target });
            }
        }
        Ok(())
    }

    /// Makes the names of new files and folders outlast a power cut.
    pub(crate) fn sync_folders(&self) -> io::Result<()> {
        [&self.journals, &self.root, &self.folder].into_iter().try_for_each(|folder| {
            // A copy of a home may lack the folder of journals, if that was empty.
            disk::if_present(disk::sync_folder(folder)).map(drop)
        })?;
        // This one may be somebody else's, and then we have not created anything in it.
        let _ = self.folder.parent().map(disk::sync_folder);
        Ok(())
    }

    pub(crate) fn journal(&self, id: Id) -> PathBuf {
        self.journals.join(format!("{id}.journal"))
    }

    pub(crate) fn replica(&self, id: Id) -> PathBuf {
        self.journals.join(format!("{id}.twin"))
    }

    /// The games that have a journal. An empty replica on its own is about to be locked, or is all
    /// that a kill left.
    pub(crate) fn journal_ids(&self) -> Result<BTreeSet<Id>> {
        let mut ids: BTreeSet<Id> =
            names_in(&self.journals)?.iter().filter_map(|name| journal_id(name)).collect();
        ids.retain(|&id| self.has_journal(id));
        Ok(ids)
    }

    pub(crate) fn has_journal(&self, id: Id) -> bool {
        self.journal(id).exists() || fs::metadata(self.replica(id)).is_ok_and(|it| it.len() > 0)
    }

    pub(crate) fn sled(&self, generation: u64) -> PathBuf {
        self.root.join(format!("sled-{generation}"))
    }

    /// The generations of sled that have a folder.
    pub(crate) fn generations(&self) -> Result<Vec<u64>> {
        Ok(names_in(&self.root)?.iter().filter_map(|name| generation(name)).collect())
    }

    /// What lies among the store's files without being one, such as a sync tool's conflicted copy.
    pub(crate) fn strays(&self) -> Result<Vec<PathBuf>> {
        let own =
            [&self.lock, &self.manifest, &self.mirror, &self.cache, &self.stamp, &self.journals];
        let mut strays = paths_in(&self.root)?;
        strays.retain(|path| !own.contains(&path) && generation(&name_of(path)).is_none());
        let journals = paths_in(&self.journals)?.into_iter();
        strays.extend(journals.filter(|path| journal_id(&name_of(path)).is_none()));
        let beside = paths_in(&self.folder).unwrap_or_default().into_iter();
        strays.extend(beside.filter(|path| {
            name_of(path).starts_with("store") && *path != self.root && is_store(path)
        }));
        strays.retain(|path| !is_draft(path));
        Ok(strays)
    }

    /// Whether a stray file, or one in `set-aside`, is a copy of one that tilereel wrote. A copy of
    /// the whole `store` folder does not count, since it is likely to be somebody's backup.
    pub(crate) fn is_copy_of_own_file(&self, path: &Path) -> bool {
        let name = name_of(path);
        let is_journal = name.contains(".journal") || name.contains(".twin");
        if path.starts_with(&self.journals) {
            return is_journal;
        }
        let is_own = |name: &str| {
            ["mirror", "ledger", "bests", "sled-", "journals"].iter().any(|it| name.starts_with(it))
        };
        // A repair puts a number before the name, but so may a player, as in `2048-best.reel`.
        match name.split_once('-') {
            Some((number, rest))
                if path.starts_with(&self.aside) && number.parse::<u64>().is_ok() =>
            {
                is_journal || is_own(rest)
            }
            _ => is_own(&name),
        }
    }

    /// The drafts that kills have left. tilereel 1.0 also wrote drafts of journals.
    pub(crate) fn drafts(&self) -> Result<Vec<PathBuf>> {
        let mut drafts = paths_in(&self.journals)?;
        drafts.retain(|path| is_draft(path));
        drafts.extend([self.mirror_draft.clone(), self.manifest.with_extension(DRAFT)]);
        Ok(drafts)
    }

    /// Moves a file or a folder out of the store, and says where to.
    pub(crate) fn set_aside(&self, path: &Path) -> Result<PathBuf> {
        let kept = self.free_path_aside(&name_of(path))?;
        fs::rename(path, &kept).at(path)?;
        Ok(kept)
    }

    /// A path in `set-aside` that ends in `name`, and that nothing has yet.
    pub(crate) fn free_path_aside(&self, name: &str) -> Result<PathBuf> {
        fs::create_dir_all(&self.aside).at(&self.aside)?;
        let mut paths = (1_u64..).map(|number| self.aside.join(format!("{number}-{name}")));
        Ok(paths.find(|path| !path.exists()).expect("the numbers do not run out"))
    }

    pub(crate) fn warn(&self, warning: String) {
        let mut warnings = unpoisoned(&self.warnings);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub(crate) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut unpoisoned(&self.warnings))
    }

    pub(crate) fn set_wait_listener(&self, listener: Option<WaitListener>) {
        *unpoisoned(&self.wait_listener) = listener;
    }

    pub(crate) fn tell_of_wait(&self, notice: String) {
        let listener = unpoisoned(&self.wait_listener).clone();
        match listener {
            Some(listener) => listener(&notice),
            None => self.warn(notice),
        }
    }
}

impl fmt::Debug for Home {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.folder.fmt(formatter)
    }
}

/// The ending of a file that is written in full before it takes another's place.
pub(crate) const DRAFT: &str = "new";

/// Whether `folder` is the `store` folder of some home, under any name.
pub(crate) fn is_store(folder: &Path) -> bool {
    let journals = || names_in(&folder.join("journals")).unwrap_or_default();
    folder.join("mirror").is_file() && folder.join("ledger").is_file()
        || journals().iter().any(|name| journal_id(name).is_some())
}

fn is_draft(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == DRAFT)
}

fn journal_id(name: &str) -> Option<Id> {
    Id::parse(name.strip_suffix(".journal").or(name.strip_suffix(".twin"))?)
}

fn generation(name: &str) -> Option<u64> {
    let number: u32 = name.strip_prefix("sled-")?.parse().ok()?;
    (name == format!("sled-{number}")).then_some(number.into())
}

fn unpoisoned<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
