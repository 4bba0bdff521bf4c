//! The screens of tilereel: input and time go in, and a view comes out.
//!
//! Whatever touches a clock, a disk or a thread is asked of a [`World`], so every screen runs the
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
mod playback;
mod repeat;
pub mod reports;
mod screens;
mod session;
mod settings;
mod task;
pub mod words;
mod world;

pub use app::App;
pub use film::film;
pub use launch::{Launch, NewGame, Seed, Watching, look_ahead_warning, mark_look_ahead};
pub use settings::{Settings, SettingsError};
pub use world::{Failure, Feed, Journal, World};
