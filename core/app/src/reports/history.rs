//! What to say when games are renamed or deleted.

use tilereel_engine::projection::{Summary, player_key};
use tilereel_plugin::printable;

use super::{id, in_brief};

/// What deleting `games` means.
pub fn before_deleting(games: &[Summary]) -> String {
    let mut text = String::from(
        "A deleted game leaves every list, high score and statistic. \
         Only an export can bring it back.",
    );
    if games.iter().any(|game| game.daily().is_some()) {
        text += " The attempt at a daily game stays used.";
    }
    text
}

/// That `game` is deleted.
pub fn deleted(game: &Summary) -> String {
    format!("Deleted game {}: {}", id(game), in_brief(game))
}

/// That `game` has got another `name`.
pub fn renamed(game: &Summary, name: &str) -> String {
    let (id, old, new) = (id(game), printable(&game.player), printable(name));
    if game.player == name {
        return format!("Game {id} has the name {new} already.");
    }
    let mut text = format!("Renamed game {id} from {old} to {new}.");
    if game.daily().is_some() && player_key(name) != player_key(&game.player) {
        text += &format!(" It still counts as an attempt by {old} at that daily game.");
    }
    text
}
