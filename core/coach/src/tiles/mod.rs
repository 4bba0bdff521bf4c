//! 2048 and 1024: the search, and the review that is built on it.

mod cache;
mod cost;
mod expectimax;
mod health;
mod packed;
mod plain;
mod review;
mod search;
mod verdict;

pub(crate) use review::review;
pub use review::{Cause, Mistake, TilesReview, TurningPoint};
pub(crate) use search::Search;
pub use verdict::Grade;
