//! Measuring, cutting and wrapping text.

use std::borrow::Cow;

use ratatui_core::buffer::CellWidth;
use ratatui_core::style::Style;
use ratatui_core::text::Span;
use tilereel_plugin::printable;
use unicode_truncate::UnicodeTruncateStr;

use crate::area::length;

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// Without controls, or the joiners and modifiers that make a width depend on the terminal.
fn clean(text: &str) -> Cow<'_, str> {
    let varies = |character| matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
    if is_plain(text) { text.into() } else { printable(text).replace(varies, "").into() }
}

pub(crate) fn width(text: &str) -> u16 {
    if is_plain(text) {
        return length(text.len());
    }
    let span = Span::raw(clean(text));
    let letters = span.styled_graphemes(Style::new());
    length(letters.map(|letter| usize::from(letter.symbol.cell_width())).sum())
}

/// The width of the widest of `texts`.
pub(crate) fn widest<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> u16 {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

/// `text` as it is drawn in `room` columns: whole, or cut short with an ellipsis.
pub(crate) fn fitted(text: &str, room: u16) -> Cow<'_, str> {
    if width(text) <= room {
        return clean(text);
    }
    format!("{}…", clean(text).unicode_truncate(room.saturating_sub(1).into()).0).into()
}

/// As much of the end of `text` as fits in `room`.
pub(crate) fn tail(text: &str, room: u16) -> &str {
    text.unicode_truncate_start(room.into()).0
}

/// `text` in lines of at most `room` columns, broken at spaces where there are any.
pub(crate) fn wrap(text: &str, room: u16) -> Vec<Cow<'_, str>> {
    if text.is_empty() { Vec::new() } else { textwrap::wrap(text, usize::from(room)) }
}

/// `items` in lines of at most `room` columns, with `gap` between neighbours.
pub(crate) fn flow<T>(items: &[T], width: impl Fn(&T) -> u16, gap: u16, room: u16) -> Vec<&[T]> {
    let mut used = items.first().map_or(0, &width);
    let same_line = |_: &T, next: &T| {
        let fits = used + gap + width(next) <= room;
        used = width(next) + if fits { used + gap } else { 0 };
        fits
    };
    items.chunk_by(same_line).collect()
}
