//! Keys and signals, from bytes on Unix and from the console's events on Windows.

#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use tilereel_plugin::{Input, Key};

#[cfg(all(unix, test))]
pub(crate) use decoder::Decoder;
#[cfg(unix)]
pub(crate) use unix::{Reader, START_REPORTS, STOP_REPORTS, size};
#[cfg(windows)]
pub(crate) use windows::{Reader, START_REPORTS, STOP_REPORTS, size};

/// Something for the host, or for the frontend itself.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
pub(crate) enum Event {
    Input(Input),
    Resized,
    Suspend,
    Resumed,
}

/// `key` as it is without Shift or Caps Lock, as far as letter case tells.
fn lower_case(key: Key) -> Key {
    match key {
        Key::Char(character) => Key::Char(character.to_lowercase().next().unwrap_or(character)),
        other => other,
    }
}

/// The [`Key`] for a key code, if it has one. terminput and crossterm name theirs alike.
macro_rules! key_of {
    ($code:expr) => {
        match $code {
            KeyCode::Char(character) if !character.is_control() => Some(Key::Char(character)),
            KeyCode::Up => Some(Key::Up),
            KeyCode::Down => Some(Key::Down),
            KeyCode::Left => Some(Key::Left),
            KeyCode::Right => Some(Key::Right),
            KeyCode::Enter => Some(Key::Enter),
            KeyCode::Esc => Some(Key::Escape),
            KeyCode::Backspace => Some(Key::Backspace),
            KeyCode::Tab => Some(Key::Tab),
            KeyCode::Delete => Some(Key::Delete),
            KeyCode::Home => Some(Key::Home),
            KeyCode::End => Some(Key::End),
            KeyCode::PageUp => Some(Key::PageUp),
            KeyCode::PageDown => Some(Key::PageDown),
            _ => None,
        }
    };
}
use key_of;
