//! The plain ASCII frontend of tilereel: single keys, on any console or through a pipe.
//!
//! ```
//! let table = tilereel_raw::tilereel_frontend_raw();
//! assert_ne!(table.capabilities & tilereel_plugin::abi::REAL_TIME, 0);
//! ```

mod colours;
mod keys;
mod screen;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod terminal;

use std::collections::VecDeque;
use std::ffi::CStr;
use std::io::{self, IsTerminal};
use std::time::Duration;

use tilereel_console::{Deadline, Event};
use tilereel_plugin::{Error, Frontend, Input, Stroke, View};

use keys::{Decoder, Typed};
use screen::Screen;
use terminal::Terminal;

tilereel_plugin::export_frontend!(Raw, tilereel_frontend_raw);

struct Raw {
    terminal: Terminal,
    screen: Screen,
    view: View,
    decoder: Decoder,
    /// When an unfinished escape sequence is given up on.
    sequence_ends: Deadline,
    inputs: VecDeque<Input>,
    fits: bool,
    /// The host has been told to pause, and the process stops once it has.
    stopping: bool,
    /// The process was killed while stopped, so the window is the shell's.
    killed: bool,
}

/// What a wait on the terminal ended with.
enum Heard {
    Console(Event),
    #[cfg(windows)]
    Typed(Typed),
}

impl Frontend for Raw {
    const NAME: &CStr = c"raw";
    const DESCRIPTION: &CStr = c"Plain ASCII and single keys, on any console or through a pipe";
    const REAL_TIME: bool = true;

    fn open() -> Result<Self, Error> {
        let terminal = Terminal::open()?;
        let piped = !io::stdin().is_terminal();
        Ok(Self {
            screen: Screen::new(terminal.medium(), terminal.size()),
            terminal,
            view: View::default(),
            decoder: Decoder::default(),
            sequence_ends: Deadline::after(None),
            inputs: piped.then_some(Input::Piped).into_iter().collect(),
            fits: true,
            stopping: false,
            killed: false,
        })
    }

    fn present(&mut self, view: &View) -> Result<(), Error> {
        self.view.clone_from(view);
        if self.killed { Ok(()) } else { Ok(self.draw(false)?) }
    }

    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        let deadline = Deadline::after(timeout);
        while self.inputs.is_empty() {
            if std::mem::take(&mut self.stopping) {
                self.terminal.paint(&self.screen.leave())?;
                self.killed = !self.terminal.suspend()?;
                if !self.killed {
                    self.handle(Event::Resumed)?;
                }
                continue;
            }
            let wait = deadline.left().into_iter().chain(self.sequence_ends.left()).min();
            match self.terminal.wait(wait)? {
                Some(Heard::Console(event)) => self.handle(event)?,
                #[cfg(windows)]
                Some(Heard::Typed(typed)) => self.typed([typed])?,
                None if self.sequence_ends.passed() => self.give_up_on_sequence()?,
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
    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Bytes(bytes) => {
                let typed = self.decoder.feed(&bytes);
                self.sequence_ends = Deadline::after(self.decoder.patience());
                self.typed(typed)?;
            }
            Event::Ended => {
                self.give_up_on_sequence()?;
                self.inputs.push_back(Input::Ended);
            }
            Event::Closed => self.inputs.push_back(Input::Closed),
            Event::Resized => self.redraw()?,
            Event::Suspend => self.prepare_to_stop(),
            Event::Resumed => {
                self.terminal.take_keyboard()?;
                self.redraw()?;
            }
        }
        Ok(())
    }

    fn typed(&mut self, typed: impl IntoIterator<Item = Typed>) -> io::Result<()> {
        for typed in typed {
            match typed {
                Typed::Key(key) => self.inputs.push_back(Input::Key(key, Stroke::Press)),
                Typed::Interrupt => self.inputs.push_back(Input::Closed),
                Typed::Suspend if io::stdin().is_terminal() => self.prepare_to_stop(),
                Typed::Suspend => {}
                Typed::Redraw => self.redraw()?,
            }
        }
        Ok(())
    }

    fn give_up_on_sequence(&mut self) -> io::Result<()> {
        self.sequence_ends = Deadline::after(None);
        let typed = self.decoder.give_up();
        self.typed(typed)
    }

    fn prepare_to_stop(&mut self) {
        self.stopping = true;
        self.inputs.push_back(Input::FocusLost);
    }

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
        self.terminal.paint(&steps)
    }
}

impl Drop for Raw {
    fn drop(&mut self) {
        // There is nobody left to tell of an error.
        let _ = self.terminal.paint(&self.screen.leave());
    }
}
