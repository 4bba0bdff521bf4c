//! Mixing and comparing colours.

use anstyle::{Ansi256Color, RgbColor};
use ratatui_core::style::Color;

use crate::capabilities::Depth;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) const BLACK: Self = Self([0; 3]);
    pub(crate) const WHITE: Self = Self([255; 3]);

    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// How `colour` looks with xterm's palette, unless it is the terminal's own.
    pub fn of(colour: Color) -> Option<Self> {
        const XTERM: [u32; 16] = [
            0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
            0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
        ];
        match colour {
            Color::Rgb(red, green, blue) => Some(Self([red, green, blue])),
            Color::Indexed(index @ ..16) => Some(Self::hex(XTERM[usize::from(index)])),
            Color::Indexed(index) => {
                let RgbColor(red, green, blue) =
                    anstyle_lossy::xterm_to_rgb(Ansi256Color(index), Default::default());
                Some(Self([red, green, blue]))
            }
            _ => None,
        }
    }

    /// `percent` of the way to `other`.
    pub fn towards(self, other: Self, percent: u16) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (u16::from(self.0[channel]), u16::from(other.0[channel]));
            ((from * (100 - percent) + to * percent) / 100) as u8
        }))
    }

    /// Itself, or the nearest of the 256 colours.
    pub(crate) fn at(self, depth: Depth) -> Color {
        let [red, green, blue] = self.0;
        match depth {
            Depth::True => Color::Rgb(red, green, blue),
            _ => Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0),
        }
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| match f32::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

/// The WCAG contrast ratio. The terminal's own pair is taken to be the best there is.
pub(crate) fn contrast(one: Color, other: Color) -> f32 {
    let (Some(one), Some(other)) = (Rgb::of(one), Rgb::of(other)) else { return 21.0 };
    let (one, other) = (one.luminance() + 0.05, other.luminance() + 0.05);
    one.max(other) / one.min(other)
}
