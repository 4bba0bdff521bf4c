//! The goals of boards that are too small for the game's own number.

use super::{FOUR_WAY, RACE};
use crate::options::size;
use crate::{Header, Kind, Options};

impl Header {
    /// Gives a new game the goal of its board, if that is small. Call it once the options are set.
    pub fn set_goal(&mut self) {
        let options = self.game.complete(&self.options);
        self.goal = options.ok().and_then(|options| small_board_goal(self.game, &options));
    }
}

/// The tile that wins in place of the game's own number. A race has its own tile, and so none.
pub(crate) fn small_board_goal(game: Kind, complete: &Options) -> Option<u32> {
    if !game.has_tiles() || complete.get(RACE).is_some() {
        return None;
    }
    let (rows, columns) = size(complete.text("size"))?;
    match rows * columns {
        4 => Some(16),
        6 => Some(64),
        8 => Some(128),
        9 | 10 => Some(256),
        12 | 14 if game == Kind(&FOUR_WAY) => Some(1024),
        _ => None,
    }
}
