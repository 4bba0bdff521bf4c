//! The safe face of the plugin boundary.

use std::time::Duration;

use crate::{Input, View};

/// Why a frontend cannot go on. The host shows it once the terminal is given back.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// Presents views and polls for input. Dropping it gives the terminal back.
///
/// The host calls every method from one thread.
pub trait Frontend: Sized {
    /// What `--frontend` calls it.
    const NAME: &'static std::ffi::CStr;
    /// One line for `tilereel frontends`.
    const DESCRIPTION: &'static std::ffi::CStr;
    /// Whether it can show a game that moves on its own. If not, such games are declined.
    const REAL_TIME: bool;
    /// Whether its input comes from a window of its own, whatever standard input is.
    const OWN_WINDOW: bool = false;

    /// Takes over the terminal.
    fn open() -> Result<Self, Error>;

    /// Shows `view` in place of the one before. Never waits for an animation.
    fn present(&mut self, view: &View) -> Result<(), Error>;

    /// Waits for one input, for at most `timeout` if there is one. Animations run in here.
    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error>;
}
