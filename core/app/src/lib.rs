//! The screens of tilereel: input and time go in, and a view comes out.
//!
//! Whatever touches a clock, a disk or a thread is asked of a `World`, so every screen runs the
//! same under a test. This crate serves the `tilereel` command; frontends use `tilereel-plugin`.
//!
//! ```
//! use tilereel_app::Settings;
//!
//! let mistake = Settings::parse("name = 'Ada'\ntheme = 'neon'").unwrap_err();
//! assert!(mistake.to_string().starts_with("line 2: theme must be one of"));
//! ```

#![forbid(unsafe_code)]

mod app;
mod context;
mod controls;
mod editor;
mod film;
mod games;
mod keys;
mod launch;
mod look_ahead;
mod new_game;
mod playback;
mod repeat;
#[doc(hidden)]
pub mod reports;
mod screens;
mod session;
mod settings;
mod task;
#[doc(hidden)]
pub mod words;
mod world;

pub use settings::{Settings, SettingsError};
// The rest is for the `tilereel` command alone, and may change in any version.
#[doc(hidden)]
pub use {
    app::App,
    film::film,
    launch::{Launch, Watching, check_showable},
    look_ahead::LookAhead,
    new_game::{NewGame, Seed},
    world::{Failure, Feed, Journal, World},
};
