//! A heading in large letters, each on a tile.

use ratatui_core::layout::Rect;
use tilereel_plugin::{Ink, View};

use crate::area::{Area, length};
use crate::font::Font;
use crate::painter::Painter;
use crate::palette::plain;

/// The steps whose colours the letters take in turn.
const STEPS: std::ops::RangeInclusive<u8> = 3..=10;
/// A face's width and height in pixels, the largest first. The last holds plain text.
const FACES: [(u16, u16); 4] = [(16, 20), (9, 11), (7, 9), (5, 6)];

/// The largest face with which `title` fits in `room`, with lip and gaps.
fn face(title: &str, room: Rect, has_pixels: bool) -> Option<(u16, u16)> {
    let letters = length(title.len());
    let faces = &FACES[if has_pixels { 0 } else { FACES.len() - 1 }..];
    faces.iter().copied().filter(|_| title.is_ascii()).find(|&(width, height)| {
        letters * (width + 1) + 7 <= room.width && height / 2 < room.height
    })
}

impl Painter<'_> {
    /// The lines that the banner takes, given at most `room`.
    pub(super) fn banner_height(&self, room: Rect, view: &View) -> u16 {
        let face = face(&view.title, room, self.palette.has_pixels());
        face.map_or(1, |(_, height)| height / 2 + 1)
    }

    pub(super) fn banner(&mut self, area: Rect, title: &str) {
        let Some((width, height)) = face(title, area, self.palette.has_pixels()) else {
            return self.write_centred(area, title, self.palette.accent.bold());
        };
        let across = (length(title.len()) * (width + 1)).saturating_sub(1);
        let mut strip = area.centred(across, area.height).pixels();
        for (letter, step) in title.chars().zip(STEPS.cycle()) {
            let face = Rect { height, ..strip.take_left(width) };
            strip.take_left(1);
            if letter != ' ' {
                self.letter(face, &letter.to_ascii_uppercase().to_string(), Ink::Step(step));
            }
        }
    }

    fn letter(&mut self, face: Rect, letter: &str, ink: Ink) {
        let swatch = self.palette.swatch(ink);
        if self.palette.has_colour() {
            self.slab(face, self.palette.has_pixels().into(), swatch);
        } else {
            self.outline(face.characters());
        }
        match Font::fitting(letter, face.inset(2, 2)) {
            Some(font) => font.draw(self, face, letter, swatch.text),
            None => {
                let line = face.characters().centred(face.width, 1);
                self.write_centred(line, letter, plain(swatch.text).bold());
            }
        }
    }
}
