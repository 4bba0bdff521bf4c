//! What the network and the heuristic make of each slide on a board.

use std::cell::RefCell;

use tilereel_engine::tiles::bitboard::pack;
use tilereel_engine::tiles::{Board, Direction};

use crate::network::earned;
use crate::slides::largest_exponent;
use crate::tiles::{NetworkSearch, Search, TRAINED_ON, downgraded};

thread_local! {
    /// Making their memory anew would cost more than a search.
    static SEARCHES: RefCell<(NetworkSearch, Search)> =
        RefCell::new((NetworkSearch::default(), Search::new(1)));
}

/// What is known of a slide. Scores are in the network's units.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// Its direction.
    pub direction: Direction,
    /// The sum of the tiles.
    pub sum: f32,
    /// The exponent of the largest tile before the slide.
    pub largest: u32,
    /// The sum of the tiles on the board that the network was shown.
    pub judged_sum: f32,
    /// The score that this board stands for.
    pub earned: f32,
    /// What the network expects the rest of the game to add to it.
    pub value: f32,
    /// The same for the best slide.
    pub best_value: f32,
    /// What the heuristic thinks of the slide, from 0 to 100.
    pub health: f32,
}

impl Outlook {
    /// Those of the possible slides, each followed for `ahead` spawns, in the network's order.
    pub fn of_slides(board: &Board, ahead: u8) -> Vec<Self> {
        let (values, healths) = SEARCHES.with_borrow_mut(|(network, heuristic)| {
            (network.values(board, ahead), heuristic.healths(board, TRAINED_ON, ahead))
        });
        let judged = downgraded(board);
        let outlook = |&(direction, value): &(Direction, f32)| Self {
            direction,
            sum: board.sum() as f32,
            largest: largest_exponent(board).into(),
            judged_sum: judged.sum() as f32,
            earned: earned(pack(&judged)).into(),
            value,
            best_value: values[0].1,
            health: healths[direction as usize],
        };
        values.iter().map(outlook).collect()
    }
}
