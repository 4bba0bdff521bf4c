//! Where the files are, and the few things that are done to all of them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use tilereel_engine::Id;

use crate::error::{At, Result};

#[derive(Debug)]
pub(crate) struct Home {
    pub(crate) root: PathBuf,
    pub(crate) lock: PathBuf,
    pub(crate) ledger: PathBuf,
    pub(crate) mirror: PathBuf,
    pub(crate) bests: PathBuf,
    pub(crate) journals: PathBuf,
    pub(crate) aside: PathBuf,
    warnings: Mutex<Vec<String>>,
}

impl Home {
    pub(crate) fn new(folder: &Path) -> Self {
        let root = folder.join("store");
        Self {
            lock: root.join("lock"),
            ledger: root.join("ledger"),
            mirror: root.join("mirror"),
            bests: root.join("bests"),
            journals: root.join("journals"),
            aside: folder.join("set-aside"),
            root,
            warnings: Mutex::default(),
        }
    }

    pub(crate) fn with_no_warnings(&self) -> Self {
        Self::new(self.root.parent().expect("the root lies in the home folder"))
    }

    pub(crate) fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.journals).at(&self.journals)
    }

    /// Makes the names of new files and folders outlast a power cut.
    pub(crate) fn sync_folders(&self) -> io::Result<()> {
        let folders = self.journals.ancestors().take(4);
        // The outermost may be somebody else's, and then we have not created anything in it.
        folders.enumerate().try_for_each(|(depth, folder)| match sync_folder(folder) {
            Err(_) if depth == 3 => Ok(()),
            synced => synced,
        })
    }

    pub(crate) fn journal(&self, id: Id) -> PathBuf {
        self.journals.join(format!("{id}.journal"))
    }

    pub(crate) fn twin(&self, id: Id) -> PathBuf {
        self.journals.join(format!("{id}.twin"))
    }

    pub(crate) fn sled(&self, generation: u64) -> PathBuf {
        self.root.join(format!("sled-{generation}"))
    }

    /// The generations of sled that have a folder.
    pub(crate) fn generations(&self) -> Result<Vec<u64>> {
        let names = names_in(&self.root)?;
        Ok(names.iter().filter_map(|name| name.strip_prefix("sled-")?.parse().ok()).collect())
    }

    /// Moves a file or a folder out of the store, and says where to.
    pub(crate) fn set_aside(&self, path: &Path) -> Result<PathBuf> {
        let kept = self.place_aside(path)?;
        fs::rename(path, &kept).at(path)?;
        Ok(kept)
    }

    /// A name like that of `path`, which nothing that was set aside has yet.
    pub(crate) fn place_aside(&self, path: &Path) -> Result<PathBuf> {
        fs::create_dir_all(&self.aside).at(&self.aside)?;
        let name = path.file_name().unwrap_or_default().display();
        let mut places = (1_u64..).map(|number| self.aside.join(format!("{number}-{name}")));
        Ok(places.find(|place| !place.exists()).expect("the numbers do not run out"))
    }

    pub(crate) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub(crate) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Turns "there is no such file" into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// The names in a folder. One that does not exist has none.
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = if_present(fs::read_dir(folder)).at(folder)?.into_iter().flatten();
    entries.map(|entry| Ok(entry.at(folder)?.file_name().to_string_lossy().into())).collect()
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file, and logs its changes by itself.
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
