//! What a page and its server say to each other, as JSON.

use serde::{Deserialize, Serialize};
use tilereel_plugin::{Input, Key, Stroke, View, printable};

/// What a page is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// There is nothing to show yet.
    #[default]
    Waiting,
    /// A screen.
    View(Box<View>),
    /// Last words. The page does not connect again.
    Closed(String),
    /// The page leaves for this path.
    Go(String),
    /// The page stays, under other paths from now on.
    Moved {
        /// Where a reload goes.
        page: String,
        /// Where it connects after a break.
        socket: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum FromPage {
    Press(String),
    Repeat(String),
    Release(String),
    Line(String),
    FocusLost,
}

/// The input that a page's message stands for. A page cannot say that it is a pipe, or a signal.
pub(crate) fn input(text: &str) -> Option<Input> {
    Some(match serde_json::from_str(text).ok()? {
        FromPage::Press(name) => Input::Key(key(&name)?, Stroke::Press),
        FromPage::Repeat(name) => Input::Key(key(&name)?, Stroke::Repeat),
        FromPage::Release(name) => Input::Key(key(&name)?, Stroke::Release),
        FromPage::Line(line) => Input::Line(printable(line.trim())),
        FromPage::FocusLost => Input::FocusLost,
    })
}

/// A character as typed, or a key by the name that a view's actions give it.
fn key(name: &str) -> Option<Key> {
    Some(match name {
        "Up" => Key::Up,
        "Down" => Key::Down,
        "Left" => Key::Left,
        "Right" => Key::Right,
        "Enter" => Key::Enter,
        "Esc" => Key::Escape,
        "Backspace" => Key::Backspace,
        "Tab" => Key::Tab,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Shift" => Key::Shift,
        "Space" => Key::Char(' '),
        _ => Key::Char(name.parse().ok().filter(|letter: &char| !letter.is_control())?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_lines_are_read() {
        assert_eq!(input(r#"{"press":"Esc"}"#), Some(Input::Key(Key::Escape, Stroke::Press)));
        assert_eq!(input(r#"{"repeat":"玩"}"#), Some(Input::Key(Key::Char('玩'), Stroke::Repeat)));
        assert_eq!(
            input(r#"{"release":"Space"}"#),
            Some(Input::Key(Key::Char(' '), Stroke::Release))
        );
        assert_eq!(input(r#"{"line":" a\u001b[2J "}"#), Some(Input::Line("a?[2J".into())));
        assert_eq!(input(r#""focus_lost""#), Some(Input::FocusLost));
    }

    #[test]
    fn anything_else_is_dropped() {
        let keys = [r#"{"press":"F1"}"#, r#"{"press":""}"#, r#"{"press":"\u001b"}"#];
        for text in ["", "{", "7", r#""piped""#, r#""closed""#].iter().chain(&keys) {
            assert_eq!(input(text), None, "{text}");
        }
    }
}
