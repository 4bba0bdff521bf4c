//! The referee of tilereel. It keeps the seed until a game is over, stores each move before it shows
//! what follows, keeps the clock, and signs the finished log.
//!
//! Its interface is its command line, its HTTP API and its site, which `docs/referee.md`,
//! `docs/api.md` and `docs/site.md` describe. This library has no public items.
//!
//! A request goes from `http`, which only translates, to `referee`, which decides, to `storage`,
//! which has all the SQL. The operator's commands, in `operator`, go to the same storage. For
//! somebody who plays on the site or over `ssh`, `visit` runs the game's screens, whose moves go to
//! `referee` too.

#![forbid(unsafe_code)]

mod arguments;
mod boards;
mod clock;
mod command;
mod contest;
mod derived;
mod error;
mod game;
mod http;
mod listener;
mod logging;
mod metrics;
mod names;
mod operator;
mod referee;
mod reviews;
mod secrets;
mod shutdown;
mod ssh;
mod storage;
mod visit;

#[doc(hidden)]
pub mod testing;

#[doc(hidden)]
pub use command::main;
