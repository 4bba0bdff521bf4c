//! Inks in the few colours that every colour terminal has.

use tilereel_draw::{Color, Palette};
use tilereel_plugin::Ink;

/// ANSI colour numbers. Both are set, so the terminal's own background does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colours {
    pub(crate) text: u8,
    pub(crate) background: u8,
}

impl Colours {
    /// `None` if the palette has no colours.
    pub(crate) fn of(ink: Ink, palette: &Palette) -> Option<Self> {
        let swatch = palette.swatch(ink);
        match (swatch.text, swatch.face) {
            (Color::Indexed(text), Color::Indexed(background)) => Some(Self { text, background }),
            _ => None,
        }
    }
}
