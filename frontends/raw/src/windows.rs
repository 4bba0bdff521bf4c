//! The terminal on Windows: the console's own calls, which work with or without escape codes.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{Command, cursor};
use crossterm_winapi::{Console as Attributes, Handle, ScreenBuffer};
use tilereel_console::{Console, Event};
use tilereel_plugin::Key;

use crate::Heard;
use crate::colours::Colours;
use crate::keys::{self, Typed};
use crate::screen::{Medium, Step, USUAL_SIZE};

pub(crate) struct Terminal {
    console: Console,
    has_keyboard: bool,
}

impl Terminal {
    pub(crate) fn open() -> io::Result<Self> {
        let mut terminal = Self { console: Console::open()?, has_keyboard: false };
        terminal.take_keyboard()?;
        Ok(terminal)
    }

    /// Puts standard input in raw mode, if it is a console.
    pub(crate) fn take_keyboard(&mut self) -> io::Result<()> {
        if io::stdin().is_terminal() {
            terminal::enable_raw_mode()?;
            self.has_keyboard = true;
        }
        Ok(())
    }

    pub(crate) fn medium(&self) -> Medium {
        if io::stdout().is_terminal() { Medium::Capable } else { Medium::Stream }
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        size.unwrap_or(USUAL_SIZE)
    }

    pub(crate) fn wait(&mut self, timeout: Option<Duration>) -> io::Result<Option<Heard>> {
        if !self.has_keyboard {
            return Ok(self.console.wait(timeout)?.map(Heard::Console));
        }
        if self.console.is_closed() {
            return Ok(Some(Heard::Console(Event::Closed)));
        }
        let ready = timeout.map_or(Ok(true), event::poll);
        Ok(match ready.and_then(|ready| ready.then(event::read).transpose()) {
            Ok(Some(event::Event::Key(key))) if !key.is_release() => typed(key).map(Heard::Typed),
            Ok(Some(event::Event::Resize(..))) => Some(Heard::Console(Event::Resized)),
            Ok(_) => None,
            Err(_) => Some(Heard::Console(Event::Closed)),
        })
    }

    pub(crate) fn suspend(&mut self) -> io::Result<bool> {
        self.console.suspend().map(|()| true)
    }

    pub(crate) fn paint(&mut self, steps: &[Step]) -> io::Result<()> {
        steps.iter().try_for_each(|step| match step {
            Step::Text(text, None) => self.console.write(text.as_bytes()),
            Step::Text(text, Some(colours)) => {
                let usual = ScreenBuffer::current()?.info()?.attributes();
                let attributes = Attributes::from(Handle::current_out_handle()?);
                attributes.set_text_attribute(attribute(*colours))?;
                let written = self.console.write(text.as_bytes());
                attributes.set_text_attribute(usual).and(written)
            }
            Step::GoToRow(row) => {
                // The console counts rows from the top of its scrollback.
                let top = ScreenBuffer::current()?.info()?.terminal_window().top;
                // It refuses a row that a resize has just taken away; a redraw is then on its way.
                cursor::MoveTo(0, top.unsigned_abs() + row).execute_winapi().or(Ok(()))
            }
            Step::ClearRestOfRow => Clear(ClearType::UntilNewLine).execute_winapi(),
            Step::ShowCursor(true) => cursor::Show.execute_winapi(),
            Step::ShowCursor(false) => cursor::Hide.execute_winapi(),
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.has_keyboard {
            let _ = terminal::disable_raw_mode();
        }
    }
}

fn typed(key: KeyEvent) -> Option<Typed> {
    // AltGr arrives as Ctrl with Alt, and types a character.
    let control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
    Some(Typed::Key(match key.code {
        KeyCode::Char('c' | 'C') if control => return Some(Typed::Interrupt),
        KeyCode::Char('l' | 'L') if control => return Some(Typed::Redraw),
        KeyCode::Char(_) if control => return None,
        KeyCode::Char(character) => return keys::character(character),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab => Key::Tab,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    }))
}

/// The console's bits are ANSI's with red and blue swapped.
fn attribute(colours: Colours) -> u16 {
    let bits = |colour: u8| u16::from(colour & 0b1010 | (colour & 1) << 2 | (colour >> 2) & 1);
    bits(colours.background) << 4 | bits(colours.text)
}
