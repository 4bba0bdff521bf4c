//! A theme as this terminal can show it.

use tilereel_plugin::{Hue, Ink, Theme, Tone};

use crate::canvas::Style;
use crate::colour::{Colour, Depth, Rgb};
use crate::themes::{self, Scheme};

/// The least contrast between a tile and its text.
const READABLE: f32 = 4.5;
/// Text on tiles comes from the 256 colours, which take fewer bytes than true ones.
const WHITE: Colour = Colour::Indexed(231);
const NEAR_BLACK: Colour = Colour::Indexed(234);
const BLACK: Colour = Colour::Indexed(16);
/// Steps past a theme's last go round this many of its highest.
const REPEATED_STEPS: usize = 6;

/// The shades of one ink.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Swatch {
    pub(crate) face: Colour,
    pub(crate) text: Colour,
    pub(crate) light: Colour,
    pub(crate) muted: Colour,
    pub(crate) edge: Colour,
    pub(crate) faint: Colour,
}

impl Swatch {
    fn shaded(face: Rgb, well: Rgb, depth: Depth) -> Self {
        let shade = |other, percent| face.towards(other, percent).at(depth);
        let shown = face.at(depth);
        let text = [NEAR_BLACK, WHITE]
            .into_iter()
            .find(|text| text.contrast(shown) >= READABLE)
            .unwrap_or(BLACK);
        Self {
            face: shown,
            text,
            light: shade(Rgb::WHITE, 40),
            muted: shade(Rgb::BLACK, 14),
            edge: shade(Rgb::BLACK, 34),
            faint: shade(well, 62),
        }
    }

    /// One colour, with black or white text.
    pub(crate) fn flat(face: Colour) -> Self {
        let (black, white) = (Colour::Indexed(0), Colour::Indexed(15));
        let text = if black.contrast(face) >= white.contrast(face) { black } else { white };
        Self { face, text, light: face, muted: face, edge: face, faint: face }
    }
}

/// Every colour that a screen uses. Without colour, all are unset.
#[derive(Debug)]
pub(crate) struct Palette {
    pub(crate) theme: Theme,
    pub(crate) depth: Depth,
    pub(crate) page: Colour,
    pub(crate) panel: Colour,
    pub(crate) board: Colour,
    pub(crate) slot: Colour,
    pub(crate) well: Colour,
    pub(crate) chequer: Colour,
    pub(crate) line: Style,
    pub(crate) text: Style,
    pub(crate) dim: Style,
    pub(crate) accent: Style,
    tones: [Style; 3],
    steps: Vec<Swatch>,
    hues: [Swatch; 8],
}

impl Palette {
    pub(crate) fn new(theme: Theme, depth: Depth) -> Self {
        let depth = if theme == Theme::Mono { Depth::None } else { depth };
        let scheme = scheme(theme, depth);
        let colour = |value: u32| match depth {
            Depth::None => Colour::Unset,
            Depth::Sixteen => Colour::Indexed(value as u8),
            Depth::Indexed | Depth::True => Rgb::hex(value).at(depth),
        };
        let style = |value| Style::new(colour(value));
        let swatch = |value| match depth {
            Depth::None => Swatch::default(),
            Depth::Sixteen => Swatch::flat(colour(value)),
            _ => Swatch::shaded(Rgb::hex(value), Rgb::hex(scheme.well), depth),
        };
        Self {
            theme,
            depth,
            page: colour(scheme.page),
            panel: colour(scheme.panel),
            board: colour(scheme.board),
            slot: colour(scheme.slot),
            well: colour(scheme.well),
            chequer: colour(scheme.chequer),
            line: style(scheme.line),
            text: style(scheme.text),
            dim: style(scheme.dim),
            accent: style(scheme.accent),
            tones: [scheme.good, scheme.warning, scheme.bad].map(style),
            steps: scheme.steps.iter().copied().map(swatch).collect(),
            hues: scheme.hues.map(swatch),
        }
    }

    pub(crate) fn is_ascii(&self) -> bool {
        self.theme == Theme::Mono
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.depth != Depth::None
    }

    /// Whether one colour comes in several shades.
    pub(crate) fn has_shades(&self) -> bool {
        matches!(self.depth, Depth::Indexed | Depth::True)
    }

    pub(crate) fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Good => self.tones[0],
            Tone::Warning => self.tones[1],
            Tone::Bad => self.tones[2].bold(),
            _ => self.text,
        }
    }

    /// Text on a bar of the accent colour.
    pub(crate) fn highlight(&self) -> Style {
        if self.has_colour() {
            Style::new(self.page).on(self.accent.ink).bold()
        } else {
            self.text.reversed().bold()
        }
    }

    pub(crate) fn swatch(&self, ink: Ink) -> Swatch {
        match ink {
            Ink::Step(step) => {
                let index = usize::from(step.saturating_sub(1));
                let repeated = self.steps.len() - REPEATED_STEPS;
                let past = index.checked_sub(repeated);
                self.steps[past.map_or(index, |past| repeated + past % REPEATED_STEPS)]
            }
            Ink::Hue(Hue::Cyan) => self.hues[0],
            Ink::Hue(Hue::Blue) => self.hues[1],
            Ink::Hue(Hue::Orange) => self.hues[2],
            Ink::Hue(Hue::Yellow) => self.hues[3],
            Ink::Hue(Hue::Green) => self.hues[4],
            Ink::Hue(Hue::Purple) => self.hues[5],
            Ink::Hue(Hue::Red) => self.hues[6],
            Ink::Hue(_) => self.hues[7],
        }
    }
}

fn scheme(theme: Theme, depth: Depth) -> &'static Scheme {
    match (theme, depth) {
        (Theme::Light, Depth::Sixteen) => &themes::LIGHT_16,
        (Theme::Light, _) => &themes::LIGHT,
        (Theme::ColourBlind, Depth::Sixteen) => &themes::COLOUR_BLIND_16,
        (Theme::ColourBlind, _) => &themes::COLOUR_BLIND,
        (_, Depth::Sixteen) => &themes::DARK_16,
        _ => &themes::DARK,
    }
}
