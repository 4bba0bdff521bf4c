//! A player that looks only at the field and the falling piece, and in dig at the one in hold.
//!
//! It keeps no plan. Before each move it tries every turn, run of shifts and drop under the real
//! rules and gravity, and takes the first move of the shortest way to the tidiest field.

use tilereel_engine::Move;
use tilereel_engine::blocks::Blocks;

use super::flaws;
use super::position::tried;

pub(crate) fn choose(blocks: &Blocks) -> Move {
    let gap_ms = (140 - 8 * blocks.level().min(15) as u32).min(80);
    let (cost, code) = best_drop(blocks, gap_ms);
    // Only digging needs the choice of two pieces.
    let held = blocks.garbage_left().and_then(|_| tried(blocks, Blocks::HOLD, gap_ms));
    let should_hold = held.is_some_and(|held| best_drop(&held, gap_ms).0 < cost);
    Move { code: if should_hold { Blocks::HOLD } else { code }, gap_ms }
}

/// The cost of the tidiest field that the falling piece can leave, and the first move towards it.
fn best_drop(blocks: &Blocks, gap_ms: u32) -> (u32, u8) {
    let steer = |from: &Blocks, code| {
        tried(from, code, gap_ms).filter(|next| next.pieces() == blocks.pieces())
    };
    // With nothing else possible, as when time is about to run out, it waits.
    let mut best = (u32::MAX, 0, Move::WAIT);
    let mut drop_from = |from: &Blocks, moves: u32, first: u8| {
        if let Some(dropped) = tried(from, Blocks::HARD_DROP, gap_ms)
            && dropped.pieces() == blocks.pieces() + 1
        {
            best = best.min((flaws::cost(&dropped), moves, first));
        }
    };
    for turn in [None, Some(Blocks::CLOCKWISE), Some(Blocks::ANTICLOCKWISE), Some(Blocks::FLIP)] {
        let turned = match turn {
            Some(code) => steer(blocks, code),
            None => Some(blocks.clone()),
        };
        let Some(turned) = turned else { continue };
        let turns = u32::from(turn.is_some());
        drop_from(&turned, turns, turn.unwrap_or(Blocks::HARD_DROP));
        for shift in [Blocks::LEFT, Blocks::RIGHT] {
            let run = std::iter::successors(steer(&turned, shift), |from| steer(from, shift));
            for (shifts, shifted) in (1..).zip(run) {
                drop_from(&shifted, turns + shifts, turn.unwrap_or(shift));
            }
        }
    }
    (best.0, best.2)
}
