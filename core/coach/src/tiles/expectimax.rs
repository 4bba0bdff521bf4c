//! Expectimax: the player takes the cheapest slide, and chance takes the mean over the spawns.

use tilereel_engine::tiles::{Board, Direction};

use super::cache::Cache;

/// A way to hold boards, slide them, spawn on them and put a cost on them.
pub(super) trait Model {
    /// Its own form of a board.
    type Position: Copy;

    /// What weighing one spawn takes from a search's budget.
    fn work(&self) -> u64;

    fn load(&self, board: &Board) -> Self::Position;

    fn key(&self, board: &Self::Position) -> u64;

    fn cost(&self, board: &Self::Position) -> f32;

    /// Visits each possible slide.
    fn slides(&self, board: &Self::Position, visit: impl FnMut(Direction, Self::Position));

    /// Visits the boards that can follow a slide, each with its chance and with how much of the
    /// `ahead` spawns it uses up. It may leave out spawns, but none that can end the game.
    fn spawns(&self, slid: &Self::Position, ahead: u8, visit: impl FnMut(Self::Position, f32, u8));

    /// A quicker way to the expected cost one spawn ahead, with the number of spawns weighed.
    fn shortcut(&self, _slid: &Self::Position) -> Option<(f32, u64)> {
        None
    }
}

/// The tree under one position.
pub(super) struct Tree<'a, M> {
    pub(super) model: &'a M,
    pub(super) cache: &'a mut Cache,
    /// The cost of a board on which nothing slides.
    pub(super) lost: f32,
    /// A slide is not followed if it looks this much worse than another has proved to be.
    pub(super) margin: f32,
    /// How many spawns have been weighed.
    pub(super) spawns: u64,
}

impl<M: Model> Tree<'_, M> {
    /// The expected cost of a board that has just slid, after `ahead` more spawns and slides.
    pub(super) fn after_slide(&mut self, slid: &M::Position, ahead: u8) -> f32 {
        let model = self.model;
        if ahead == 0 {
            return model.cost(slid);
        }
        let key = model.key(slid);
        if let Some(known) = self.cache.get(key, ahead) {
            return known;
        }
        let mut expected = 0.0;
        if ahead == 1
            && let Some((cost, spawns)) = model.shortcut(slid)
        {
            expected = cost;
            self.spawns += spawns;
        } else {
            model.spawns(slid, ahead, |board, chance, used| {
                expected += chance * self.before_slide(&board, ahead.saturating_sub(used));
            });
        }
        self.cache.put(key, ahead, expected);
        expected
    }

    /// The expected cost of the best slide, with `ahead` spawns and slides after it.
    pub(super) fn before_slide(&mut self, board: &M::Position, ahead: u8) -> f32 {
        self.spawns += 1;
        let model = self.model;
        let mut slides = [(f32::INFINITY, *board); Direction::ALL.len()];
        let (mut count, mut likeliest) = (0, 0);
        model.slides(board, |_, slid| {
            slides[count] = (model.cost(&slid), slid);
            if slides[count].0 < slides[likeliest].0 {
                likeliest = count;
            }
            count += 1;
        });
        if count == 0 {
            return self.lost;
        }
        if ahead == 0 {
            return slides[likeliest].0;
        }
        slides.swap(0, likeliest);
        let mut best = f32::INFINITY;
        for (looks, slid) in &slides[..count] {
            if *looks < best + self.margin {
                best = best.min(self.after_slide(slid, ahead));
            }
        }
        best
    }
}
