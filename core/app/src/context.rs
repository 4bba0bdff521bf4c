//! What every screen can see and use.

use std::sync::Arc;

use tilereel_plugin::{Notice, Tone};

use crate::{Settings, World};

pub(crate) struct Context {
    pub(crate) world: Arc<dyn World>,
    pub(crate) settings: Settings,
    /// Milliseconds since the program started.
    pub(crate) now: u64,
    /// The name given on the command line, which settles the question.
    pub(crate) player: Option<String>,
    pub(crate) frontend: FrontendState,
    /// Shown until the next key.
    pub(crate) notice: Option<Notice>,
    /// Printed once the terminal is given back.
    pub(crate) farewell: Option<String>,
    /// Likewise, as errors.
    pub(crate) warnings: Vec<String>,
}

/// What is known about the frontend and its terminal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrontendState {
    pub(crate) real_time: bool,
    pub(crate) reports_releases: bool,
    pub(crate) piped: bool,
    pub(crate) too_small: bool,
}

impl Context {
    pub(crate) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some(Notice::new(tone, text));
    }

    /// Tells of something that must not be missed: now, and again on leaving.
    pub(crate) fn warn(&mut self, text: String) {
        self.say(Tone::Bad, &text);
        self.warnings.push(text);
    }

    /// Whether a key so soon after `since` was meant for the screen before: a game ends mid-stride.
    pub(crate) fn is_startled(&self, since: u64) -> bool {
        const REACTION_MS: u64 = 600;
        !self.frontend.piped && self.frontend.real_time && self.now < since + REACTION_MS
    }

    /// Changes the settings now, and in the file as it stands, which others may have edited.
    pub(crate) fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        let saved = self.world.read_settings().and_then(|text| {
            let edited = Settings::edit(&text, change)?;
            if edited == text { Ok(()) } else { self.world.write_settings(&edited) }
        });
        if let Err(failure) = saved {
            self.warn(format!("The settings were not saved: {failure}"));
        }
    }
}
