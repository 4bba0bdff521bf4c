//! Lines of text, in DejaVu Sans Bold.

use std::collections::BTreeMap;

use ab_glyph::{Font, FontRef, ScaleFont};

use crate::canvas::{Canvas, Rect};
use crate::palette::Rgb;

/// Text shrinks to fit, but not below this size.
const SMALLEST: i32 = 8;
/// Text under this size has one shade at its edges, which keeps crowded boards small.
const SMOOTH_FROM: i32 = 18;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// A size in pixels, a colour and an alignment.
#[derive(Clone, Copy)]
pub(crate) struct Style(pub(crate) i32, pub(crate) Rgb, pub(crate) Align);

struct Letter {
    /// In whole pixels, so that a letter looks the same everywhere, which compresses well.
    advance: i32,
    /// The pixels that it touches, from its origin on the baseline, and by what share.
    dots: Vec<(i32, i32, f32)>,
}

pub(crate) struct Pen {
    font: FontRef<'static>,
    letters: BTreeMap<(char, i32), Letter>,
}

impl Pen {
    pub(crate) fn new() -> Self {
        let font = FontRef::try_from_slice(dejavu::sans::bold()).expect("the font is sound");
        Self { font, letters: BTreeMap::new() }
    }

    pub(crate) fn width(&mut self, text: &str, size: i32) -> i32 {
        text.chars().map(|letter| self.letter(letter, size).advance).sum()
    }

    /// Writes `text` within the width of `room`, shrunk or cut short if it must be.
    pub(crate) fn write(&mut self, canvas: &mut Canvas, room: Rect, text: &str, style: Style) {
        let Style(largest, colour, align) = style;
        // No letter worth drawing is narrower than a pixel.
        let mut text: String = text.chars().take(room.width.max(0) as usize).collect();
        let fitting =
            (SMALLEST..=largest).rev().find(|&size| self.width(&text, size) <= room.width);
        let size = fitting.unwrap_or_else(|| {
            let mut spare = room.width - self.width("…", SMALLEST);
            text.retain(|letter| {
                spare -= self.letter(letter, SMALLEST).advance;
                spare >= 0
            });
            text.push('…');
            SMALLEST
        });

        let spare = room.width - self.width(&text, size);
        let mut x = match align {
            Align::Left => room.x,
            Align::Centre => room.x + spare / 2,
            Align::Right => room.x + spare,
        };
        let capital_height = (size * 5 + 4) / 8;
        let baseline = room.y + (room.height + capital_height) / 2;
        for letter in text.chars() {
            let letter = self.letter(letter, size);
            for &(across, down, share) in &letter.dots {
                canvas.blend(x + across, baseline + down, colour, share);
            }
            x += letter.advance;
        }
    }

    fn letter(&mut self, letter: char, size: i32) -> &Letter {
        self.letters.entry((letter, size)).or_insert_with(|| {
            let font = self.font.as_scaled(size as f32);
            let glyph = font.scaled_glyph(letter);
            let advance = font.h_advance(glyph.id).round() as i32;
            let mut dots = Vec::new();
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, share| {
                    let share =
                        if size < SMOOTH_FROM { (2.0 * share).round() / 2.0 } else { share };
                    dots.push((corner.x as i32 + x as i32, corner.y as i32 + y as i32, share));
                });
            }
            dots.retain(|&(_, _, share)| share > 0.1);
            Letter { advance, dots }
        })
    }
}
