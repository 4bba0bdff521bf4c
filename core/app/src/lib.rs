//! The screens of tilereel: input and time go in, and a view comes out.
//!
//! Whatever touches a clock, a disk, a network or a thread is asked of a port, so the same screens
//! run over the local store, over a referee and under a test. This crate serves the `tilereel`
//! command; frontends use `tilereel-plugin`.
//!
//! ```
//! use tilereel_app::Settings;
//!
//! let mistake = Settings::parse("name = 'Ada'\ntheme = 'neon'").unwrap_err();
//! assert!(mistake.to_string().starts_with("line 2: theme must be one of"));
//! ```

#![forbid(unsafe_code)]

mod app;
mod bot;
mod clock;
mod context;
mod controls;
mod dates;
mod drop_guard;
mod editor;
mod frames;
#[doc(hidden)]
pub mod games;
mod keys;
mod look_ahead;
mod new_game;
mod numbering;
mod playback;
#[doc(hidden)]
pub mod ports;
#[doc(hidden)]
pub mod remote;
mod repeat;
#[doc(hidden)]
pub mod reports;
mod scene;
mod screens;
mod session;
mod settings;
mod task;
#[doc(hidden)]
pub mod typed_board;
#[doc(hidden)]
pub mod words;

pub use settings::{Settings, SettingsError};
// The rest is for the `tilereel` command alone, and may change in any version.
#[doc(hidden)]
pub use {
    app::App,
    bot::Bot,
    context::Exit,
    controls::{Control, Layout},
    frames::{changes, frames},
    look_ahead::LookAhead,
    new_game::{NewGame, Seed},
    numbering::moves_before,
    ports::Failure,
    repeat::{Repeat, Timing},
    screens::{Launch, Watching, check_showable},
};
