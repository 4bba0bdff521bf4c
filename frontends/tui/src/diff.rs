//! The few bytes that turn one frame into the next.
//!
//! A colour costs more to send than a jump of the cursor, so the changes go out colour by colour
//! rather than line by line.

use std::fmt::{Result, Write};

use crate::canvas::{Canvas, Glyph, Style};
use crate::colour::{Colour, Rgb};

/// Up to this many unchanged characters are cheaper to send again than to jump over.
const BRIDGE: usize = 4;
/// Up to this many spaces are no longer than the command that erases as many characters.
const SHORT_BLANK: usize = 4;
/// Frames longer than this may arrive in pieces, so the terminal is asked to show them whole.
const LONG_FRAME: usize = 2048;

/// Neighbouring glyphs that one style can draw.
struct Run<'a> {
    style: Style,
    /// Whether any ink will do.
    blank: bool,
    at: (usize, usize),
    glyphs: &'a [Glyph],
}

/// What the terminal is known to be set to.
#[derive(Debug, Default)]
pub(crate) struct Pen {
    style: Option<Style>,
    at: Option<(usize, usize)>,
}

impl Pen {
    /// The text that turns `old` into `new`. If they differ in size, all of `new` is drawn.
    pub(crate) fn update(&mut self, old: &Canvas, new: &Canvas) -> String {
        let mut old_rows = (old.area() == new.area()).then(|| old.rows());
        let mut runs = Vec::new();
        for (y, row) in new.rows().enumerate() {
            find_runs(old_rows.as_mut().and_then(Iterator::next), row, y, &mut runs);
        }
        // On each paper, blanks and bold text stay in line order: together they make up a tile.
        runs.sort_by_key(|run| {
            (run.style.paper, (!run.blank && !run.style.bold).then_some(run.style))
        });
        let mut out = String::new();
        let width = new.area().width as usize;
        runs.iter().try_for_each(|run| self.draw(run, width, &mut out)).expect("a string grows");
        if out.len() > LONG_FRAME { format!("\x1b[?2026h{out}\x1b[?2026l") } else { out }
    }

    fn draw(&mut self, run: &Run, width: usize, out: &mut String) -> Result {
        let style = match self.style {
            Some(now) if run.blank => Style { ink: now.ink, bold: now.bold, ..run.style },
            _ => run.style,
        };
        self.set_style(style, out)?;
        let (start, y) = run.at;
        // Some terminals without true colour erase to their own background, not to the paper.
        if run.blank && run.glyphs.len() > SHORT_BLANK && matches!(style.paper, Colour::True(_)) {
            self.move_to(start, y, out)?;
            self.at = Some(run.at);
            return write!(out, "\x1b[{}X", run.glyphs.len());
        }
        for (x, glyph) in (start..).zip(run.glyphs) {
            let Some(character) = glyph.character else { continue };
            self.move_to(x, y, out)?;
            out.push(character);
            out.extend(glyph.marks.iter().flatten());
            // Terminals disagree on the width of other characters, and on the last column.
            let sure = matches!(character, ' '..='\u{2ff}' | '\u{2500}'..='\u{259f}');
            self.at = (sure && glyph.marks[0].is_none() && x + 1 < width).then_some((x + 1, y));
        }
        Ok(())
    }

    fn move_to(&self, x: usize, y: usize, out: &mut String) -> Result {
        let Some((from_x, from_y)) = self.at else {
            return write!(out, "\x1b[{};{}H", y + 1, x + 1);
        };
        // In raw mode on Unix a line feed keeps its column.
        let feeds = if cfg!(unix) { 2 } else { 0 };
        if !(from_y..=from_y + feeds).contains(&y) {
            return write!(out, "\x1b[{};{}H", y + 1, x + 1);
        }
        out.extend(std::iter::repeat_n('\n', y - from_y));
        match x as isize - from_x as isize {
            0 => Ok(()),
            1 => out.write_str("\x1b[C"),
            -1 => out.write_char('\x08'),
            right @ 2.. => write!(out, "\x1b[{right}C"),
            left => write!(out, "\x1b[{}D", -left),
        }
    }

    fn set_style(&mut self, style: Style, out: &mut String) -> Result {
        let known = self.style.replace(style);
        if known == Some(style) {
            return Ok(());
        }
        out.push_str(if known.is_some() { "\x1b[" } else { "\x1b[0;" });
        let old = known.unwrap_or_default();
        for (was, is, on, off) in [
            (old.bold, style.bold, "1;", "22;"),
            (old.underlined, style.underlined, "4;", "24;"),
            (old.reversed, style.reversed, "7;", "27;"),
        ] {
            if was != is {
                out.push_str(if is { on } else { off });
            }
        }
        for (was, is, base) in [(old.ink, style.ink, 30), (old.paper, style.paper, 40)] {
            match is {
                _ if was == is => {}
                Colour::Unset => write!(out, "{};", base + 9)?,
                Colour::Indexed(index @ ..8) => write!(out, "{};", base + index)?,
                Colour::Indexed(index @ ..16) => write!(out, "{};", base + 52 + index)?,
                Colour::Indexed(index) => write!(out, "{};5;{index};", base + 8)?,
                Colour::True(Rgb([r, g, b])) => write!(out, "{};2;{r};{g};{b};", base + 8)?,
            }
        }
        out.pop();
        out.write_char('m')
    }
}

fn find_runs<'a>(old: Option<&[Glyph]>, new: &'a [Glyph], y: usize, runs: &mut Vec<Run<'a>>) {
    let changed = |x: usize| old.is_none_or(|old| old[x] != new[x]);
    let mut next = 0;
    while let Some(start) = (next..new.len()).find(|&x| changed(x)) {
        let (mut style, mut blank) = (new[start].style, new[start].is_blank());
        next = start + 1;
        for (x, glyph) in new.iter().enumerate().skip(next) {
            let plain = |style: Style| !style.reversed && !style.underlined;
            let fits = if blank || glyph.is_blank() {
                glyph.style.paper == style.paper && plain(style) && plain(glyph.style)
            } else {
                glyph.style == style
            };
            let cheap = x < next + BRIDGE && glyph.character.is_none_or(|c| c.is_ascii());
            if !fits || !(changed(x) || cheap) {
                break;
            }
            if blank && !glyph.is_blank() {
                (style, blank) = (glyph.style, false);
            }
            if changed(x) {
                next = x + 1;
            }
        }
        runs.push(Run { style, blank, at: (start, y), glyphs: &new[start..next] });
    }
}
