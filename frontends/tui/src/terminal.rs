//! The whole terminal, drawn on with escape sequences or with a Windows console's own calls.

use std::io::{self, IsTerminal};
use std::time::Duration;

use tilereel_console::{Modes, TerminalEvent};
use tilereel_plugin::View;

#[cfg(windows)]
use crate::cells::Cells;
use crate::colour::Depth;
use crate::screen::Screen;

/// The part of a larger window that is drawn on.
const LARGEST: (u16, u16) = (1000, 500);

/// The terminal, in raw mode until this is dropped.
pub(crate) struct Terminal {
    device: tilereel_console::Terminal,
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
        let modes = Modes::FullScreen;
        #[cfg(windows)]
        let modes = if cells.is_some() { Modes::Plain } else { modes };
        Ok(Self {
            device: tilereel_console::Terminal::open(modes)?,
            #[cfg(windows)]
            cells,
        })
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        let (columns, rows) = self.device.size();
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
        self.device.follow(view);
        let changes = screen.show(view, frame);
        #[cfg(windows)]
        if let Some(cells) = self.cells.as_ref().filter(|_| !changes.is_empty()) {
            return cells.show(screen.canvas());
        }
        self.device.write(changes.as_bytes())
    }

    pub(crate) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<TerminalEvent>> {
        self.device.wait(timeout)
    }

    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        self.device.suspend()
    }
}
