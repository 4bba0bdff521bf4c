//! The search that the trained network guides.

use tilereel_engine::tiles::bitboard::pack;
use tilereel_engine::tiles::{Board, Direction, Variant};

use super::cache::Cache;
use super::expectimax::{Model, Tree};
use super::learned::{Learned, downgraded};
use super::plain::Plain;
use super::search::{budget, deepen};
use crate::network::{Network, earned};

/// A slide is not followed if it looks worse than another has proved to be, by this share of what
/// is at stake.
const MARGIN: f32 = 0.015;
/// How much wider than the heuristic's the margins at the top are. The network's values scatter more.
const WIDER: f32 = 4.0;

/// Working memory for searching boards that the network [`covers`](super::covers). Nothing in it
/// affects the next search.
#[derive(Debug, Default)]
pub(crate) struct NetworkSearch {
    network: Network,
    cache: Cache,
}

impl NetworkSearch {
    /// The best slide, if any is possible. It is never a reckless one.
    pub(crate) fn best(&mut self, board: &Board, variant: Variant, depth: u8) -> Option<Direction> {
        let board = downgraded(board);
        let slides = Plain::of(&board, variant).safe_slides(&board);
        if slides.len() < 2 {
            return slides.first().map(|&(only, _)| only);
        }
        let model = Learned::new(&self.network);
        let (mut tree, at_stake) = tree(&model, &mut self.cache, &board);
        let (best, _) = deepen(&mut tree, &slides, WIDER * at_stake, depth, budget(&board, depth));
        Some(best.direction)
    }

    /// What each possible slide is expected to add to the score by the end of the game, the best
    /// first. Each is followed for `ahead` spawns, and is in the network's units.
    pub(crate) fn values(&mut self, board: &Board, ahead: u8) -> Vec<(Direction, f32)> {
        let (board, model) = (downgraded(board), Learned::new(&self.network));
        let (mut tree, _) = tree(&model, &mut self.cache, &board);
        let mut values = Vec::with_capacity(4);
        model.slides(&pack(&board), |direction, slid| {
            values.push((direction, (tree.lost - tree.after_slide(&slid, ahead)).max(0.0)));
        });
        values.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        values
    }
}

/// The tree under `board`, and what losing there would cost.
fn tree<'a>(
    model: &'a Learned<'a>,
    cache: &'a mut Cache,
    board: &Board,
) -> (Tree<'a, Learned<'a>>, f32) {
    let lost = -f32::from(earned(pack(board)));
    let mut at_stake = 0.0_f32;
    model.slides(&pack(board), |_, slid| at_stake = at_stake.max(lost - model.cost(&slid)));
    cache.clear();
    (Tree { model, cache, lost, margin: MARGIN * at_stake, spawns: 0 }, at_stake)
}
