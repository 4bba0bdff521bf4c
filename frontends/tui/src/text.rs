//! Measuring and wrapping text.

use unicode_width::UnicodeWidthChar;

/// The columns that `character` takes, or `None` if it must not be sent: controls, and the
/// joiners, selectors and direction marks that make a line's shape depend on the terminal.
pub(crate) fn columns(character: char) -> Option<i32> {
    match character {
        ' '..='~' => Some(1),
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => None,
        '\u{fe00}'..='\u{fe0f}' => None,
        _ => character.width().map(|width| width.min(2) as i32),
    }
}

pub(crate) fn width(text: &str) -> i32 {
    text.chars().filter_map(columns).sum()
}

/// The width of the widest of `texts`.
pub(crate) fn widest<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> i32 {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// As much of the end of `text` as fits in `room`.
pub(crate) fn tail(text: &str, room: i32) -> &str {
    let mut used = 0;
    let fitting = text.char_indices().rev().take_while(|&(_, character)| {
        used += columns(character).unwrap_or(0);
        used <= room
    });
    fitting.last().map_or("", |(start, _)| &text[start..])
}

/// `text` in lines of at most `room` columns, broken at spaces where there are any.
pub(crate) fn wrap(text: &str, room: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(index, character)| {
            used += columns(character).unwrap_or(0);
            used > room && index > 0
        });
        let end = match overflow {
            None => rest.len(),
            Some((index, ' ')) => index,
            Some((index, _)) => rest[..index].rfind(' ').filter(|&at| at > 0).unwrap_or(index),
        };
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    lines
}

/// `items` in lines of at most `room` columns, with `gap` between neighbours.
pub(crate) fn flow<T>(items: &[T], width: impl Fn(&T) -> i32, gap: i32, room: i32) -> Vec<&[T]> {
    let mut used = items.first().map_or(0, &width);
    let same_line = |_: &T, next: &T| {
        let fits = used + gap + width(next) <= room;
        used = width(next) + if fits { used + gap } else { 0 };
        fits
    };
    items.chunk_by(same_line).collect()
}

/// What stands for a line, block or sign where only ASCII is wanted. Letters stay as they are.
pub(crate) fn ascii(character: char) -> char {
    match character {
        '─' | '–' | '—' | '−' => '-',
        '━' => '=',
        '│' | '┃' | '▐' | '▌' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '▁'..='▃' => '_',
        '░' => ':',
        '▒' => '%',
        '\u{2580}'..='\u{259f}' => '#',
        '·' => '.',
        '…' => '~',
        '×' => 'x',
        '•' | '●' | '◆' | '★' => '*',
        '←' | '‹' | '◀' => '<',
        '→' | '›' | '▶' | '▸' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↖' | '↘' => '\\',
        '↗' | '↙' => '/',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    }
}
