//! The top of the search: which slides to weigh, and how far ahead.

use tilereel_engine::tiles::{Board, Direction, Variant};

use super::cache::Cache;
use super::cost::COSTS;
use super::expectimax::{Model, Tree};
use super::packed::Packed;
use super::plain::Plain;
use crate::DEPTHS;

/// The margin within the tree, as a share of the cost of losing.
const MARGIN: f32 = 0.001;
/// A first slide is dropped once it is this far behind, as a share of the cost of losing.
const FIRST_MARGIN: f32 = 0.001;

/// How hard to search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// How many moves to look ahead at most.
    depth: u8,
    /// No deeper pass is begun after this much of [`Model::work`].
    work: u64,
}

impl Effort {
    pub(crate) fn of_depth(depth: u8) -> Self {
        let depth = depth.clamp(*DEPTHS.start(), *DEPTHS.end());
        Self { depth, work: 300 * 3_u64.pow(depth.into()) }
    }

    /// The same, with no more than this `work`.
    pub(super) fn within(self, work: u64) -> Self {
        Self { work: self.work.min(work), ..self }
    }
}

/// A slide and its expected cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighed {
    pub(super) direction: Direction,
    pub(super) cost: f32,
    /// Whether the next spawn can end the game, although another slide is safe from that.
    pub(super) reckless: bool,
}

/// The best slide, and what became of the one that was played. All costs look equally far ahead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    pub(super) best: Weighed,
    /// The slide that was played, and the cost once its spawn is known.
    pub(super) played: Option<(Weighed, f32)>,
}

#[derive(Clone, Copy)]
enum Question<'a> {
    /// Only which slide is best.
    Choice,
    /// Also its cost, and that of a slide which led to this board.
    Costs(Option<(Direction, &'a Board)>),
}

/// A search's working memory. Nothing in it affects the next search.
#[derive(Debug, Default)]
pub(crate) struct Search {
    cache: Cache,
}

impl Search {
    /// The best slide, if any is possible. It is never a reckless one.
    pub(crate) fn best(
        &mut self,
        board: &Board,
        variant: Variant,
        effort: Effort,
    ) -> Option<Direction> {
        Some(self.answer(board, variant, effort, Question::Choice)?.best.direction)
    }

    /// Sets the best slide against the one `played`, which comes with the board after its spawn.
    pub(super) fn compare(
        &mut self,
        board: &Board,
        variant: Variant,
        effort: Effort,
        played: Option<(Direction, &Board)>,
    ) -> Option<Comparison> {
        self.answer(board, variant, effort, Question::Costs(played))
    }

    fn answer(
        &mut self,
        board: &Board,
        variant: Variant,
        effort: Effort,
        question: Question,
    ) -> Option<Comparison> {
        let slides = possible_slides(board, variant);
        match Packed::of(board, variant) {
            Some(packed) => self.deepen(&packed, board, slides, effort, question),
            None => self.deepen(&Plain::of(board, variant), board, slides, effort, question),
        }
    }

    /// Weighs the slides one move further ahead in each pass, dropping those that fall behind.
    fn deepen<M: Model>(
        &mut self,
        model: &M,
        board: &Board,
        mut slides: Vec<(Weighed, Board)>,
        effort: Effort,
        question: Question,
    ) -> Option<Comparison> {
        self.cache.clear();
        let loss = COSTS.loss(board.largest().checked_ilog2()? as u8);
        let lost = model.cost(&model.load(board)) + loss;
        let mut tree =
            Tree { model, cache: &mut self.cache, lost, margin: MARGIN * loss, spawns: 0 };
        let played = match question {
            Question::Choice => None,
            Question::Costs(played) => played,
        };
        let was_played = |slide: &Weighed| played.is_some_and(|(way, _)| way == slide.direction);

        let mut ahead = 0;
        let best = loop {
            for (slide, slid) in &mut slides {
                slide.cost = tree.after_slide(&model.load(slid), ahead);
            }
            let sound = slides.iter().map(|&(slide, _)| slide).filter(|slide| !slide.reckless);
            let best = sound.min_by(|one, other| one.cost.total_cmp(&other.cost))?;
            let bar = if ahead < 2 { f32::INFINITY } else { best.cost + FIRST_MARGIN * loss };
            slides.retain(|(slide, _)| (slide.cost <= bar && !slide.reckless) || was_played(slide));
            let settled = slides.len() == 1 && matches!(question, Question::Choice);
            if settled || ahead + 1 == effort.depth || tree.spawns * model.work() >= effort.work {
                break best;
            }
            ahead += 1;
        };
        let slide = slides.iter().map(|&(slide, _)| slide).find(was_played);
        let spawned =
            played.map(|(_, next)| tree.before_slide(&model.load(next), ahead.saturating_sub(1)));
        Some(Comparison { best, played: slide.zip(spawned) })
    }
}

fn possible_slides(board: &Board, variant: Variant) -> Vec<(Weighed, Board)> {
    let plain = Plain::of(board, variant);
    let mut slides = Vec::with_capacity(variant.directions().len());
    plain.slides(board, |direction, slid| {
        slides.push((Weighed { direction, cost: 0.0, reckless: plain.risks_loss(&slid) }, slid));
    });
    if slides.iter().all(|(slide, _)| slide.reckless) {
        slides.iter_mut().for_each(|(slide, _)| slide.reckless = false);
    }
    slides
}
