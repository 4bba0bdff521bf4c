//! Drawing on Unix, with ANSI escape codes.

use std::io::{self, Write};

use termion::{clear, cursor, style};
use tilereel_console::Terminal;

use crate::colours::Colours;
use crate::screen::{Medium, Step};

/// What the terminal can do.
pub(crate) fn medium() -> Medium {
    match std::env::var("TERM").unwrap_or_default().as_str() {
        "" | "dumb" | "unknown" => Medium::Dumb,
        _ => Medium::Capable,
    }
}

/// In one write, so that a frame is never seen half drawn.
pub(crate) fn paint(terminal: &mut Terminal, steps: &[Step]) -> io::Result<()> {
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
    terminal.write(&bytes)
}

/// termion writes every colour in the 256-colour form, which older terminals lack.
fn code(colours: Colours) -> String {
    let number = |colour: u8| if colour < 8 { 30 + colour } else { 90 + colour - 8 };
    format!("\x1b[{};{}m", number(colours.text), number(colours.background) + 10)
}
