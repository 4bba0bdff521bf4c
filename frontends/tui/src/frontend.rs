//! The frontend itself: it shows views, and runs their animations while it waits for input.

use std::time::{Duration, Instant};
use std::{io, mem};

use tilereel_console::{Deadline, TerminalEvent};
use tilereel_draw::{Animation, Screen};
use tilereel_plugin::{Error, Frontend, Input, View};

use crate::terminal::Terminal;

pub(crate) struct Tui {
    terminal: Terminal,
    screen: Screen,
    view: View,
    animation: Animation,
    /// The size and fit that the host knows of.
    reported: ((u16, u16), bool),
    /// Set for one poll after Ctrl-Z, in which the host can pause and save.
    stopping: bool,
}

impl Frontend for Tui {
    const NAME: &'static std::ffi::CStr = c"tui";
    const DESCRIPTION: &'static std::ffi::CStr = c"Full screen, in colour and animated";
    const REAL_TIME: bool = true;

    fn open() -> Result<Self, Error> {
        let terminal = Terminal::open()?;
        let size = terminal.size();
        Ok(Self {
            screen: Screen::new(size, terminal.capabilities()),
            terminal,
            view: View::default(),
            animation: Animation::default(),
            reported: (size, true),
            stopping: false,
        })
    }

    fn present(&mut self, view: &View) -> Result<(), Error> {
        let now = Instant::now();
        self.animation.follow(view, now);
        self.animation.advance(now);
        self.terminal.show(&mut self.screen, view, self.animation.frame())?;
        self.view.clone_from(view);
        Ok(())
    }

    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        if mem::take(&mut self.stopping) {
            self.terminal.suspend()?;
            self.redraw()?;
        }
        let deadline = Deadline::after(timeout);
        loop {
            let state @ ((columns, rows), fits) = (self.screen.size(), self.screen.fits());
            if mem::replace(&mut self.reported, state) != state {
                return Ok(Some(Input::Resize { columns, rows, fits }));
            }
            let next_frame = self.animation.next_frame_at();
            let until_frame = next_frame.map(|at| at.saturating_duration_since(Instant::now()));
            match self.terminal.wait(deadline.left().into_iter().chain(until_frame).min())? {
                Some(TerminalEvent::Input(Input::Ended)) => return Ok(Some(Input::Closed)),
                Some(TerminalEvent::Input(input)) => return Ok(Some(input)),
                Some(TerminalEvent::Redraw) => self.redraw()?,
                Some(TerminalEvent::Suspend) => {
                    self.stopping = true;
                    return Ok(Some(Input::FocusLost));
                }
                None => {
                    if next_frame.is_some_and(|at| at <= Instant::now()) {
                        self.draw()?;
                    }
                    if deadline.passed() {
                        return Ok(None);
                    }
                }
            }
        }
    }
}

impl Tui {
    fn draw(&mut self) -> io::Result<()> {
        self.animation.advance(Instant::now());
        self.terminal.show(&mut self.screen, &self.view, self.animation.frame())
    }

    fn redraw(&mut self) -> io::Result<()> {
        self.screen.forget(self.terminal.size());
        self.draw()
    }
}
