//! File locks, which the system lets go of when a process dies.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::disk::{self, if_present, open_writable};
use crate::error::{At, Error, Result, is_unwritable};
use crate::home::Home;

const PAUSE: Duration = Duration::from_millis(1);
/// A wait that is longer than this is told of.
const NOTICEABLE: Duration = Duration::from_secs(1);

type Attempt = fn(&File) -> Result<(), TryLockError>;

/// A file that is locked until it is dropped.
#[derive(Debug)]
pub(crate) struct Lock(pub(crate) File);

impl Lock {
    /// Locks `file`, or gives `None` if others hold it for all of `patience`.
    pub(crate) fn take(file: File, patience: Duration) -> io::Result<Option<Self>> {
        Ok(retry(&file, File::try_lock, patience)?.then_some(Self(file)))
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

/// The lock on all of a store but its journals.
pub(crate) struct StoreLock {
    _lock: Option<Lock>,
    /// Why nothing may be written, if that is so.
    pub(crate) read_only: Option<ErrorKind>,
}

impl StoreLock {
    /// Waits for the lock. Gives `None` if there is no store yet.
    pub(crate) fn take(home: &Home, patience: Duration) -> Result<Option<Self>> {
        let refusal = match open_writable(&home.lock) {
            Ok(file) => match wait(home, &file, File::try_lock, patience) {
                Ok(true) => {
                    // It only serves the notice of those who wait.
                    let _ = (&file).write_all(format!("{:<10}\n", std::process::id()).as_bytes());
                    return Ok(Some(Self { _lock: Some(Lock(file)), read_only: None }));
                }
                Ok(false) => return Err(Error::Busy),
                Err(_) => ErrorKind::Unsupported,
            },
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return home.check_reachable().map(|()| None);
            }
            Err(error) if is_unwritable(&error) && !home.root.exists() => return Ok(None),
            Err(error) if is_unwritable(&error) => error.kind(),
            Err(error) => return Err(error).at(&home.lock),
        };
        // NFS gives an exclusive lock only on a file that is open for writing, and some mounts
        // give none. A reader can do without, since it only reads what is never overwritten.
        let file = if_present(File::open(&home.lock)).at(&home.lock)?;
        if let Some(file) = &file
            && let Ok(false) = wait(home, file, File::try_lock_shared, patience)
        {
            return Err(Error::Busy);
        }
        Ok(Some(Self { _lock: file.map(Lock), read_only: Some(refusal) }))
    }
}

fn wait(home: &Home, file: &File, attempt: Attempt, patience: Duration) -> io::Result<bool> {
    if retry(file, attempt, patience.min(NOTICEABLE))? {
        return Ok(true);
    }
    if patience <= NOTICEABLE {
        return Ok(false);
    }
    let written = disk::read(&home.lock).unwrap_or_default();
    let process = String::from_utf8_lossy(&written).trim().parse::<u32>();
    let process = process.map(|number| format!(" (process {number})")).unwrap_or_default();
    home.tell_of_wait(format!(
        "waiting for another tilereel{process}, which is using the store; \
         if it was stopped, as by Ctrl-Z, let it go on or end it"
    ));
    retry(file, attempt, patience - NOTICEABLE)
}

fn retry(file: &File, attempt: Attempt, patience: Duration) -> io::Result<bool> {
    let deadline = Instant::now() + patience;
    loop {
        match attempt(file) {
            Ok(()) => return Ok(true),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if Instant::now() >= deadline => return Ok(false),
            Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
        }
    }
}
