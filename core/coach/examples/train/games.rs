//! The games that the network plays against chance, and what it learns from them.

use tilereel_engine::Dice;
use tilereel_engine::tiles::bitboard::{SLID_ROWS, empty_cells, transpose};

use crate::learner::Learner;
use crate::points::points;
use crate::tuples::symmetries;

/// The lambda of TD(lambda): how much of a target comes from what happened later in the game.
const LAMBDA: f32 = 0.5;
/// A lost game is taken up again from half way, this many times, since its end is the hard part.
const RESTARTS: usize = 4;
/// Each game is followed by so many from promoted positions.
const PROMOTIONS: usize = 2;
/// Tiles from this exponent up may be promoted, and none past the other.
const LEAST_PROMOTED: u64 = 5;
const MOST_PROMOTED: u64 = 14;
/// No game goes on to where two tiles of 32768 could meet, which four bits cannot hold.
const MOST_POINTS: u32 = 850_000;

/// What a round of training came to.
#[derive(Default)]
pub(crate) struct Round {
    pub(crate) moves: u64,
    /// The last board of each game that was played from the start, at the first attempt.
    pub(crate) ends: Vec<u64>,
}

/// Plays and learns until at least `moves` are made, `guided` or not by [`corner_bonus`].
pub(crate) fn train(learner: &mut Learner, dice: &mut Dice, moves: u64, guided: bool) -> Round {
    let mut round = Round::default();
    while round.moves < moves {
        let mut slides = vec![spawn(0, dice)];
        for promotion in 0..=PROMOTIONS {
            for attempt in 0..=RESTARTS {
                let start = if attempt == 0 { 0 } else { slides.len() - 1 };
                play(learner, dice, &mut slides, guided);
                learn(learner, &slides[start..]);
                round.moves += (slides.len() - start) as u64;
                if (promotion, attempt) == (0, 0) {
                    round.ends.extend(slides.last());
                }
                slides.truncate(start.midpoint(slides.len() - 1) + 1);
            }
            let taken = slides[dice.below(slides.len() as u32) as usize];
            slides = vec![promoted(taken, dice)];
        }
    }
    round
}

/// The board with its tiles doubled from some size up.
///
/// Few games last until the late stages, so they get their share of training from such boards.
fn promoted(board: u64, dice: &mut Dice) -> u64 {
    let largest = exponents(board).fold(0, u64::max);
    if !(LEAST_PROMOTED..MOST_PROMOTED).contains(&largest) {
        return board;
    }
    let least = LEAST_PROMOTED + u64::from(dice.below((largest + 1 - LEAST_PROMOTED) as u32));
    let doubled = exponents(board).map(|exponent| exponent + u64::from(exponent >= least));
    doubled.enumerate().map(|(cell, exponent)| exponent << (4 * cell)).sum()
}

pub(crate) fn exponents(board: u64) -> impl Iterator<Item = u64> {
    (0..16).map(move |cell| board >> (4 * cell) & 15)
}

/// Goes on from the last of `slides` to the end of the game, with no search.
fn play(learner: &Learner, dice: &mut Dice, slides: &mut Vec<u64>, guided: bool) {
    let rows = &*SLID_ROWS;
    while points(slides[slides.len() - 1]) < MOST_POINTS {
        let board = spawn(slides[slides.len() - 1], dice);
        let columns = transpose(board);
        let [[left, up], [right, down]] = [false, true].map(|backwards| {
            [rows.board(board, backwards), transpose(rows.board(columns, backwards))]
        });
        let possible = [left, up, right, down].into_iter().filter(|&slid| slid != board);
        possible.clone().for_each(|slid| learner.prefetch(slid));
        let (mut best, mut most) = (board, f32::MIN);
        for slid in possible {
            let value = learner.value(slid) + if guided { corner_bonus(slid) } else { 0.0 };
            if value > most {
                (best, most) = (slid, value);
            }
        }
        if best == board {
            return;
        }
        slides.push(best);
    }
}

/// Points for large tiles that run from a corner along an edge.
///
/// The network keeps to the layout that it first succeeds with. Unguided, that has the largest
/// tile away from the corner, and almost never makes 16384.
fn corner_bonus(slid: u64) -> f32 {
    let along_the_top = |board: u64| {
        exponents(board).zip([8, 4, 2, 1]).map(|(exponent, weight)| weight << exponent).sum::<u32>()
    };
    symmetries(slid).map(along_the_top).into_iter().fold(0, u32::max) as f32
}

/// Learns from the end backwards, so that one game carries the news of its loss a long way.
fn learn(learner: &mut Learner, slides: &[u64]) {
    let mut target = points(slides[slides.len() - 1]) as f32;
    for (index, &slid) in slides.iter().enumerate().rev() {
        learner.prefetch_errors(slides[index.saturating_sub(2)]);
        let value = learner.value(slid);
        learner.correct(slid, target - value);
        target = LAMBDA * target + (1.0 - LAMBDA) * value;
    }
}

fn spawn(slid: u64, dice: &mut Dice) -> u64 {
    let mut empty = empty_cells(slid);
    for _ in 0..dice.below(empty.count_ones()) {
        empty &= empty - 1;
    }
    let exponent = if dice.below(10) == 0 { 2 } else { 1 };
    slid | exponent << empty.trailing_zeros()
}
