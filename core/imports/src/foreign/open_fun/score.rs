//! The scores that 2048 Open Fun Game gives, which are not always those of the rules.
//!
//! Before July 2026 a merge scored one of its two tiles, and since then it scores both. A game
//! that was going on keeps the points that it had, and nothing in its file says where that was.

use tilereel_engine::tiles::Direction;
use tilereel_engine::{Game, Log};

/// What a merge of two tiles scores by their exponent: before the change, and after it.
type Points = fn(u8) -> (u64, u64);

/// They differ only from two tiles of 128K on, where the app's values are not each other's double.
const SCORINGS: [Points; 3] = [
    |exponent| (1 << exponent, 2 << exponent),
    |exponent| (app_value(exponent), 2 * app_value(exponent)),
    |exponent| (app_value(exponent), app_value(exponent + 1)),
];

/// The app takes its 256K tile for 263,944, and doubles that.
fn app_value(exponent: u8) -> u64 {
    match exponent.checked_sub(18) {
        Some(doublings) => 263_944 << doublings,
        None => 1 << exponent,
    }
}

/// How the app came to a score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    /// Every merge gave half.
    Half,
    /// The early ones did.
    PartlyHalf,
    /// None did.
    Whole,
}

/// How the app can have given `points` for the moves of the valid `log`, if it can.
pub(super) fn explain(points: u64, log: &Log, took_back: bool) -> Option<Counted> {
    let totals = merges(log).fold([(0, 0); SCORINGS.len()], |totals, merged| {
        std::array::from_fn(|index| {
            let (half, whole) = sum(&merged, SCORINGS[index]);
            (totals[index].0 + half, totals[index].1 + whole)
        })
    });
    if totals.iter().any(|&(half, _)| half == points) {
        return Some(Counted::Half);
    }
    if totals.iter().any(|&(_, whole)| whole == points) {
        return Some(Counted::Whole);
    }
    // Taking a move back takes off what it would score now, so the halves of moves that are no
    // longer in the file may be missing too.
    if took_back && totals.iter().any(|&(half, whole)| (half..whole).contains(&points)) {
        return Some(Counted::PartlyHalf);
    }
    // The score if the change had come after each move in turn.
    let mut scores = totals.map(|(_, whole)| whole);
    for merged in merges(log) {
        for (score, scoring) in scores.iter_mut().zip(SCORINGS) {
            let (half, whole) = sum(&merged, scoring);
            *score -= whole - half;
        }
        if scores.contains(&points) {
            return Some(Counted::PartlyHalf);
        }
    }
    None
}

/// The points for these tiles, of which two make a merge.
fn sum(merged: &[u8], scoring: Points) -> (u64, u64) {
    let points = || merged.iter().map(|&exponent| scoring(exponent));
    (
        points().map(|(half, _)| half).sum::<u64>() / 2,
        points().map(|(_, whole)| whole).sum::<u64>() / 2,
    )
}

/// For each move, the exponents of the tiles that merge.
fn merges(log: &Log) -> impl Iterator<Item = Vec<u8>> {
    let mut game = Game::start(log.header()).expect("the log is valid");
    log.moves().map_while(move |step| {
        let Game::Tiles(tiles) = &game else { return None };
        let (board, direction) = (*tiles.board(), Direction::from_code(step.code)?);
        game.play(step).ok()?;
        Some(board.merging_tiles(direction))
    })
}
