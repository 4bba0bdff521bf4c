//! Colours as a terminal takes them, and how many it has.

use anstyle::{Ansi256Color, RgbColor};

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    /// What the environment promises. Asking the terminal would delay the first frame.
    pub(crate) fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let [no_colour, colour_term, term] =
            ["NO_COLOR", "COLORTERM", "TERM"].map(|name| variable(name).unwrap_or_default());
        let known_true = ["direct", "kitty", "alacritty", "ghostty", "foot", "wezterm"];
        if !no_colour.is_empty() || term == "dumb" {
            Self::None
        } else if matches!(colour_term.as_str(), "truecolor" | "24bit")
            || known_true.iter().any(|name| term.contains(name))
            || (cfg!(windows) && term.is_empty())
        {
            Self::True
        } else if term.contains("256") || variable("XTERM_VERSION").is_some() {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

/// A colour that can be sent as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Colour {
    /// The terminal's own.
    #[default]
    Unset,
    Indexed(u8),
    True(Rgb),
}

impl Colour {
    /// How it looks with xterm's palette.
    pub(crate) fn rgb(self) -> Option<Rgb> {
        const XTERM: [u32; 16] = [
            0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
            0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
        ];
        match self {
            Self::Unset => None,
            Self::True(rgb) => Some(rgb),
            Self::Indexed(index @ ..16) => Some(Rgb::hex(XTERM[usize::from(index)])),
            Self::Indexed(index) => {
                let RgbColor(red, green, blue) =
                    anstyle_lossy::xterm_to_rgb(Ansi256Color(index), Default::default());
                Some(Rgb([red, green, blue]))
            }
        }
    }

    /// The WCAG contrast ratio. The terminal's own pair is taken to be the best there is.
    pub(crate) fn contrast(self, other: Self) -> f32 {
        let (Some(one), Some(other)) = (self.rgb(), other.rgb()) else { return 21.0 };
        let (one, other) = (one.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

impl Rgb {
    pub(crate) const BLACK: Self = Self([0; 3]);
    pub(crate) const WHITE: Self = Self([255; 3]);

    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// `percent` of the way to `other`.
    pub(crate) fn towards(self, other: Self, percent: u16) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (u16::from(self.0[channel]), u16::from(other.0[channel]));
            ((from * (100 - percent) + to * percent) / 100) as u8
        }))
    }

    /// Itself, or the nearest of the 256 colours.
    pub(crate) fn at(self, depth: Depth) -> Colour {
        let [red, green, blue] = self.0;
        match depth {
            Depth::True => Colour::True(self),
            _ => Colour::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0),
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
