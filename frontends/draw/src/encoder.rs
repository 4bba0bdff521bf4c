//! The few bytes that send the cells which ratatui finds to have changed.
//!
//! A colour costs more to send than a jump of the cursor, so the changes go out colour by colour.
//! ratatui's backends go line by line, which takes twice the bytes: 8,300 against 3,900 for an
//! animated move in 2048, and 2,100 against 1,200 for the largest hard drop of sixteen.

use std::fmt::{Result, Write};

use ratatui_core::buffer::{Buffer, Cell, CellWidth};
use ratatui_core::style::{Color, Modifier};

use crate::colour::Rgb;
use crate::painter::SEEN_ON_SPACE;

/// Fewer unchanged characters than this are cheaper to send again than to jump over.
const BRIDGE: u16 = 4;
/// Up to this many spaces are no longer than the command that erases as many characters.
const SHORT_BLANK: u16 = 4;
/// Frames longer than this may arrive in pieces, so the terminal is asked to show them whole.
const LONG_FRAME: usize = 2048;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Attributes {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

/// Neighbouring cells that one set of attributes can draw.
#[derive(Clone, Copy)]
struct Run {
    attributes: Attributes,
    /// Whether only its background shows.
    blank: bool,
    y: u16,
    start: u16,
    end: u16,
}

impl Run {
    fn new(x: u16, y: u16, cell: &Cell) -> Self {
        let attributes = Attributes { fg: cell.fg, bg: cell.bg, modifier: cell.modifier };
        let blank = cell.symbol() == " " && cell.modifier.is_empty();
        Self { attributes, blank, y, start: x, end: x + cell.cell_width() }
    }

    /// One run for this, `next` and the unchanged cells between them, if that is cheap.
    fn join(self, next: Self, buffer: &Buffer) -> Option<Self> {
        if self.y != next.y || next.start >= self.end + BRIDGE {
            return None;
        }
        let mut run = self;
        for x in self.end..next.start {
            let cell = buffer.cell((x, self.y)).filter(|cell| cell.symbol().is_ascii())?;
            run = run.append(Self::new(x, self.y, cell))?;
        }
        run.append(next)
    }

    fn append(self, next: Self) -> Option<Self> {
        let (one, other) = (self.attributes, next.attributes);
        let matches = if self.blank || next.blank {
            one.bg == other.bg && !(one.modifier | other.modifier).intersects(SEEN_ON_SPACE)
        } else {
            one == other
        };
        matches.then_some(Self {
            start: self.start,
            end: next.end,
            ..if self.blank { next } else { self }
        })
    }
}

/// What the terminal is known to be set to.
#[derive(Debug, Default)]
pub(crate) struct Encoder {
    attributes: Option<Attributes>,
    cursor: Option<(u16, u16)>,
}

impl Encoder {
    /// The text that turns `old` into `new`. If `old` has no cells, all of `new` is sent.
    pub(crate) fn encode(&mut self, old: &Buffer, new: &Buffer) -> String {
        let mut runs = Vec::<Run>::new();
        let unknown = new.area.positions().zip(&new.content[old.content.len()..]);
        for (x, y, cell) in old.diff_iter(new).chain(unknown.map(|(at, cell)| (at.x, at.y, cell))) {
            let next = Run::new(x, y, cell);
            match runs.last_mut() {
                // It is the right half of a wide character.
                Some(last) if last.y == y && x < last.end => {}
                Some(last) if let Some(joined) = last.join(next, new) => *last = joined,
                _ => runs.push(next),
            }
        }
        // On each background, blanks and bold text stay in line order: together they make a tile.
        runs.sort_by_cached_key(|run| {
            let Attributes { fg, bg, modifier } = run.attributes;
            let is_apart = !run.blank && !modifier.contains(Modifier::BOLD);
            (Rgb::of(bg), is_apart.then(|| (modifier.bits(), Rgb::of(fg))))
        });
        let mut out = String::new();
        runs.iter().try_for_each(|run| self.send(run, new, &mut out)).expect("a string grows");
        if out.len() > LONG_FRAME { format!("\x1b[?2026h{out}\x1b[?2026l") } else { out }
    }

    fn send(&mut self, run: &Run, buffer: &Buffer, out: &mut String) -> Result {
        let Run { attributes, blank, y, start, end } = *run;
        let attributes = match self.attributes {
            Some(now) if blank => {
                Attributes { fg: now.fg, modifier: now.modifier - SEEN_ON_SPACE, ..attributes }
            }
            _ => attributes,
        };
        self.set(attributes, out)?;
        // Some terminals without true colour erase to their own background, not to the one set.
        if blank && end - start > SHORT_BLANK && matches!(attributes.bg, Color::Rgb(..)) {
            self.move_to(start, y, out)?;
            self.cursor = Some((start, y));
            return write!(out, "\x1b[{}X", end - start);
        }
        let mut x = start;
        while x < end {
            let symbol = buffer[(x, y)].symbol();
            self.move_to(x, y, out)?;
            out.push_str(symbol);
            // Terminals disagree on the width of other characters, and on the last column.
            let is_narrow = symbol.chars().all(|c| matches!(c, ' '..='\u{2ff}' | '─'..='▟'));
            x += if is_narrow { 1 } else { symbol.cell_width().max(1) };
            self.cursor = (is_narrow && x < buffer.area.width).then_some((x, y));
        }
        Ok(())
    }

    fn move_to(&self, x: u16, y: u16, out: &mut String) -> Result {
        // In raw mode on Unix a line feed keeps its column.
        let feeds = if cfg!(unix) { 2 } else { 0 };
        let near = self.cursor.filter(|&(_, from_y)| (from_y..=from_y + feeds).contains(&y));
        let Some((from_x, from_y)) = near else {
            return write!(out, "\x1b[{};{}H", y + 1, x + 1);
        };
        out.extend((from_y..y).map(|_| '\n'));
        match i32::from(x) - i32::from(from_x) {
            0 => Ok(()),
            1 => out.write_str("\x1b[C"),
            -1 => out.write_char('\x08'),
            right @ 2.. => write!(out, "\x1b[{right}C"),
            left => write!(out, "\x1b[{}D", -left),
        }
    }

    fn set(&mut self, new: Attributes, out: &mut String) -> Result {
        let known = self.attributes.replace(new);
        if known == Some(new) {
            return Ok(());
        }
        // A VT100 can end a modifier only by ending all, which without colours is also shortest.
        let is_colourless = (new.fg, new.bg) == (Color::Reset, Color::Reset);
        let known = known.filter(|old| !is_colourless || new.modifier.contains(old.modifier));
        out.push_str(if known.is_some() { "\x1b[" } else { "\x1b[0;" });
        let old = known.unwrap_or_default();
        for (modifier, on, off) in [
            (Modifier::BOLD, "1;", "22;"),
            (Modifier::UNDERLINED, "4;", "24;"),
            (Modifier::REVERSED, "7;", "27;"),
        ] {
            if (old.modifier ^ new.modifier).contains(modifier) {
                out.push_str(if new.modifier.contains(modifier) { on } else { off });
            }
        }
        for (was, is, base) in [(old.fg, new.fg, 30), (old.bg, new.bg, 40)] {
            match is {
                _ if was == is => {}
                Color::Indexed(index @ ..8) => write!(out, "{};", base + index)?,
                Color::Indexed(index @ ..16) => write!(out, "{};", base + 52 + index)?,
                Color::Indexed(index) => write!(out, "{};5;{index};", base + 8)?,
                Color::Rgb(r, g, b) => write!(out, "{};2;{r};{g};{b};", base + 8)?,
                _ => write!(out, "{};", base + 9)?,
            }
        }
        out.pop();
        out.write_char('m')
    }
}
