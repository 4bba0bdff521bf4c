//! Keeps every game's log, and the projections that are derived from them.
//!
//! ```
//! use tilereel_engine::projection::StatsQuery;
//! use tilereel_engine::{Event, Header, Id, Log, Move};
//! use tilereel_store::Store;
//!
//! # let folder = tempfile::tempdir()?;
//! let store = Store::new(folder.path());
//! let mut header = Header::default();
//! header.seed = Some("42".into());
//! header.id = Some(Id::from_bits(7));
//!
//! let mut journal = store.begin(&Log::new(header))?;
//! journal.append(&Event::Move(Move { code: b'L', gap_ms: 900 }))?;
//! journal.close()?;
//!
//! assert_eq!(store.log(store.resolve("last")?)?.codes(), b"L");
//! assert_eq!(store.stats(&StatsQuery::default())?.moves, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game in progress has a [`Journal`] of its own. When it stops, it is committed: appended to a
//! plain file, the mirror. sled holds a second copy and the projections, and either copy restores
//! the other. `docs/storage.md` gives the files, the promises and the reasons.
//!
//! The first use of sled wraps the panic hook, to keep sled's panics from it. A program that has
//! a hook of its own sets it before that.

mod batch;
mod cache;
mod check;
mod compact;
mod database;
mod disk;
mod edit;
mod entry;
mod error;
mod events;
mod follow;
mod home;
mod identity;
mod import;
mod index;
mod journal;
mod judge;
mod listing;
mod lock;
mod logs;
mod manifest;
mod mirror;
mod provenance;
mod query;
mod repair;
mod salvage;
mod segment;
mod stamp;
mod tombstone;
mod transaction;

use std::path::Path;
use std::sync::Arc;

pub use batch::Status;
pub use check::ProjectionCheck;
pub use compact::Compaction;
pub use error::{Error, Result};
pub use follow::Follower;
#[doc(hidden)]
pub use import::StoreImport;
pub use import::{Imported, Importer};
pub use journal::Journal;
pub use query::Filter;
pub use repair::Diagnosis;

use home::Home;

/// Is told how many games are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Is told what a call is waiting for.
#[doc(hidden)]
pub type WaitListener = Arc<dyn Fn(&str) + Send + Sync>;

const NO_PROGRESS: Progress = &|_, _| {};

/// The games of one home folder. Any number of threads and processes may use it at once.
#[derive(Clone, Debug)]
pub struct Store {
    home: Arc<Home>,
}

impl Store {
    /// The store in `folder`. Nothing is created until there is a game to keep.
    pub fn new(folder: &Path) -> Self {
        Self { home: Arc::new(Home::new(folder)) }
    }

    /// Fails if the folder is behind a link that leads nowhere, as to a disk that is unplugged.
    /// A folder that does not exist yet is no fault.
    #[doc(hidden)]
    pub fn check_reachable(&self) -> Result<()> {
        self.home.check_reachable()
    }

    /// Sets who is told, in a sentence, when a call has waited a second for another process and
    /// goes on waiting. It runs on the thread that waits. Without one the sentence is a warning.
    #[doc(hidden)]
    pub fn on_wait(&self, listener: Option<WaitListener>) {
        self.home.set_wait_listener(listener);
    }

    /// What the user must hear about the calls so far, although they worked.
    pub fn take_warnings(&self) -> Vec<String> {
        self.home.take_warnings()
    }
}
