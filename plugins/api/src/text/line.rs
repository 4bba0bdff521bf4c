//! Lines of text whose width is known, and the ways to put them together.

use unicode_width::UnicodeWidthStr;

use crate::{Ink, printable};

/// Where paragraphs wrap and charts end, however wide the window is.
pub(super) const PAGE_WIDTH: usize = 79;

/// One line of the plain layout. It holds no control character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    spans: Vec<(String, Option<Ink>)>,
    width: usize,
}

impl Line {
    /// Its pieces from the left, each with its ink if it is a solid cell of a grid.
    pub fn spans(&self) -> impl Iterator<Item = (&str, Option<Ink>)> {
        self.spans.iter().map(|(text, ink)| (text.as_str(), *ink))
    }

    pub(super) fn new(text: &str) -> Self {
        Self::default().then(text)
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn then(self, text: &str) -> Self {
        self.then_inked(text, None)
    }

    pub(super) fn then_inked(mut self, text: &str, ink: Option<Ink>) -> Self {
        let text = printable(text);
        self.width += text.width();
        match self.spans.last_mut() {
            Some((last, last_ink)) if *last_ink == ink => last.push_str(&text),
            _ => self.spans.push((text, ink)),
        }
        self
    }

    pub(super) fn followed_by(self, other: &Self) -> Self {
        other.spans().fold(self, |line, (text, ink)| line.then_inked(text, ink))
    }

    pub(super) fn padded(self, width: usize) -> Self {
        let gap = " ".repeat(width.saturating_sub(self.width));
        self.then(&gap)
    }

    pub(super) fn trimmed(mut self) -> Self {
        if let Some((last, None)) = self.spans.last_mut() {
            let kept = last.trim_end_matches(' ').len();
            self.width = self.width.saturating_sub(last.len() - kept);
            last.truncate(kept);
        }
        self
    }
}

/// Lines, from the top.
pub(super) type Block = Vec<Line>;

pub(super) fn width(text: &str) -> usize {
    printable(text).width()
}

pub(super) fn widest(block: &[Line]) -> usize {
    block.iter().map(Line::width).max().unwrap_or(0)
}

pub(super) fn pad_right(text: &str, to: usize) -> String {
    text.to_owned() + &" ".repeat(to.saturating_sub(width(text)))
}

pub(super) fn pad_left(text: &str, to: usize) -> String {
    " ".repeat(to.saturating_sub(width(text))) + text
}

/// `text`, or as much of it as fits `most` columns with a `~` for the rest.
pub(super) fn shorten(text: &str, most: usize) -> String {
    let text = printable(text);
    if text.width() <= most {
        return text;
    }
    let ends = text.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| width(&text[..end]) < most).last().unwrap_or(0);
    format!("{}~", &text[..end])
}

/// `pieces` in as few lines as hold them, with `gap` between neighbours.
pub(super) fn flow(
    pieces: impl IntoIterator<Item = impl AsRef<str>>,
    gap: &str,
    columns: usize,
) -> Block {
    let mut block = Block::new();
    for piece in pieces {
        let piece = piece.as_ref();
        let room = block.pop_if(|line| line.width + gap.len() + width(piece) <= columns);
        block.push(room.map_or_else(Line::default, |line| line.then(gap)).then(piece));
    }
    block
}

/// A paragraph in lines of at most `columns`. A longer word, such as a path, is broken.
pub(super) fn wrap(text: &str, columns: usize) -> Block {
    textwrap::wrap(&printable(text), columns.max(2))
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| Line::new(line))
        .collect()
}

/// The blocks that are not empty, from the top, with a blank line between neighbours if `airy`.
pub(super) fn stack(blocks: impl IntoIterator<Item = Block>, airy: bool) -> Block {
    let mut all = Block::new();
    for block in blocks.into_iter().filter(|block| !block.is_empty()) {
        if airy && !all.is_empty() {
            all.push(Line::default());
        }
        all.extend(block);
    }
    all
}

/// The blocks that are not empty, from the left, with their tops level.
pub(super) fn beside(blocks: impl IntoIterator<Item = Block>) -> Block {
    let mut all = Block::new();
    for block in blocks {
        let indent = if all.is_empty() { 0 } else { widest(&all) + 3 };
        all.resize(all.len().max(block.len()), Line::default());
        for (left, right) in all.iter_mut().zip(block) {
            *left = std::mem::take(left).padded(indent).followed_by(&right);
        }
    }
    all
}
