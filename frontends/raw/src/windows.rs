//! Drawing on Windows, with the console's own calls, which need no escape codes.

use std::io;

use crossterm::terminal::{Clear, ClearType};
use crossterm::{Command, cursor};
use crossterm_winapi::{Console as Attributes, Handle, ScreenBuffer};
use tilereel_console::Terminal;

use crate::colours::Colours;
use crate::screen::{Medium, Step};

/// Every console has a cursor to move.
pub(crate) fn medium() -> Medium {
    Medium::Capable
}

pub(crate) fn paint(terminal: &mut Terminal, steps: &[Step]) -> io::Result<()> {
    steps.iter().try_for_each(|step| match step {
        Step::Text(text, None) => terminal.write(text.as_bytes()),
        Step::Text(text, Some(colours)) => {
            let usual = ScreenBuffer::current()?.info()?.attributes();
            let attributes = Attributes::from(Handle::current_out_handle()?);
            attributes.set_text_attribute(attribute(*colours))?;
            let written = terminal.write(text.as_bytes());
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

/// The console's bits are ANSI's with red and blue swapped.
fn attribute(colours: Colours) -> u16 {
    let bits = |colour: u8| u16::from(colour & 0b1010 | (colour & 1) << 2 | (colour >> 2) & 1);
    bits(colours.background) << 4 | bits(colours.text)
}
