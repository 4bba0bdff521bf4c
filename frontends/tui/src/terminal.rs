//! The whole terminal, drawn on with escape sequences or with a Windows console's own calls.

use std::io::{self, IsTerminal};
use std::time::Duration;

use tilereel_console::{Modes, TerminalEvent};
use tilereel_draw::{Capabilities, Screen};
use tilereel_plugin::View;

#[cfg(windows)]
use crate::cells::Cells;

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
        let modes = Modes::full_screen(|name| std::env::var(name).ok());
        #[cfg(windows)]
        let modes = if cells.is_some() { Modes::PLAIN } else { modes };
        Ok(Self {
            device: tilereel_console::Terminal::open(modes)?,
            #[cfg(windows)]
            cells,
        })
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        self.device.size()
    }

    pub(crate) fn capabilities(&self) -> Capabilities {
        let promised = Capabilities::from_variables(|name| std::env::var(name).ok());
        #[cfg(windows)]
        if self.cells.is_some() {
            let depth = promised.depth.min(tilereel_draw::Depth::Sixteen);
            return Capabilities { depth, ..promised };
        }
        promised
    }

    /// Shows `view`, at the given frame of its motion or else at rest.
    pub(crate) fn show(
        &mut self,
        screen: &mut Screen,
        view: &View,
        frame: Option<u32>,
    ) -> io::Result<()> {
        self.device.follow(view);
        #[cfg(windows)]
        if let Some(cells) = &self.cells {
            let (before, after) = screen.draw(view, frame);
            return if before == after { Ok(()) } else { cells.show(after) };
        }
        let mut changes = Vec::new();
        screen.show(view, frame, &mut changes)?;
        self.device.write(&changes)
    }

    pub(crate) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<TerminalEvent>> {
        self.device.wait(timeout)
    }

    pub(crate) fn suspend(&mut self) -> io::Result<()> {
        self.device.suspend()
    }
}
