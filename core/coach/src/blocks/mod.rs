//! Blocks: a player, and the review of pace and finesse.

mod finesse;
mod flaws;
mod keys;
mod player;
mod position;
mod replay;
mod review;

pub(crate) use player::choose;
pub(crate) use review::review;
pub use review::{BlocksReview, Clears, Fault, Pace, splits};
