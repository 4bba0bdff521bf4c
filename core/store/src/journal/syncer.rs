//! Syncing a journal off the input path.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::{Store, disk};

/// How long writes gather before a sync. It leaves the disk the rest of the promised second.
const GATHER: Duration = Duration::from_millis(400);

/// A thread that syncs a file shortly after it is written, and otherwise sleeps.
#[derive(Debug)]
pub(super) struct Syncer {
    state: Arc<State>,
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Debug, Default)]
struct State {
    requested: AtomicBool,
    failure: Mutex<Option<io::Error>>,
}

impl State {
    fn failure(&self) -> MutexGuard<'_, Option<io::Error>> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Syncer {
    /// Starts the thread, with a first request.
    pub(super) fn start(file: Arc<File>, store: Store) -> io::Result<Self> {
        let state = Arc::new(State::default());
        let (wake, woken) = mpsc::channel();
        let shared = Arc::clone(&state);
        let serve = move || serve(&file, &store, &shared, &woken);
        let thread = thread::Builder::new().name("journal".into()).spawn(serve)?;
        let syncer = Self { state, running: Some((wake, thread)) };
        syncer.request();
        Ok(syncer)
    }

    pub(super) fn request(&self) {
        if let Some((wake, _)) = &self.running
            && !self.state.requested.swap(true, SeqCst)
        {
            let _ = wake.send(());
        }
    }

    #[cfg(test)]
    pub(super) fn fail(&self, error: io::Error) {
        *self.state.failure() = Some(error);
    }

    pub(super) fn take_failure(&self) -> Option<io::Error> {
        self.state.failure().take()
    }
}

impl Drop for Syncer {
    fn drop(&mut self) {
        if let Some((wake, thread)) = self.running.take() {
            drop(wake);
            let _ = thread.join();
        }
    }
}

fn serve(file: &File, store: &Store, state: &State, woken: &Receiver<()>) {
    let mut name_is_safe = false;
    // No second request is sent before this one is cleared, so only the end cuts the wait short.
    while woken.recv().is_ok() {
        let ended = woken.recv_timeout(GATHER) == Err(RecvTimeoutError::Disconnected);
        state.requested.store(false, SeqCst);
        let name = || if name_is_safe || ended { Ok(()) } else { store.home.sync_folders() };
        match disk::sync(file).and_then(|()| name()) {
            Ok(()) => name_is_safe = true,
            Err(error) => *state.failure() = Some(error),
        }
    }
}
