//! Where a stored game came from.

use serde::{Deserialize, Serialize};

/// How a game came into a collection. The greater one has the better right to count as one's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// It came from a file, or some of its moves did.
    Imported,
    /// It came from a file that the player says is their own.
    Mine,
    /// It was played here.
    Played,
}
