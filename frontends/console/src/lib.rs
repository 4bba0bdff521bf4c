//! The terminal, its keys and the signals, for tilereel's own frontends.
//!
//! [`Console`] gives the bytes that are typed, and the signals:
//!
//! ```
//! use std::time::Duration;
//! use tilereel_console::{Console, Event};
//!
//! let mut console = Console::open()?;
//! if let Some(Event::Bytes(typed)) = console.wait(Some(Duration::ZERO))? {
//!     console.write(&typed)?;
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

#[cfg(windows)]
mod interrupts;
mod keys;
mod modes;
#[cfg(unix)]
mod signals;
mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::{Duration, Instant};

// These serve tilereel's own frontends and its server, and may change in any version.
#[cfg(unix)]
pub use unix::Console;
#[cfg(windows)]
pub use windows::Console;
#[doc(hidden)]
pub use {
    keys::{Decoder, TerminalEvent},
    modes::{Modes, QUERY},
    terminal::Terminal,
};

/// The most that one read takes from standard input.
const READ_SIZE: usize = 4096;

/// What a wait on the console ended with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Input, never empty. It may stop in the middle of a character or an escape sequence.
    Bytes(Vec<u8>),
    /// Input is over. Reported once; later waits are for signals and the timeout alone.
    Ended,
    /// The terminal hung up, nobody reads the output, or SIGINT, SIGTERM, SIGQUIT or SIGHUP came.
    /// Every later wait reports it again, at once.
    Closed,
    /// The window's size changed (SIGWINCH).
    Resized,
    /// The process is asked to stop (SIGTSTP): give the terminal back, then [`Console::suspend`].
    Suspend,
    /// The process goes on after a stop (SIGCONT), so the terminal may be in any state.
    Resumed,
}

/// The end of a timeout that several waits share.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// `timeout` from now, or never.
    pub fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    /// The time still to go, if there is an end.
    pub fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// Whether the end has come.
    pub fn passed(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }
}
