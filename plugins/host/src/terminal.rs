//! Gives the terminal back on behalf of a frontend that did not.

#[cfg(windows)]
use crossterm_winapi::{ConsoleMode, Handle};
#[cfg(unix)]
use rustix::{
    fd::BorrowedFd,
    stdio::{stdin, stdout},
    termios::{OptionalActions, Termios, isatty, tcgetattr, tcsetattr},
};

/// The terminal's modes from before a frontend opened.
pub(crate) struct SavedModes {
    #[cfg(unix)]
    saved: Option<(BorrowedFd<'static>, Termios)>,
    #[cfg(windows)]
    saved: Vec<(ConsoleMode, u32)>,
}

#[cfg(unix)]
impl SavedModes {
    pub(crate) fn save() -> Self {
        let modes_of = |terminal| Some((terminal, tcgetattr(terminal).ok()?));
        Self { saved: [stdin(), stdout()].into_iter().find_map(modes_of) }
    }

    /// Errors are ignored: they mean that the terminal is gone.
    pub(crate) fn restore(&self) {
        /// No reports of keys, pastes, focus or the mouse; wrapping, plain colours and a visible
        /// cursor; and the main screen, with the cursor kept in place if that is the one in use.
        const TIDY_UP: &[u8] = b"\x1b[<u\x1b[?2004;1004;1006;1000l\
            \x1b[?7h\x1b[0m\x1b[?25h\x1b7\x1b[?1049l";

        let Some((terminal, before)) = &self.saved else { return };
        let flags = |modes: &Termios| (modes.input_modes, modes.output_modes, modes.local_modes);
        if tcgetattr(terminal).is_ok_and(|now| flags(&now) != flags(before)) {
            let _ = tcsetattr(terminal, OptionalActions::Now, before);
            if isatty(stdout()) && std::env::var_os("TERM").is_some_and(|term| term != "dumb") {
                let _ = rustix::io::write(stdout(), TIDY_UP);
            }
        }
    }
}

#[cfg(windows)]
impl SavedModes {
    pub(crate) fn save() -> Self {
        let mode_of = |handle: std::io::Result<Handle>| {
            let console = ConsoleMode::from(handle.ok()?);
            console.mode().ok().map(|mode| (console, mode))
        };
        let handles = [Handle::current_in_handle(), Handle::current_out_handle()];
        Self { saved: handles.into_iter().filter_map(mode_of).collect() }
    }

    /// Errors are ignored: they mean that the console is gone.
    pub(crate) fn restore(&self) {
        for (console, before) in &self.saved {
            let _ = console.set_mode(*before);
        }
    }
}
