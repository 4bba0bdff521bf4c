//! Keeps text from acting on the terminal, or hiding from the reader.

use unicode_width::UnicodeWidthChar;

/// `text` with `?` for each character that would steer a terminal, break the line or reorder the
/// text around it. If none of its characters can be seen, all but plain spaces become `?`.
///
/// ```
/// assert_eq!(tilereel_plugin::printable("Zoë\x1b[2J"), "Zoë?[2J");
/// assert_eq!(tilereel_plugin::printable("\u{200B}"), "?");
/// ```
pub fn printable(text: &str) -> String {
    if text.chars().all(is_invisible) {
        return text.replace(|character| character != ' ', "?");
    }
    text.replace(|character| !is_printable(character), "?")
}

pub(crate) fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_invisible(character: char) -> bool {
    // A Hangul filler and the empty Braille pattern take room, but leave it blank.
    character.is_whitespace()
        || !is_printable(character)
        || character.width() == Some(0)
        || matches!(character, '\u{115F}' | '\u{2800}')
}
