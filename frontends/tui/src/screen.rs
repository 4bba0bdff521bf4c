//! What the terminal shows, and the text that makes it show a view.

use tilereel_plugin::View;

use crate::canvas::Canvas;
use crate::colour::Depth;
use crate::diff::Pen;
use crate::draw::draw;
use crate::palette::Palette;

pub(crate) struct Screen {
    depth: Depth,
    size: (u16, u16),
    fits: bool,
    palette: Option<Palette>,
    pen: Pen,
    shown: Canvas,
    next: Canvas,
}

impl Screen {
    /// A screen of whose contents nothing is known.
    pub(crate) fn new(size: (u16, u16), depth: Depth) -> Self {
        let (pen, shown, next) = Default::default();
        Self { depth, size, fits: true, palette: None, pen, shown, next }
    }

    /// Has the next frame drawn whole, at `size`.
    pub(crate) fn forget(&mut self, size: (u16, u16)) {
        *self = Self { fits: self.fits, ..Self::new(size, self.depth) };
    }

    pub(crate) fn size(&self) -> (u16, u16) {
        self.size
    }

    /// What was last shown.
    #[cfg(windows)]
    pub(crate) fn canvas(&self) -> &Canvas {
        &self.shown
    }

    /// Whether the last view fitted.
    pub(crate) fn fits(&self) -> bool {
        self.fits
    }

    /// The text that shows `view`, at the given frame of its motion or else at rest.
    pub(crate) fn show(&mut self, view: &View, frame: Option<u32>) -> String {
        self.palette.take_if(|palette| palette.theme != view.look.theme);
        let palette = self.palette.get_or_insert_with(|| Palette::new(view.look.theme, self.depth));
        self.fits = draw(&mut self.next, self.size, palette, view, frame);
        let output = self.pen.update(&self.shown, &self.next);
        std::mem::swap(&mut self.shown, &mut self.next);
        output
    }
}
