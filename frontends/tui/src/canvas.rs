//! A screen in memory. Whatever is drawn off its edge is dropped.

use crate::colour::Colour;
use crate::rect::Rect;
use crate::text;

const LOWER_HALF: char = '▄';

/// How characters are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Style {
    /// The background. If unset, the one that is already there stays.
    pub(crate) paper: Colour,
    pub(crate) reversed: bool,
    pub(crate) underlined: bool,
    pub(crate) ink: Colour,
    pub(crate) bold: bool,
}

impl Style {
    pub(crate) fn new(ink: Colour) -> Self {
        Self { ink, ..Self::default() }
    }

    pub(crate) fn on(self, paper: Colour) -> Self {
        Self { paper, ..self }
    }

    pub(crate) fn bold(self) -> Self {
        // Many terminals brighten the first eight colours when bold, which spoils the contrast.
        Self { bold: !matches!(self.ink, Colour::Indexed(..8)), ..self }
    }

    pub(crate) fn reversed(self) -> Self {
        Self { reversed: true, ..self }
    }
}

/// One place on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    /// `None` in the right half of a wide character.
    pub(crate) character: Option<char>,
    /// Accents and the like, which combine with it.
    pub(crate) marks: [Option<char>; 2],
    pub(crate) style: Style,
}

impl Glyph {
    fn new(character: char, style: Style) -> Self {
        let glyph = Self { character: Some(character), marks: [None; 2], style };
        // Blanks that look alike must compare alike.
        if glyph.is_blank() { Self::blank(style.paper) } else { glyph }
    }

    fn blank(paper: Colour) -> Self {
        Self { character: Some(' '), marks: [None; 2], style: Style::default().on(paper) }
    }

    /// Whether only its background shows.
    pub(crate) fn is_blank(&self) -> bool {
        self.character == Some(' ') && !self.style.reversed && !self.style.underlined
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    width: i32,
    height: i32,
    ascii: bool,
    glyphs: Vec<Glyph>,
}

impl Canvas {
    /// Starts a new frame in the same memory.
    pub(crate) fn reset(&mut self, (columns, rows): (u16, u16), paper: Colour, ascii: bool) {
        (self.width, self.height, self.ascii) = (columns.into(), rows.into(), ascii);
        self.glyphs.clear();
        self.glyphs.resize(usize::from(columns) * usize::from(rows), Glyph::blank(paper));
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Glyph]> {
        self.glyphs.chunks(self.width.max(1) as usize)
    }

    /// Draws one narrow character.
    pub(crate) fn put(&mut self, x: i32, y: i32, character: char, style: Style) {
        let Some(index) = self.index(x, y) else { return };
        let character = if self.ascii { text::ascii(character) } else { character };
        let under = self.glyphs[index].style.paper;
        let style = if style.paper == Colour::Unset { style.on(under) } else { style };
        self.replace(index, Glyph::new(character, style));
    }

    pub(crate) fn fill(&mut self, area: Rect, character: char, style: Style) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.put(x, y, character, style);
            }
        }
    }

    /// Colours an area given in pixels.
    pub(crate) fn paint(&mut self, pixels: Rect, colour: Colour) {
        for y in pixels.y..pixels.bottom() {
            for x in pixels.x..pixels.right() {
                let Some(index) = self.index(x, y.div_euclid(2)) else { continue };
                let Glyph { character, style, .. } = self.glyphs[index];
                let lower = if character == Some(LOWER_HALF) { style.ink } else { style.paper };
                let (upper, lower) =
                    if y % 2 == 0 { (colour, lower) } else { (style.paper, colour) };
                let character = if upper == lower { ' ' } else { LOWER_HALF };
                self.replace(index, Glyph::new(character, Style::new(lower).on(upper)));
            }
        }
    }

    /// Writes `text` from the left of `line`, cut short if need be, and returns the rest of `line`.
    pub(crate) fn write(&mut self, mut line: Rect, text: &str, style: Style) -> Rect {
        if line.height == 0 {
            return line;
        }
        let cut = text::width(text) > line.width;
        let mut last = None;
        for character in text.chars() {
            match text::columns(character) {
                None => {}
                Some(0) => self.combine(last, character),
                Some(columns) if columns + i32::from(cut) > line.width => break,
                Some(columns) => {
                    let place = line.take_left(columns);
                    last = self.index(place.x, place.y);
                    if columns == 1 {
                        self.put(place.x, place.y, character, style);
                    } else {
                        self.put_wide(place.x, place.y, character, style);
                    }
                }
            }
        }
        if cut {
            self.fill(line.take_left(1).line(0), '…', style);
        }
        line
    }

    pub(crate) fn write_centred(&mut self, line: Rect, text: &str, style: Style) {
        self.write(line.centred(text::width(text).min(line.width), line.height), text, style);
    }

    /// Writes `text` at the right of `line`, and returns the rest of `line`.
    pub(crate) fn write_right(&mut self, mut line: Rect, text: &str, style: Style) -> Rect {
        self.write(line.take_right(text::width(text)), text, style);
        line
    }

    fn put_wide(&mut self, x: i32, y: i32, character: char, style: Style) {
        if let (Some(left), Some(right)) = (self.index(x, y), self.index(x + 1, y)) {
            self.put(x + 1, y, ' ', style);
            self.put(x, y, character, style);
            self.glyphs[right] = Glyph { character: None, ..self.glyphs[left] };
        }
    }

    fn combine(&mut self, index: Option<usize>, mark: char) {
        let Some(glyph) = index.map(|index| &mut self.glyphs[index]) else { return };
        if let Some(free) = glyph.marks.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(mark);
        }
    }

    /// Never leaves half of a wide character behind.
    fn replace(&mut self, index: usize, glyph: Glyph) {
        let old = std::mem::replace(&mut self.glyphs[index], glyph);
        if old.character.is_none() {
            self.glyphs[index - 1] = Glyph::blank(old.style.paper);
        } else if self.glyphs.get(index + 1).is_some_and(|next| next.character.is_none()) {
            self.glyphs[index + 1] = Glyph::blank(old.style.paper);
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| y as usize * self.width as usize + x as usize)
    }
}
