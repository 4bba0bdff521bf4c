//! A terminal's cells as pixels, in DejaVu Sans Mono Bold.

use std::collections::BTreeMap;

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use tilereel_draw::{Buffer, Cell, Color, Modifier, Rgb};

/// An edge covers a pixel by so many steps. More would look no smoother, and compress worse.
const FULL: u8 = 3;

pub(crate) struct Picture {
    /// The pixels across.
    pub(crate) width: usize,
    /// Row by row, as indices into `colours`.
    pub(crate) pixels: Vec<u8>,
    /// In the order in which they were first used. The first is the margin's.
    pub(crate) colours: Vec<Rgb>,
    /// A cell is this many pixels across and twice that down, and the margin is as wide.
    unit: usize,
    font: FontRef<'static>,
    /// How far each character covers each pixel of its cell, from 0 to [`FULL`].
    masks: BTreeMap<char, Vec<u8>>,
}

impl Picture {
    pub(crate) fn new((columns, rows): (u16, u16), unit: u16) -> Self {
        let unit = usize::from(unit);
        let (width, height) = (usize::from(columns + 2) * unit, usize::from(2 * rows + 1) * unit);
        let font = FontRef::try_from_slice(dejavu::sans_mono::bold()).expect("the font is sound");
        let pixels = vec![0; width * height];
        Self { width, pixels, colours: Vec::new(), unit, font, masks: BTreeMap::new() }
    }

    /// Paints the lines in which `new` differs from `old`.
    pub(crate) fn update(&mut self, old: &Buffer, new: &Buffer) {
        if let Some(corner) = new.content.last() {
            self.index(colours(corner).1);
        }
        let columns = usize::from(new.area.width);
        for (y, line) in new.content.chunks(columns).enumerate() {
            if old.content.chunks(columns).nth(y) == Some(line) {
                continue;
            }
            let mut corner = (2 * y + 1) * self.unit * self.width + self.unit;
            for span in line.chunk_by(|one, next| colours(one).1 == colours(next).1) {
                self.span(corner, span);
                corner += span.len() * self.unit;
            }
        }
    }

    /// Paints cells that share a background, from the pixel at `corner`.
    fn span(&mut self, corner: usize, cells: &[Cell]) {
        let (unit, background) = (self.unit, colours(&cells[0]).1);
        let index = self.index(background);
        for row in self.pixels[corner..].chunks_mut(self.width).take(2 * unit) {
            row[..cells.len() * unit].fill(index);
        }
        let corner = corner + if is_number_left_of_middle(cells) { unit / 2 } else { 0 };
        for (x, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.symbol() != " ") {
            let shade =
                |cover| background.towards(colours(cell).0, (100 * cover) as u16 / u16::from(FULL));
            let shades: [u8; FULL as usize + 1] =
                std::array::from_fn(|cover| self.index(shade(cover)));
            let character = cell.symbol().chars().next().unwrap_or(' ');
            let mask =
                self.masks.entry(character).or_insert_with(|| mask(&self.font, character, unit));
            let rows = self.pixels[corner + x * unit..].chunks_mut(self.width);
            for (y, (row, covers)) in rows.zip(mask.chunks(unit)).enumerate() {
                let is_rule = y >= 2 * unit - 2 && cell.modifier.contains(Modifier::UNDERLINED);
                for (pixel, &cover) in row.iter_mut().zip(covers) {
                    *pixel = shades[usize::from(if is_rule { FULL } else { cover })];
                }
            }
        }
    }

    /// A GIF has room for 255 colours and transparency, which is more than any theme needs.
    fn index(&mut self, colour: Rgb) -> u8 {
        let known = self.colours.iter().position(|&known| known == colour);
        if known.is_none() && self.colours.len() < 255 {
            self.colours.push(colour);
        }
        known.unwrap_or(self.colours.len() - 1) as u8
    }
}

/// The colours of a cell's text and of its background.
fn colours(cell: &Cell) -> (Rgb, Rgb) {
    let of = |colour: Color, usual| Rgb::of(colour).unwrap_or(Rgb([usual; 3]));
    let (text, background) = (of(cell.fg, 255), of(cell.bg, 0));
    if cell.modifier.contains(Modifier::REVERSED) { (background, text) } else { (text, background) }
}

/// Whole cells cannot put two digits in the middle of a tile that is five wide, but pixels can.
fn is_number_left_of_middle(cells: &[Cell]) -> bool {
    let text: String = cells.iter().map(Cell::symbol).collect();
    let (left, right) = (text.len() - text.trim_start().len(), text.len() - text.trim_end().len());
    right == left + 1 && text.trim().bytes().all(|byte| byte.is_ascii_digit())
}

fn mask(font: &FontRef, character: char, unit: usize) -> Vec<u8> {
    let (width, height) = (unit, 2 * unit);
    let mut mask = vec![0; width * height];
    // A font's blocks stop short of the cell's edges, which would leave seams.
    if let '▁'..='█' = character {
        let eighths = character as usize - '▀' as usize;
        mask[(height - height * eighths / 8) * width..].fill(FULL);
        return mask;
    }
    let font = font.as_scaled(PxScale::from(height as f32));
    let mut glyph = font.scaled_glyph(character);
    glyph.position = point((width as f32 - font.h_advance(glyph.id)) / 2.0, font.ascent().round());
    if let Some(outline) = font.outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let (x, y) = (corner.x + x as f32, corner.y + y as f32);
            if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                let cover = (cover.min(1.0) * f32::from(FULL)).round();
                mask[y as usize * width + x as usize] = cover as u8;
            }
        });
    }
    mask
}
