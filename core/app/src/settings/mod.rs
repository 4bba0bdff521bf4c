//! What the player has chosen, for every game.

mod bindings;
mod read;
mod write;

use std::ops::RangeInclusive;

use tilereel_plugin::{Look, Theme};

use crate::repeat::Repeat;
pub(crate) use bindings::Bindings;

/// The newest version of the settings file.
const VERSION: i64 = 1;

pub(crate) const THEMES: [(Theme, &str); 4] = [
    (Theme::Dark, "dark"),
    (Theme::Light, "light"),
    (Theme::ColourBlind, "colour-blind"),
    (Theme::Mono, "mono"),
];

/// The contents of the settings file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub(crate) name: Option<String>,
    pub(crate) frontend: Option<String>,
    pub(crate) look: Look,
    pub(crate) repeat: Repeat,
    pub(crate) bindings: Bindings,
}

/// A mistake in the settings file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct SettingsError {
    line: usize,
    message: String,
}

/// One of the numbers of [`Repeat`].
pub(crate) struct RepeatSetting {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) range: RangeInclusive<u64>,
    /// How far one key changes it.
    pub(crate) step: u64,
    pub(crate) value: fn(&mut Repeat) -> &mut u64,
}

pub(crate) static REPEAT_SETTINGS: [RepeatSetting; 3] = [
    RepeatSetting {
        name: "delay_ms",
        label: "Repeat delay",
        help: "In blocks: how long a held key waits before it shifts on (DAS).",
        range: 0..=1000,
        step: 5,
        value: |repeat| &mut repeat.delay_ms,
    },
    RepeatSetting {
        name: "rate_ms",
        label: "Repeat rate",
        help: "In blocks: the time between shifts (ARR). 0 goes straight to the wall.",
        range: 0..=500,
        step: 2,
        value: |repeat| &mut repeat.rate_ms,
    },
    RepeatSetting {
        name: "soft_drop_ms",
        label: "Soft drop",
        help: "In blocks: the time per row while the key is held. 0 goes straight down.",
        range: 0..=500,
        step: 2,
        value: |repeat| &mut repeat.soft_drop_ms,
    },
];

impl Default for Settings {
    fn default() -> Self {
        let mut look = Look::default();
        look.animation = true;
        let repeat = Repeat { delay_ms: 150, rate_ms: 30, soft_drop_ms: 24 };
        Self { name: None, frontend: None, look, repeat, bindings: Bindings::default() }
    }
}

impl Settings {
    /// The frontend to use when none is asked for.
    pub fn frontend(&self) -> Option<&str> {
        self.frontend.as_deref()
    }

    pub(crate) fn theme_name(&self) -> &'static str {
        THEMES.iter().find(|(theme, _)| *theme == self.look.theme).map_or("", |(_, name)| name)
    }
}
