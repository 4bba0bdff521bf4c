//! File locks, which the system lets go of when a process dies.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{At, Result};

const PAUSE: Duration = Duration::from_millis(1);

/// A file that nobody else has locked.
#[derive(Debug)]
pub(crate) struct Lock(pub(crate) File);

impl Lock {
    /// Locks the file at `path`, or gives `None` if others hold it for all of `patience`.
    pub(crate) fn take(file: File, path: &Path, patience: Duration) -> Result<Option<Self>> {
        let deadline = Instant::now() + patience;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::Error(error)) => return Err(error).at(path),
                Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(None),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            }
        }
    }

    pub(crate) fn is_held(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| match file.try_lock_shared() {
            Ok(()) => {
                drop(Self(file));
                false
            }
            Err(error) => matches!(error, TryLockError::WouldBlock),
        })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone lets go late on Windows, and not at all while a child shares the file.
        let _ = self.0.unlock();
    }
}

/// Opens a file for writing as it is, or creates it.
pub(crate) fn open_writable(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}
