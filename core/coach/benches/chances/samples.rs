//! Positions from games of many strengths, each with a goal and whether it was reached.

use tilereel_coach::fitting::{AHEAD, Evidence, Outlook, Survival};
use tilereel_engine::Dice;
use tilereel_engine::tiles::{Board, Direction};

use crate::common::Style::{self, Coach, Corner, Greedy, Heuristic, Random};
use crate::common::{header, slides};

/// A way to play, its random moves in 1,000, and one in how many of its positions is taken.
///
/// That share is the same in all its games. A fixed number from each would favour the short ones.
pub(crate) const PLAYERS: [(Style, u32, u32); 16] = [
    (Random, 0, 5),
    (Greedy, 0, 10),
    (Corner, 0, 10),
    (Heuristic(Some(1)), 300, 10),
    (Heuristic(Some(1)), 100, 20),
    (Heuristic(Some(1)), 20, 30),
    (Heuristic(Some(1)), 0, 40),
    (Heuristic(Some(2)), 30, 50),
    (Heuristic(Some(2)), 0, 100),
    (Heuristic(Some(5)), 0, 150),
    (Coach(Some(1)), 100, 30),
    (Coach(Some(1)), 20, 60),
    (Coach(Some(1)), 3, 150),
    (Coach(Some(1)), 0, 200),
    (Coach(Some(2)), 1, 250),
    (Coach(Some(4)), 0, 300),
];

/// Blunders are rare and matter most in a review, so they are taken this many times as often.
const BLUNDERS_OFTENER: u32 = 30;

pub(crate) struct Sample {
    /// An index into [`PLAYERS`].
    pub(crate) player: usize,
    /// Whether it was taken for being a blunder, beyond the usual share.
    pub(crate) blunder: bool,
    pub(crate) evidence: Evidence,
    /// Of the slide that was played.
    pub(crate) outlook: Outlook,
    pub(crate) goal: u32,
    pub(crate) reached: bool,
}

impl Sample {
    pub(crate) fn chance(&self, model: &Survival) -> f32 {
        model.chance(model.level(&self.evidence), &self.outlook, self.goal)
    }
}

/// Each position comes with three goals: the next tile, and the two after it.
pub(crate) fn play(seed: &str, games: u32) -> Vec<Sample> {
    let (mut samples, mut dice) = (Vec::new(), Dice::new(seed));
    for (player, (style, slips, one_in)) in PLAYERS.into_iter().enumerate() {
        for game in 1..=games {
            let header = header("2048", &format!("{seed}-{player}-{game}"));
            let (log, end) = style.play_with_slips(header, usize::MAX, slips);
            let (slides, largest) = (slides(&log), end.outcome().figures[0]);
            let evidence = Evidence::of(&slides);
            for (board, played) in &slides {
                let usual = dice.below(one_in) == 0;
                let blunder = !usual
                    && slips > 0
                    && dice.below(one_in) < BLUNDERS_OFTENER
                    && is_blunder(&outlook(board, *played, 0));
                if !usual && !blunder {
                    continue;
                }
                let outlook = outlook(board, *played, AHEAD);
                let next = board.slide(*played).0.largest().ilog2() + 1;
                for goal in next..next + 3 {
                    let reached = largest >= 1 << goal;
                    samples.push(Sample { player, blunder, evidence, outlook, goal, reached });
                }
            }
        }
    }
    samples
}

fn outlook(board: &Board, played: Direction, ahead: u8) -> Outlook {
    let mut slides = Outlook::of_slides(board, ahead).into_iter();
    slides.find(|slide| slide.direction == played).expect("the slide was possible")
}

fn is_blunder(outlook: &Outlook) -> bool {
    outlook.value < 0.8 * outlook.best_value
}
