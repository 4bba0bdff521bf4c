//! Taking the terminal over, reading its keys, and giving it back.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use tilereel_plugin::{Input, View};

use crate::{Console, Decoder, Event, Modes, TerminalEvent};
use platform::RawMode;

/// The terminal, or the pipes that stand in for it. Dropping it gives every mode back.
///
/// Have only one at a time.
pub struct Terminal {
    console: Console,
    decoder: Decoder,
    modes: Modes,
    /// There while the terminal is taken, unless input is a pipe or a file.
    raw_mode: Option<RawMode>,
    taken: bool,
}

impl Terminal {
    /// Takes the terminal over, without waiting for any answer from it.
    pub fn open(modes: Modes) -> io::Result<Self> {
        let (console, decoder) = (Console::open()?, Decoder::default());
        let mut terminal = Self { console, decoder, modes, raw_mode: None, taken: false };
        terminal.take()?;
        Ok(terminal)
    }

    /// The window's columns and rows, or 80 by 24 if it does not say.
    pub fn size(&self) -> (u16, u16) {
        self.console.size().unwrap_or((80, 24))
    }

    /// Notes the view that is shown, as [`Decoder::follow`] does.
    pub fn follow(&mut self, view: &View) {
        self.decoder.follow(view);
        #[cfg(windows)]
        if let Some(raw_mode) = &mut self.raw_mode {
            raw_mode.decoder.follow(view);
        }
    }

    /// Writes `bytes` unbuffered, or nothing once the terminal is the shell's again.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.taken { self.console.write(bytes) } else { Ok(()) }
    }

    /// Waits for one event. `None` may come before `timeout` has passed.
    pub fn wait(&mut self, mut timeout: Option<Duration>) -> io::Result<Option<TerminalEvent>> {
        #[cfg(windows)]
        if let Some(raw_mode) = self.raw_mode.as_mut().filter(|_| !self.console.is_closed()) {
            return Ok(raw_mode.wait(timeout));
        }
        if let Some(event) = self.next_event() {
            return Ok(Some(event));
        }
        if let Some(deadline) = self.decoder.deadline() {
            let left = deadline.saturating_duration_since(Instant::now());
            timeout = Some(timeout.map_or(left, |timeout| timeout.min(left)));
        }
        match self.read(timeout)? {
            None => self.decoder.expire(Instant::now()),
            Some(Event::Bytes(bytes)) => self.decoder.feed(&bytes, Instant::now()),
            Some(Event::Ended) => self.decoder.end(),
            Some(Event::Closed) => return Ok(Some(TerminalEvent::Input(Input::Closed))),
            Some(Event::Suspend) => return Ok(Some(TerminalEvent::Suspend)),
            Some(Event::Resized) => return Ok(Some(TerminalEvent::Redraw)),
            Some(Event::Resumed) => {
                // Others have had the terminal, and may have changed any mode.
                self.give_back()?;
                self.take()?;
                return Ok(Some(TerminalEvent::Redraw));
            }
        }
        Ok(self.next_event())
    }

    /// Gives the terminal back, stops the process, and takes it again when the process goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.give_back()?;
        self.console.suspend()?;
        // `kill` wakes the process in the background, where setting a mode would stop it again.
        if self.console.is_closed() { Ok(()) } else { self.take() }
    }

    fn read(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        #[cfg(unix)]
        if let Some(raw_mode) = &mut self.raw_mode {
            return raw_mode.wait(&mut self.console, timeout);
        }
        self.console.wait(timeout)
    }

    /// A Ctrl-Z in a pipe is a byte that nobody pressed.
    fn next_event(&mut self) -> Option<TerminalEvent> {
        let is_piped = self.raw_mode.is_none();
        std::iter::from_fn(|| self.decoder.next_event())
            .find(|event| !(is_piped && *event == TerminalEvent::Suspend))
    }

    fn take(&mut self) -> io::Result<()> {
        if io::stdin().is_terminal() {
            self.raw_mode = Some(RawMode::enter(self.modes)?);
        }
        self.taken = true;
        self.write(self.modes.screen().0.as_bytes())
    }

    fn give_back(&mut self) -> io::Result<()> {
        // The mode stays raw until this is dropped, so that no late reply is echoed.
        let _raw_mode = self.raw_mode.take();
        #[cfg(unix)]
        if let Some(raw_mode) = &_raw_mode {
            raw_mode.stop_reports(&mut self.console, &mut self.decoder);
        }
        let written = self.write(self.modes.screen().1.as_bytes());
        self.taken = false;
        written
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // This fails only when the terminal is gone, and then nobody is left to tell.
        let _ = self.give_back();
    }
}
