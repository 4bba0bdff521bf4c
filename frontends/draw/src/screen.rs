//! What a terminal shows, and the bytes that make it show a view.

use std::io::{self, Write};

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;
use tilereel_plugin::View;

use crate::capabilities::Capabilities;
use crate::draw::draw;
use crate::encoder::Encoder;
use crate::painter::Painter;
use crate::palette::Palette;

/// The part of a larger window that is drawn on.
const LARGEST: (u16, u16) = (1000, 500);

/// One terminal's screen. The terminal must be in raw mode, and not wrap at its last column.
///
/// It takes the place of ratatui's `Terminal`, which erases the whole screen on a resize.
pub struct Screen {
    capabilities: Capabilities,
    size: (u16, u16),
    fits: bool,
    palette: Option<Palette>,
    encoder: Encoder,
    shown: Buffer,
    before: Buffer,
}

impl Screen {
    /// A screen of so many columns and rows, of whose contents nothing is known.
    pub fn new(size: (u16, u16), capabilities: Capabilities) -> Self {
        let area = Rect::new(0, 0, size.0.min(LARGEST.0), size.1.min(LARGEST.1));
        let unknown = Buffer { area, content: Vec::new() };
        let (encoder, shown, before) = (Encoder::default(), unknown.clone(), unknown);
        Self { capabilities, size, fits: true, palette: None, encoder, shown, before }
    }

    /// Has the next frame drawn whole, at `size`.
    pub fn forget(&mut self, size: (u16, u16)) {
        *self = Self { fits: self.fits, ..Self::new(size, self.capabilities) };
    }

    /// Its columns and rows.
    pub fn size(&self) -> (u16, u16) {
        self.size
    }

    /// Whether the last view fitted. If not, the screen says that it is too small.
    pub fn fits(&self) -> bool {
        self.fits
    }

    /// Shows `view`, at the given frame of its motion or else at rest, with at most one write.
    pub fn show(
        &mut self,
        view: &View,
        frame: Option<u32>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.draw(view, frame);
        out.write_all(self.encoder.encode(&self.before, &self.shown).as_bytes())
    }

    /// Frees the half of its memory that is needed only while a frame is made.
    pub fn shrink(&mut self) {
        self.before.content = Vec::new();
    }

    /// For what takes no escape sequences: draws `view`, and gives the cells before and after.
    /// Before the first frame there are none.
    pub fn draw(&mut self, view: &View, frame: Option<u32>) -> (&Buffer, &Buffer) {
        let theme = view.look.theme;
        self.palette.take_if(|palette| palette.theme != theme);
        let palette = self.palette.get_or_insert_with(|| Palette::new(theme, self.capabilities));
        std::mem::swap(&mut self.shown, &mut self.before);
        self.shown.content.clear();
        self.shown.content.resize_with(self.shown.area.area() as usize, || {
            let mut blank = Cell::EMPTY;
            blank.bg = palette.page;
            blank
        });
        let mut painter = Painter { buffer: &mut self.shown, palette, frame };
        self.fits = draw(&mut painter, view);
        painter.finish();
        (&self.before, &self.shown)
    }
}
