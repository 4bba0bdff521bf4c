//! The terminal on Unix: termion's raw mode, and ANSI escape codes.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::termios::{OptionalActions, tcdrain, tcgetattr, tcsetattr};
use termion::raw::{IntoRawMode, RawTerminal};
use termion::{clear, cursor, style};
use tilereel_console::Console;

use crate::Heard;
use crate::colours::Colours;
use crate::screen::{Medium, Step, USUAL_SIZE};

pub(crate) struct Terminal {
    /// Dropped first, so that signals are caught for as long as the mode is raw.
    keyboard: Option<RawTerminal<File>>,
    console: Console,
}

impl Terminal {
    pub(crate) fn open() -> io::Result<Self> {
        let mut terminal = Self { keyboard: None, console: Console::open()? };
        terminal.take_keyboard()?;
        Ok(terminal)
    }

    /// Puts standard input in raw mode, if it is a terminal.
    pub(crate) fn take_keyboard(&mut self) -> io::Result<()> {
        self.keyboard = None;
        let input = io::stdin();
        if input.is_terminal() {
            // In the background this waits for `fg`, so the modes saved are not the shell's own.
            let _ = tcdrain(&input);
            let output_modes = tcgetattr(&input)?.output_modes;
            self.keyboard = Some(File::from(input.as_fd().try_clone_to_owned()?).into_raw_mode()?);
            // A line break must still return the cursor, also when it comes by way of `tee`.
            let mut modes = tcgetattr(&input)?;
            modes.output_modes = output_modes;
            tcsetattr(&input, OptionalActions::Now, &modes)?;
        }
        Ok(())
    }

    pub(crate) fn medium(&self) -> Medium {
        let name = std::env::var("TERM").unwrap_or_default();
        match name.as_str() {
            _ if !io::stdout().is_terminal() => Medium::Stream,
            "" | "dumb" | "unknown" => Medium::Dumb,
            _ => Medium::Capable,
        }
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        self.console.size().unwrap_or(USUAL_SIZE)
    }

    pub(crate) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Heard>> {
        Ok(self.console.wait(timeout)?.map(Heard::Console))
    }

    /// Stops the process, and says whether it was woken to go on rather than to end.
    pub(crate) fn suspend(&mut self) -> io::Result<bool> {
        self.keyboard = None;
        self.console.suspend()?;
        Ok(!self.console.is_closed())
    }

    /// In one write, so that a frame is never seen half drawn.
    pub(crate) fn paint(&mut self, steps: &[Step]) -> io::Result<()> {
        let mut bytes = Vec::new();
        for step in steps {
            match step {
                Step::Text(text, None) => write!(bytes, "{text}"),
                Step::Text(text, Some(colours)) => {
                    write!(bytes, "{}{text}{}", code(*colours), style::Reset)
                }
                Step::GoToRow(row) => write!(bytes, "{}", cursor::Goto(1, row + 1)),
                Step::ClearRestOfRow => write!(bytes, "{}", clear::UntilNewline),
                Step::ShowCursor(true) => write!(bytes, "{}", cursor::Show),
                Step::ShowCursor(false) => write!(bytes, "{}", cursor::Hide),
            }?;
        }
        self.console.write(&bytes)
    }
}

/// termion writes every colour in the 256-colour form, which older terminals lack.
fn code(colours: Colours) -> String {
    let number = |colour: u8| if colour < 8 { 30 + colour } else { 90 + colour - 8 };
    format!("\x1b[{};{}m", number(colours.text), number(colours.background) + 10)
}
