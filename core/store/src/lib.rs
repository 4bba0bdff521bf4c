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
//! A game in progress has a [`Journal`] of its own. Every other log is in sled, which processes
//! use in turns under a short lease, and once more in a plain file, the mirror. Either copy
//! restores the other. `docs/storage.md` gives the files, the promises and the reasons.
//!
//! The first use of sled wraps the panic hook, to keep sled's panics from it. A program that has
//! a hook of its own sets it before that.

mod admit;
mod bests;
mod card;
mod check;
mod db;
mod doctor;
mod entry;
mod error;
mod events;
mod follow;
mod home;
mod import;
mod journal;
mod lease;
mod ledger;
mod listing;
mod lock;
mod mirror;
mod query;
mod shelf;

use std::path::Path;
use std::sync::Arc;

pub use admit::Status;
pub use check::ProjectionCheck;
pub use doctor::Diagnosis;
pub use error::{Error, Result};
pub use follow::Follower;
pub use import::{Imported, Importer};
pub use journal::Journal;
pub use query::Filter;

use home::Home;

/// Is told how many games are done, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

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

    /// What the user must hear about the calls so far, although they worked.
    pub fn take_warnings(&self) -> Vec<String> {
        self.home.take_warnings()
    }
}
