//! The plain ASCII frontend of tilereel: single keys, on any console or through a pipe.
//!
//! ```
//! let table = tilereel_raw::tilereel_frontend_raw();
//! assert_ne!(table.capabilities & tilereel_plugin::abi::REAL_TIME, 0);
//! ```

mod colours;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod screen;

use std::collections::VecDeque;
use std::ffi::CStr;
use std::io::{self, IsTerminal};
use std::time::Duration;

use tilereel_console::{Deadline, Modes, Terminal, TerminalEvent};
use tilereel_plugin::{Error, Frontend, Input, View};

use platform::paint;
use screen::{Medium, Screen};

tilereel_plugin::export_frontend!(Raw, tilereel_frontend_raw);

struct Raw {
    terminal: Terminal,
    screen: Screen,
    view: View,
    inputs: VecDeque<Input>,
    fits: bool,
    /// The host has been told to pause, and the process stops once it has.
    stopping: bool,
}

impl Frontend for Raw {
    const NAME: &CStr = c"raw";
    const DESCRIPTION: &CStr = c"Plain ASCII and single keys, on any console or through a pipe";
    const REAL_TIME: bool = true;

    fn open() -> Result<Self, Error> {
        let medium = if io::stdout().is_terminal() { platform::medium() } else { Medium::Stream };
        let terminal = Terminal::open(match medium {
            Medium::Capable => Modes::inline(|name| std::env::var(name).ok()),
            Medium::Dumb | Medium::Stream => Modes::PLAIN,
        })?;
        let piped = !io::stdin().is_terminal();
        Ok(Self {
            screen: Screen::new(medium, terminal.size()),
            terminal,
            view: View::default(),
            inputs: piped.then_some(Input::Piped).into_iter().collect(),
            fits: true,
            stopping: false,
        })
    }

    fn present(&mut self, view: &View) -> Result<(), Error> {
        self.view.clone_from(view);
        self.terminal.follow(view);
        Ok(self.draw(false)?)
    }

    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        if std::mem::take(&mut self.stopping) {
            paint(&mut self.terminal, &self.screen.leave())?;
            self.terminal.suspend()?;
            self.redraw()?;
        }
        let deadline = Deadline::after(timeout);
        while self.inputs.is_empty() {
            match self.terminal.wait(deadline.left())? {
                Some(TerminalEvent::Input(input)) => return Ok(Some(input)),
                Some(TerminalEvent::Redraw) => self.redraw()?,
                Some(TerminalEvent::Suspend) => {
                    self.stopping = true;
                    return Ok(Some(Input::FocusLost));
                }
                None => {}
            }
            if deadline.passed() {
                break;
            }
        }
        Ok(self.inputs.pop_front())
    }
}

impl Raw {
    /// Draws without trusting the window's size or what is in it.
    fn redraw(&mut self) -> io::Result<()> {
        let size = self.terminal.size();
        let resized = size != self.screen.size();
        self.screen.reset(size);
        self.draw(resized)
    }

    fn draw(&mut self, resized: bool) -> io::Result<()> {
        let (steps, fits) = self.screen.show(&self.view);
        if resized || fits != self.fits {
            let (columns, rows) = self.screen.size();
            self.inputs.push_back(Input::Resize { columns, rows, fits });
        }
        self.fits = fits;
        paint(&mut self.terminal, &steps)
    }
}

impl Drop for Raw {
    fn drop(&mut self) {
        // There is nobody left to tell of an error.
        let _ = paint(&mut self.terminal, &self.screen.leave());
    }
}
