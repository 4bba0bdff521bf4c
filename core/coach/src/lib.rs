//! Hints, bots and game review for tilereel.
//!
//! ```
//! use std::ops::ControlFlow;
//! use tilereel_coach::{Player, Review, review};
//! use tilereel_engine::{Event, Game, Header, Kind, Log};
//!
//! let mut header = Header::new(Kind::named("2048").unwrap());
//! header.seed = Some("42".into());
//! let mut game = Game::start(&header)?;
//! let mut log = Log::new(header);
//! let mut player = Player::new(Some(1));
//! while let Some(step) = player.choose(&game) {
//!     game.play(step)?;
//!     log.append(Event::Move(step));
//! }
//!
//! if let Review::Tiles(review) = review(&log, Some(3), &|_, _| ControlFlow::Continue(()))? {
//!     assert_eq!(review.health.last(), Some(&0));
//!     assert!(review.turning_point.is_some());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate has no clock and opens no file. The same question always gets the same answer.

#![forbid(unsafe_code)]

mod accuracy;
mod agreement;
mod analysis;
mod blocks;
mod chances;
mod error;
mod exact;
mod network;
mod player;
mod progress;
mod review;
mod slides;
mod tiles;

pub use agreement::Agreement;
pub use analysis::{Analysis, Method, Odds, Question};
pub use blocks::{BlocksReview, Clears, Fault, Pace, splits};
pub use error::Error;
pub use exact::TableStore;
pub use player::Player;
pub use review::{Review, review, review_with_tables};
pub use tiles::{
    Cause, Choice, DEFAULT_DEPTH, DEPTHS, Grade, Mistake, Reason, TilesReview, TurningPoint,
};

// These serve tilereel's own programs and tests, and may change in any version.
#[doc(hidden)]
pub use {
    analysis::spawn,
    chances::{Strength, chances},
    exact::{Aim, PerfectPlayer, Slides, Solver},
};

/// What the benchmark that fits the chances needs. It may change in any version.
#[doc(hidden)]
pub mod fitting {
    pub use crate::chances::{AHEAD, Evidence, FITTED, Outlook, Survival};
}
