//! Keeps text from acting on the terminal.

/// `text` with `?` for each character that would steer a terminal, break the line or reorder the
/// text around it.
///
/// ```
/// assert_eq!(tilereel_plugin::printable("Zoë\x1b[2J"), "Zoë?[2J");
/// ```
pub fn printable(text: &str) -> String {
    text.replace(|character| !is_printable(character), "?")
}

pub(crate) fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
