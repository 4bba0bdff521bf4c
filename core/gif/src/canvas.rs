//! A picture in the palette's colours, with smooth edges. Whatever falls outside it is cut off.

use std::collections::BTreeMap;

use crate::palette::{self, FULL, Rgb};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Rect {
    pub(crate) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Smaller by `by` on every side.
    pub(crate) fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    /// A band of its full width, starting `down` from its top.
    pub(crate) fn band(self, down: i32, height: i32) -> Self {
        Self { y: self.y + down, height, ..self }
    }

    /// A rectangle of that size with the same middle.
    pub(crate) fn centred(self, width: i32, height: i32) -> Self {
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Self::new(x, y, width, height)
    }
}

pub(crate) struct Canvas {
    width: u16,
    height: u16,
    pixels: Vec<u8>,
    /// Remembers the palette's nearest colours.
    indices: BTreeMap<Rgb, u8>,
}

impl Canvas {
    pub(crate) fn new(width: u16, height: u16) -> Self {
        let pixels = vec![0; usize::from(width) * usize::from(height)];
        Self { width, height, pixels, indices: BTreeMap::new() }
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    pub(crate) fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn fill(&mut self, rect: Rect, colour: Rgb) {
        let index = self.index(colour);
        let [left, right] = [rect.x, rect.right()].map(|x| x.clamp(0, self.width.into()) as usize);
        let [top, bottom] = [rect.y, rect.bottom()].map(|y| y.max(0) as usize);
        for row in self.pixels.chunks_mut(self.width.into()).take(bottom).skip(top) {
            row[left..right.max(left)].fill(index);
        }
    }

    pub(crate) fn fill_rounded(&mut self, rect: Rect, radius: i32, colour: Rgb) {
        let radius = radius.min(rect.width / 2).min(rect.height / 2).max(0);
        self.fill(rect.band(radius, rect.height - 2 * radius), colour);
        let between_corners = Rect { x: rect.x + radius, width: rect.width - 2 * radius, ..rect };
        self.fill(between_corners.band(0, radius), colour);
        self.fill(between_corners.band(rect.height - radius, radius), colour);
        for (across, down) in (0..radius).flat_map(|x| (0..radius).map(move |y| (x, y))) {
            let from_centre = |step: i32| (radius - step) as f32 - 0.5;
            let inside = radius as f32 + 0.5 - from_centre(across).hypot(from_centre(down));
            for x in [rect.x + across, rect.right() - 1 - across] {
                for y in [rect.y + down, rect.bottom() - 1 - down] {
                    self.blend(x, y, colour, inside);
                }
            }
        }
    }

    /// Covers a `share` of one pixel, from 0 to 1.
    pub(crate) fn blend(&mut self, x: i32, y: i32, colour: Rgb, share: f32) {
        let cover = ((share * f32::from(FULL) + 0.5) as u8).min(FULL);
        if cover > 0 && (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y)
        {
            let at = y as usize * usize::from(self.width) + x as usize;
            let under = palette::colour(self.pixels[at]);
            self.pixels[at] = self.index(palette::mix(colour, under, cover));
        }
    }

    fn index(&mut self, colour: Rgb) -> u8 {
        *self.indices.entry(colour).or_insert_with(|| palette::nearest(colour))
    }
}
