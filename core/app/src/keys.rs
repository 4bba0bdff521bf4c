//! The names of keys, on screen and in the settings file.

use tilereel_plugin::Key;

use crate::words::bare;

const NAMED: [(Key, &str); 15] = [
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Enter, "Enter"),
    (Key::Escape, "Esc"),
    (Key::Backspace, "Backspace"),
    (Key::Tab, "Tab"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Shift, "Shift"),
    (Key::Char(' '), "Space"),
];

pub(crate) fn name(key: Key) -> String {
    match (NAMED.iter().find(|(named, _)| *named == key), key) {
        (Some((_, name)), _) => (*name).to_owned(),
        (None, Key::Char(letter)) => letter.to_ascii_uppercase().to_string(),
        (None, other) => format!("{other:?}"),
    }
}

pub(crate) fn names(keys: &[Key]) -> Vec<String> {
    keys.iter().copied().map(name).collect()
}

pub(crate) fn parse(text: &str) -> Option<Key> {
    let mut letters = text.chars();
    if let (Some(letter), None) = (letters.next(), letters.next()) {
        return (!letter.is_control()).then(|| without_case(Key::Char(letter)));
    }
    let word = bare(text).replace("escape", "esc");
    NAMED.iter().find(|(_, name)| name.eq_ignore_ascii_case(&word)).map(|&(key, _)| key)
}

/// The key as it is bound, so that Shift and Caps Lock change nothing.
pub(crate) fn without_case(key: Key) -> Key {
    match key {
        Key::Char(letter) => Key::Char(letter.to_lowercase().next().unwrap_or(letter)),
        other => other,
    }
}
