//! The top of the search: which slides to weigh, and how far ahead.

use std::ops::RangeInclusive;

use tilereel_engine::tiles::{Board, Direction, Variant};

use super::cache::Cache;
use super::cost::COSTS;
use super::expectimax::{Model, Tree};
use super::health::Scale;
use super::packed::Packed;
use super::plain::Plain;
use crate::slides::largest_exponent;

/// How many moves ahead a search of 2048 or 1024 may look. Each step doubles its budget.
pub const DEPTHS: RangeInclusive<u8> = 1..=12;
/// The depth at which the coach plays and reviews unless told otherwise.
pub const DEFAULT_DEPTH: u8 = 9;

/// How far behind the best a slide may look and still be followed, as a share of the cost of losing.
const MARGIN: f32 = 0.005;
/// The same for the slides at the top of the tree.
const TOP_MARGIN: f32 = 0.008;
/// A lead of this share ends the search, once it has looked [`FAR_ENOUGH`] spawns ahead.
const CLEAR_LEAD: f32 = 0.064;
const FAR_ENOUGH: u8 = 3;
/// The budget, in units of [`Model::work`], that each step of depth doubles.
const BUDGET: u64 = 60;

/// A slide and its expected cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) direction: Direction,
    pub(super) cost: f32,
}

/// The best slide, and what became of the one that was played. All costs look equally far ahead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    pub(super) best: Candidate,
    pub(super) played: Option<Played>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub(super) expected: f32,
    /// The cost once its spawn is known.
    pub(super) spawned: f32,
    /// Whether the next spawn could end the game, although another slide was safe from that.
    pub(super) reckless: bool,
}

/// A search's depth and working memory. Nothing in it affects the next search.
#[derive(Debug)]
pub(crate) struct Search {
    depth: u8,
    cache: Cache,
}

impl Search {
    /// One that looks at most `depth` moves ahead, brought within [`DEPTHS`].
    pub(crate) fn new(depth: u8) -> Self {
        let (least, most) = DEPTHS.into_inner();
        Self { depth: depth.clamp(least, most), cache: Cache::default() }
    }

    /// The best slide, if any is possible. It is never a reckless one.
    pub(crate) fn best(&mut self, board: &Board, variant: Variant) -> Option<Direction> {
        match Plain::of(board, variant).safe_slides(board)[..] {
            [(only, _)] => Some(only),
            _ => Some(self.compare(board, variant, None)?.best.direction),
        }
    }

    /// Sets the best slide against the one `played`, which comes with the board after its spawn.
    pub(super) fn compare(
        &mut self,
        board: &Board,
        variant: Variant,
        played: Option<(Direction, &Board)>,
    ) -> Option<Comparison> {
        let plain = Plain::of(board, variant);
        let slides = plain.safe_slides(board);
        match Packed::of(board, variant) {
            _ if slides.is_empty() => None,
            Some(packed) => Some(self.compare_in(&packed, board, &slides, played)),
            None => Some(self.compare_in(&plain, board, &slides, played)),
        }
    }

    /// The health of each possible slide `ahead` spawns further on, if the bitboard holds the game.
    pub(crate) fn healths(&mut self, board: &Board, variant: Variant, ahead: u8) -> [f32; 4] {
        let mut healths = [0.0; 4];
        if let Some(model) = Packed::of(board, variant) {
            let (scale, (mut tree, _)) = (Scale::of(board, variant), self.tree(&model, board));
            model.slides(&model.load(board), |direction, slid| {
                healths[direction as usize] = scale.health(tree.after_slide(&slid, ahead));
            });
        }
        healths
    }

    /// The tree under `board`, and what losing there would cost.
    fn tree<'a, M: Model>(&'a mut self, model: &'a M, board: &Board) -> (Tree<'a, M>, f32) {
        self.cache.clear();
        let loss = COSTS.loss(largest_exponent(board));
        let lost = model.cost(&model.load(board)) + loss;
        (Tree { model, cache: &mut self.cache, lost, margin: MARGIN * loss, spawns: 0 }, loss)
    }

    fn compare_in<M: Model>(
        &mut self,
        model: &M,
        board: &Board,
        safe: &[(Direction, Board)],
        played: Option<(Direction, &Board)>,
    ) -> Comparison {
        let depth = self.depth;
        let (mut tree, loss) = self.tree(model, board);
        let (best, ahead) = deepen(&mut tree, safe, loss, depth, budget(board, depth));
        let played = played.map(|(direction, next)| Played {
            expected: tree.after_slide(&model.load(&board.slide(direction).0), ahead),
            spawned: tree.before_slide(&model.load(next), ahead.saturating_sub(1)),
            reckless: safe.iter().all(|&(way, _)| way != direction),
        });
        Comparison { best, played }
    }
}

/// Looks one move further in each pass. Gives the best slide, and how many spawns it was followed.
///
/// A slide that has fallen behind keeps its old cost, and comes back if the leader's gets worse.
pub(super) fn deepen<M: Model>(
    tree: &mut Tree<M>,
    slides: &[(Direction, Board)],
    loss: f32,
    depth: u8,
    budget: u64,
) -> (Candidate, u8) {
    let candidate = |(direction, slid): &(Direction, Board)| {
        (Candidate { direction: *direction, cost: f32::MIN }, tree.model.load(slid))
    };
    let mut slides: Vec<_> = slides.iter().map(candidate).collect();
    let mut ahead = u8::from(depth > 1);
    loop {
        let (mut leader, mut least) = (0, f32::INFINITY);
        for (index, (slide, slid)) in slides.iter_mut().enumerate() {
            if slide.cost < least + TOP_MARGIN * loss {
                slide.cost = tree.after_slide(slid, ahead);
                if slide.cost < least {
                    (leader, least) = (index, slide.cost);
                }
            }
        }
        slides.swap(0, leader);
        slides[1..].sort_by(|(one, _), (other, _)| one.cost.total_cmp(&other.cost));
        let clear = slides.get(1).is_none_or(|(second, _)| second.cost > least + CLEAR_LEAD * loss);
        let spent = tree.spawns * tree.model.work() >= budget;
        if spent || ahead + 1 == depth || (clear && ahead >= FAR_ENOUGH) {
            return (slides[0].0, ahead);
        }
        ahead += 1;
    }
}

/// Games are lost when unlike tiles leave little room, so each further kind doubles the budget.
///
/// `room` is the cells less the kinds of tile. At a room of 8, the budget is that of the depth alone.
pub(super) fn budget(board: &Board, depth: u8) -> u64 {
    let kinds = board.places().fold(0_u64, |kinds, at| kinds | 1 << board.exponent(at)) >> 1;
    let room = board.places().count() as u32 - kinds.count_ones();
    BUDGET << depth << 8 >> room.clamp(5, 11)
}
