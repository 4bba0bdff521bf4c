//! The log is the game: a [`Header`] and the [`Event`]s after it are the only truth. Playing,
//! continuing, replaying and verifying all pass its moves to [`Game::play`].
//!
//! ```
//! use tilereel_engine::{Event, Header, Kind, Log, Move, Verdict, verify};
//!
//! let mut header = Header::new(Kind::named("2048").unwrap());
//! header.seed = Some("42".into());
//! let mut log = Log::new(header);
//! for code in *b"LDRD" {
//!     log.append(Event::Move(Move { code, gap_ms: 250 }));
//! }
//!
//! let game = verify(&log)?;
//! assert_eq!(game.outcome().ms, 1000);
//! assert_eq!(Verdict::of_valid(&log), Verdict::Verified);
//! # Ok::<(), tilereel_engine::Invalid>(())
//! ```
//!
//! A program adds a game of its own with [`Rules`], a [`Spec`] and [`Kind::register`].
//!
//! This crate has no clock, opens no file and uses only integers in its rules.

#![forbid(unsafe_code)]

pub mod blocks;
mod dice;
mod game;
mod kind;
pub mod limits;
mod log;
mod marks;
mod options;
pub mod projection;
mod rule_set;
mod rules;
mod spec;
pub mod tiles;
mod timeline;
mod verify;

pub use dice::Dice;
pub use game::Game;
pub use kind::Kind;
pub use log::{Claim, Event, Header, Id, Log, Note, Parent, ReadError, Spawn, Start, json, reel};
pub use marks::{Mark, Marks};
pub use options::{Domain, OptionSpec, OptionValue, Options, SetupError};
pub use rule_set::RuleSet;
pub use rules::{Dealt, Impossible, Move, Outcome, Rules, Split};
pub use spec::{Figure, PaceLimit, Ranking, Setup, Spec, StartGame};
pub use timeline::Timeline;
pub use verify::{Invalid, Verdict, verify};
