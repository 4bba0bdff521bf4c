//! Taking the terminal over, and giving it back.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use tilereel_console::Console;
use tilereel_plugin::View;

#[cfg(windows)]
use crate::cells::Cells;
use crate::colour::Depth;
use crate::input::{self, Event, Reader};
use crate::screen::Screen;

/// The other screen, no cursor and no wrapping at the last column.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const USUAL_SIZE: (u16, u16) = (80, 24);
/// The part of a larger window that is drawn on.
const LARGEST: (u16, u16) = (1000, 500);

/// The terminal, in raw mode until this is dropped.
pub(crate) struct Terminal {
    console: Console,
    reader: Reader,
    taken: bool,
    /// Takes the place of escape sequences.
    #[cfg(windows)]
    cells: Option<Cells>,
}

impl Terminal {
    pub(crate) fn open() -> io::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(io::Error::other(
                "it needs a terminal, while \"raw\" also takes pipes and files",
            ));
        }
        #[cfg(windows)]
        let cells = Cells::if_needed();
        #[cfg(windows)]
        if cells.is_none() && !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other(
                "this console has no escape sequences, and \"raw\" needs none",
            ));
        }
        let mut terminal = Self {
            console: Console::open()?,
            reader: Reader::default(),
            taken: false,
            #[cfg(windows)]
            cells,
        };
        terminal.take()?;
        Ok(terminal)
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        let (columns, rows) = input::size(&self.console).unwrap_or(USUAL_SIZE);
        (columns.min(LARGEST.0), rows.min(LARGEST.1))
    }

    pub(crate) fn depth(&self) -> Depth {
        let depth = Depth::from_environment(|name| std::env::var(name).ok());
        #[cfg(windows)]
        if self.cells.is_some() && depth != Depth::None {
            return Depth::Sixteen;
        }
        depth
    }

    /// Shows `view`, at the given frame of its motion or else at rest.
    pub(crate) fn show(
        &mut self,
        screen: &mut Screen,
        view: &View,
        frame: Option<u32>,
    ) -> io::Result<()> {
        let changes = screen.show(view, frame);
        #[cfg(windows)]
        if let Some(cells) = self.cells.as_ref().filter(|_| !changes.is_empty()) {
            return cells.show(screen.canvas());
        }
        self.write(&changes)
    }

    /// Writes nothing once the terminal is the shell's again.
    fn write(&mut self, text: &str) -> io::Result<()> {
        #[cfg(windows)]
        if self.cells.is_some() {
            return Ok(());
        }
        if self.taken { self.console.write(text.as_bytes()) } else { Ok(()) }
    }

    pub(crate) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        self.reader.wait(&mut self.console, timeout)
    }

    /// Gives the terminal back, stops the process, and takes it again when the process goes on.
    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        self.give_back()?;
        self.console.suspend()?;
        // `kill` wakes the process in the background, where setting a mode would stop it again.
        if self.console.is_closed() { Ok(()) } else { self.take() }
    }

    /// Sets every mode again, after others have had the terminal.
    pub(crate) fn retake(&mut self) -> io::Result<()> {
        self.give_back()?;
        self.take()
    }

    fn take(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        self.taken = true;
        self.write(&[ENTER, input::START_REPORTS].concat())
    }

    fn give_back(&mut self) -> io::Result<()> {
        if !self.taken {
            return Ok(());
        }
        let written = self.write(&[input::STOP_REPORTS, LEAVE].concat());
        self.taken = false;
        disable_raw_mode().and(written)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // This fails only when the terminal is gone, and then nobody is left to tell.
        let _ = self.give_back();
    }
}
