//! sled, on a thread of its own, where its panics and hangs become errors.

use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fs, iter, panic, thread};

use crate::disk::names_in;
use crate::error::{At, Error, Result, is_unwritable};

/// A value, which is cheap to clone.
pub(super) type Bytes = sled::IVec;
/// A tree, and a key in it.
pub(super) type Key = (String, String);
/// A key's new value, or its removal.
pub(super) type Change = (Key, Option<Bytes>);

/// Every opening rewrites and syncs the rest of a segment, so a small one opens sooner.
const SEGMENT: usize = 64 << 10;
/// sled's cache does not count large values, and only closing frees them.
const REOPEN_AFTER: usize = 16 << 20;
/// No request moves more than a few megabytes, so even on an overloaded machine one that takes
/// this many seconds is stuck.
const STUCK_SECONDS: usize = 60;
/// How long sled's own lock may outlive the handle that took it.
const LINGER: Duration = Duration::from_secs(1);
/// How the names of our thread and of sled's own begin.
const THREAD: &str = "sled";

pub(super) enum Backend {
    Sled(Worker),
    Memory(HashMap<Key, Bytes>),
}

impl Backend {
    pub(super) fn open(folder: PathBuf) -> Result<Self> {
        Worker::start(folder).map(Self::Sled)
    }

    pub(super) fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::Sled(worker) => Some(worker.folder.clone()),
            Self::Memory(_) => None,
        }
    }

    pub(super) fn get(&mut self, keys: Vec<Key>) -> Result<Vec<Option<Bytes>>> {
        match self {
            Self::Memory(map) => Ok(keys.iter().map(|key| map.get(key).cloned()).collect()),
            Self::Sled(worker) => {
                let values: Vec<_> = worker.ask(move |db| {
                    keys.iter().map(|(tree, key)| db.open_tree(tree)?.get(key)).collect()
                })?;
                worker.moved += values.iter().flatten().map(|value| value.len()).sum::<usize>();
                Ok(values)
            }
        }
    }

    /// Makes the changes in order. A kill may leave the last of them unmade.
    pub(super) fn change(&mut self, changes: Vec<Change>) -> Result<()> {
        match self {
            Self::Memory(map) => changes.into_iter().for_each(|(key, value)| match value {
                Some(value) => drop(map.insert(key, value)),
                None => drop(map.remove(&key)),
            }),
            Self::Sled(worker) => {
                let values = changes.iter().filter_map(|(_, value)| value.as_ref());
                let size = values.map(|value| value.len()).sum::<usize>();
                worker.ask(move |db| {
                    for ((tree, key), value) in changes {
                        match value {
                            Some(value) => db.open_tree(tree)?.insert(key, value)?,
                            None => db.open_tree(tree)?.remove(key)?,
                        };
                    }
                    db.flush()
                })?;
                worker.moved += size;
            }
        }
        Ok(())
    }
}

/// It is not dropped by a panic, since a second one inside sled's `drop` would abort.
type Handle = ManuallyDrop<Option<sled::Db>>;
type Request = Box<dyn FnOnce(&mut Handle) + Send>;

pub(super) struct Worker {
    folder: PathBuf,
    /// `None` once the thread is given up on.
    requests: Option<Sender<Request>>,
    /// Bytes read and written since sled was opened.
    moved: usize,
}

impl Worker {
    fn start(folder: PathBuf) -> Result<Self> {
        silence_panics();
        let (requests, received) = mpsc::channel::<Request>();
        let serve = move || {
            let mut handle = Handle::new(None);
            received.into_iter().for_each(|request| request(&mut handle));
        };
        thread::Builder::new().name(THREAD.into()).spawn(serve).at(&folder)?;
        let mut worker = Self { folder, requests: Some(requests), moved: 0 };
        worker.reopen()?;
        Ok(worker)
    }

    fn reopen(&mut self) -> Result<()> {
        self.moved = 0;
        // sled would take a snapshot that a kill left unfinished for its newest.
        for name in names_in(&self.folder)?.iter().filter(|name| name.ends_with(".generating")) {
            fs::remove_file(self.folder.join(name)).at(&self.folder)?;
        }
        let folder = self.folder.clone();
        self.run(move |handle| {
            **handle = None;
            open(&folder).map(|db| **handle = Some(db))
        })
    }

    fn ask<T: Send + 'static>(
        &mut self,
        request: impl FnOnce(&sled::Db) -> sled::Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.moved > REOPEN_AFTER {
            self.reopen()?;
        }
        let closed = || sled::Error::Unsupported("it is closed".into());
        self.run(move |handle| request(handle.as_ref().ok_or_else(closed)?))
    }

    fn run<T: Send + 'static>(
        &mut self,
        request: impl FnOnce(&mut Handle) -> sled::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = mpsc::channel();
        let request: Request = Box::new(move |handle| drop(answer.send(request(handle))));
        drop(self.requests.as_ref().map(move |requests| requests.send(request)));
        let cause = match wait_for(|| answered.recv_timeout(Duration::from_secs(1))) {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(sled::Error::Io(error))) if is_unwritable(&error) => {
                return Err(error).at(&self.folder);
            }
            Ok(Err(error)) => return Err(Error::Database(error.to_string())),
            Err(RecvTimeoutError::Disconnected) => "sled gave up on what it read",
            Err(RecvTimeoutError::Timeout) => "sled does not answer",
        };
        self.requests = None;
        Err(Error::Database(cause.into()))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // All was flushed already, and the next opening checks what it finds.
        let _ = self.run(|handle| {
            **handle = None;
            Ok(())
        });
    }
}

/// Counts the waits and not the clock, which runs on while the process is stopped, as by Ctrl-Z.
fn wait_for<T>(
    wait_a_second: impl FnMut() -> Result<T, RecvTimeoutError>,
) -> Result<T, RecvTimeoutError> {
    let mut waits = iter::repeat_with(wait_a_second).take(STUCK_SECONDS);
    let ended = waits.find(|wait| !matches!(wait, Err(RecvTimeoutError::Timeout)));
    ended.unwrap_or(Err(RecvTimeoutError::Timeout))
}

fn open(folder: &Path) -> sled::Result<sled::Db> {
    let deadline = Instant::now() + LINGER;
    loop {
        let config = sled::Config::new().path(folder).segment_size(SEGMENT).flush_every_ms(None);
        match config.open() {
            // Only its text tells this error from others.
            Err(sled::Error::Io(error))
                if error.to_string().starts_with("could not acquire lock")
                    && Instant::now() < deadline =>
            {
                thread::sleep(Duration::from_millis(1));
            }
            opened => return opened,
        }
    }
}

/// Keeps the panics of sled's threads from the hook that is set now, and so off the terminal.
fn silence_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !thread::current().name().is_some_and(|name| name.starts_with(THREAD)) {
                earlier(panic);
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use RecvTimeoutError::{Disconnected, Timeout};

    #[test]
    fn a_slow_sled_is_waited_for_but_not_a_stuck_or_a_dead_one() {
        let after = |seconds, end| {
            let mut waits = iter::repeat_n(Err(Timeout), seconds).chain([end]);
            wait_for(|| waits.next().unwrap())
        };
        assert_eq!(after(45, Ok(7)), Ok(7));
        assert_eq!(after(60, Ok(7)), Err(Timeout));
        assert_eq!(after(0, Err(Disconnected)), Err(Disconnected));
    }
}
