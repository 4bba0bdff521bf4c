//! Inks in the sixteen colours that every colour terminal has.

use tilereel_plugin::{Hue, Ink};

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;
const WHITE: u8 = 7;
const BRIGHT: u8 = 8;

const STEPS: [u8; 12] = [
    WHITE,
    BRIGHT + CYAN,
    CYAN,
    BRIGHT + GREEN,
    GREEN,
    BRIGHT + YELLOW,
    YELLOW,
    BRIGHT + RED,
    RED,
    BRIGHT + MAGENTA,
    MAGENTA,
    BLUE,
];

/// ANSI colour numbers. Both are set, so the terminal's own background does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colours {
    pub(crate) text: u8,
    pub(crate) background: u8,
}

impl From<Ink> for Colours {
    fn from(ink: Ink) -> Self {
        let background = match ink {
            Ink::Step(step) => STEPS[usize::from(step.saturating_sub(1)) % STEPS.len()],
            Ink::Hue(Hue::Cyan) => CYAN,
            Ink::Hue(Hue::Blue) => BLUE,
            Ink::Hue(Hue::Orange) => YELLOW,
            Ink::Hue(Hue::Yellow) => BRIGHT + YELLOW,
            Ink::Hue(Hue::Green) => GREEN,
            Ink::Hue(Hue::Purple) => MAGENTA,
            Ink::Hue(Hue::Red) => RED,
            Ink::Hue(_) => WHITE,
        };
        let dark = matches!(background, RED | BLUE | MAGENTA);
        Self { text: if dark { BRIGHT + WHITE } else { BLACK }, background }
    }
}
