//! 2048 and 1024: the search, and the review that is built on it.

mod assessment;
mod cache;
mod cost;
mod expectimax;
mod health;
mod learned;
mod moves;
mod network_search;
mod packed;
mod plain;
mod reason;
mod review;
mod search;

pub use assessment::Grade;
pub(crate) use learned::{TRAINED_ON, covers, downgraded};
pub(crate) use network_search::NetworkSearch;
pub(crate) use plain::safe_choices;
pub use reason::Reason;
pub(crate) use review::review;
pub use review::{Cause, Choice, Mistake, TilesReview, TurningPoint};
pub(crate) use search::Search;
pub use search::{DEFAULT_DEPTH, DEPTHS};
