//! What can go wrong, and what to do about it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tilereel_engine::Id;
use tilereel_engine::limits::Limit;

/// The result of using the store.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the store cannot do what was asked. Nothing that it holds has been harmed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `last` was asked for in an empty store.
    #[error("there are no games yet; start one with `tilereel play`")]
    NoGames,
    /// No ID starts with this text.
    #[error("no game has the ID {0:?}; `tilereel list` shows the games")]
    Unknown(String),
    /// Several IDs start with one text.
    #[error("{count} games have an ID that starts with {prefix}, such as {} and {}; give more of it",
        examples[0], examples[1])]
    Ambiguous {
        /// The text.
        prefix: String,
        /// How many IDs start with it.
        count: usize,
        /// Two of them.
        examples: [Id; 2],
    },
    /// Somebody is playing the game.
    #[error(
        "game {0} is being played in another terminal; leave it there first, \
         or watch it with `tilereel replay {0}`"
    )]
    Live(Id),
    /// The game's last journal has not been committed.
    #[error(
        "game {0} is safe, but cannot go on until its journal is stored; \
         check that the disk is writable and has room"
    )]
    Unfolded(Id),
    /// The game has a receipt, which any change would break.
    #[error("game {0} has a referee's receipt, so it cannot be renamed or played on")]
    Signed(Id),
    /// A log or an event could be written, but never read again.
    #[error("the game cannot be saved: it is {0}")]
    TooLarge(#[from] Limit),
    /// Another process held the store's lock for too long.
    #[error(
        "another tilereel is holding the store; let it finish, or end it if it was stopped, \
         and try again"
    )]
    Busy,
    /// A newer tilereel wrote the store.
    #[error(
        "the store has format version {found}, and this tilereel knows up to {known}; \
         install a newer tilereel"
    )]
    Newer {
        /// The store's version.
        found: u64,
        /// The newest that this program knows.
        known: u64,
    },
    /// Games are missing from a file, and no other file has all of them.
    #[error("{} is damaged, cut short or out of date; run `tilereel doctor` to recover the games", .0.display())]
    Damaged(PathBuf),
    /// sled failed, also on a second try.
    #[error("the database failed ({0}); run `tilereel doctor`")]
    Database(String),
    /// The system refused something.
    #[error("cannot use {}: {source}; {}", path.display(), advice(source))]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The store is behind a symbolic link whose target does not exist.
    #[error(
        "{} is a link that leads nowhere: there is no {}; plug in or mount its disk, \
         or mend the link",
        link.display(), target.display()
    )]
    #[non_exhaustive]
    BrokenLink {
        /// The link.
        link: PathBuf,
        /// Where it points.
        target: PathBuf,
    },
}

impl Error {
    pub(crate) fn unreadable_log() -> Self {
        Self::Database("a log cannot be read".into())
    }

    pub(crate) fn unknown(text: &str) -> Self {
        Self::Unknown(text.chars().take(40).collect())
    }
}

fn is_full(error: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

/// Whether the disk is full or read-only, which says nothing against the files on it.
pub(crate) fn is_unwritable(error: &io::Error) -> bool {
    is_full(error)
        || matches!(error.kind(), ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied)
}

fn advice(error: &io::Error) -> &'static str {
    if is_full(error) {
        "make room on the disk"
    } else {
        "check the folder, or set TILEREEL_HOME to one that you can write to"
    }
}

/// Names the file that an I/O error is about.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Io { path: path.to_owned(), source })
    }
}
