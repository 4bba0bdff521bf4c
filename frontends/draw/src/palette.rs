//! A theme as one terminal can show it.

use std::sync::OnceLock;

use ratatui_core::style::{Color, Modifier, Style};
use tilereel_plugin::{Hue, Ink, Theme, Tone};

use crate::capabilities::{Capabilities, Charset, Depth};
use crate::colour::{Rgb, contrast};
use crate::themes::{self, Scheme};

/// The least contrast between a tile and its text.
const READABLE: f32 = 4.5;
/// Text on tiles comes from the 256 colours, which take fewer bytes than true ones.
const WHITE: Color = Color::Indexed(231);
const NEAR_BLACK: Color = Color::Indexed(234);
const BLACK: Color = Color::Indexed(16);
/// Steps past a theme's last go round this many of its highest.
const REPEATED_STEPS: usize = 6;
const HUES: [Hue; 7] =
    [Hue::Cyan, Hue::Blue, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Purple, Hue::Red];

/// Text in `colour`, which keeps only the background of what it is drawn over.
pub(crate) fn plain(colour: Color) -> Style {
    Style::new().fg(colour).remove_modifier(Modifier::all())
}

/// The shades of one ink.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swatch {
    /// The ink itself.
    pub face: Color,
    /// What can be read on it.
    pub text: Color,
    pub(crate) light: Color,
    pub(crate) muted: Color,
    pub(crate) edge: Color,
    pub(crate) faint: Color,
}

impl Swatch {
    fn shaded(face: Rgb, well: Rgb, depth: Depth) -> Self {
        let shade = |other, percent| face.towards(other, percent).at(depth);
        let shown = face.at(depth);
        let text = [NEAR_BLACK, WHITE].into_iter().find(|&text| contrast(text, shown) >= READABLE);
        Self {
            face: shown,
            text: text.unwrap_or(BLACK),
            light: shade(Rgb::WHITE, 40),
            muted: shade(Rgb::BLACK, 14),
            edge: shade(Rgb::BLACK, 34),
            faint: shade(well, 62),
        }
    }

    /// One colour, with black or white text.
    fn flat(face: Color) -> Self {
        let (black, white) = (Color::Indexed(0), Color::Indexed(15));
        let text = if contrast(black, face) >= contrast(white, face) { black } else { white };
        Self { face, text, light: face, muted: face, edge: face, faint: face }
    }
}

/// Every colour that a screen uses. Without colour, all are the terminal's own.
pub struct Palette {
    pub(crate) theme: Theme,
    pub(crate) depth: Depth,
    pub(crate) charset: Charset,
    pub(crate) page: Color,
    pub(crate) panel: Color,
    pub(crate) board: Color,
    pub(crate) slot: Color,
    pub(crate) well: Color,
    pub(crate) chequer: Color,
    pub(crate) line: Style,
    pub(crate) text: Style,
    pub(crate) dim: Style,
    pub(crate) accent: Style,
    tones: [Style; 3],
    scheme: &'static Scheme,
    /// The steps and then the hues. Each is worked out when first used, to spare the first frame.
    swatches: Vec<OnceLock<Swatch>>,
}

impl Palette {
    /// `theme` on such a terminal.
    pub fn new(theme: Theme, Capabilities { depth, charset }: Capabilities) -> Self {
        let depth = if theme == Theme::Mono { Depth::None } else { depth };
        let scheme = themes::scheme(theme, depth);
        let colour = |value: u32| match depth {
            Depth::None => Color::Reset,
            Depth::Eight | Depth::Sixteen => Color::Indexed(value as u8),
            Depth::Indexed | Depth::True => Rgb::hex(value).at(depth),
        };
        let style = |value| plain(colour(value));
        Self {
            theme,
            depth,
            charset,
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
            tones: [style(scheme.good), style(scheme.warning), style(scheme.bad).bold()],
            scheme,
            swatches: vec![OnceLock::new(); scheme.steps.len() + scheme.hues.len()],
        }
    }

    /// The shades of `ink`.
    pub fn swatch(&self, ink: Ink) -> Swatch {
        let Scheme { steps, hues, well, .. } = self.scheme;
        let (index, value) = match ink {
            Ink::Step(step) => {
                let index = usize::from(step.saturating_sub(1));
                let repeated = steps.len() - REPEATED_STEPS;
                let past = index.checked_sub(repeated);
                let index = past.map_or(index, |past| repeated + past % REPEATED_STEPS);
                (index, steps[index])
            }
            Ink::Hue(hue) => {
                let index = HUES.iter().position(|&known| known == hue).unwrap_or(HUES.len());
                (steps.len() + index, hues[index])
            }
        };
        *self.swatches[index].get_or_init(|| match self.depth {
            Depth::None => Swatch::default(),
            Depth::Eight | Depth::Sixteen => Swatch::flat(Color::Indexed(value as u8)),
            depth => Swatch::shaded(Rgb::hex(value), Rgb::hex(*well), depth),
        })
    }

    pub(crate) fn is_ascii(&self) -> bool {
        self.theme == Theme::Mono || self.charset == Charset::Ascii
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.depth != Depth::None
    }

    /// Whether the two halves of a character can have a colour each.
    pub(crate) fn has_pixels(&self) -> bool {
        self.depth >= Depth::Sixteen && self.charset == Charset::Unicode
    }

    /// Whether there are pixels, and one colour comes in several shades.
    pub(crate) fn has_shades(&self) -> bool {
        self.depth >= Depth::Indexed && self.has_pixels()
    }

    pub(crate) fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Good => self.tones[0],
            Tone::Warning => self.tones[1],
            Tone::Bad => self.tones[2],
            _ => self.text,
        }
    }

    /// Text on a bar of the accent colour.
    pub(crate) fn highlight(&self) -> Style {
        match self.accent.fg {
            Some(accent) if self.has_colour() => plain(self.page).bg(accent).bold(),
            _ => self.text.reversed().bold(),
        }
    }
}
