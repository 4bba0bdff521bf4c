//! A player that looks only at the field and the falling piece.
//!
//! It keeps no plan. Before each move it tries every turn, run of shifts and drop under the real
//! rules and gravity, and takes the first move of the shortest way to the tidiest field.

use tilereel_engine::Move;
use tilereel_engine::blocks::{Blocks, COLUMNS, SHOWN_ROWS};

use super::position::{row, tried};

const FULL_ROW: u16 = (1 << COLUMNS) - 1;

// What each flaw of a field costs.
const LANDING_ROW: u32 = 4;
const EDGE_ALONG_A_ROW: u32 = 3;
const EDGE_UP_A_COLUMN: u32 = 9;
const HOLE: u32 = 8;
const WELL_CELL: u32 = 3;
const GARBAGE_ROW_LEFT: u32 = 200;
const CELL_OVER_THE_NEXT_HOLE: u32 = 12;

pub(crate) fn choose(blocks: &Blocks) -> Move {
    let gap_ms = (140 - 8 * blocks.level().min(15) as u32).min(80);
    let steer = |from: &Blocks, code| {
        tried(from, code, gap_ms).filter(|next| next.pieces() == blocks.pieces())
    };
    // With nothing else possible, as when time is about to run out, it waits.
    let mut best = (u32::MAX, 0, Move::WAIT);
    let mut drop_from = |from: &Blocks, moves: u32, first: u8| {
        if let Some(dropped) = tried(from, Blocks::HARD_DROP, gap_ms)
            && dropped.pieces() == blocks.pieces() + 1
        {
            best = best.min((untidiness(&dropped), moves, first));
        }
    };
    for turn in [None, Some(Blocks::CLOCKWISE), Some(Blocks::ANTICLOCKWISE), Some(Blocks::FLIP)] {
        let turned = match turn {
            Some(code) => steer(blocks, code),
            None => Some(Box::new(blocks.clone())),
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
    Move { code: best.2, gap_ms }
}

/// The flaws of the field that a lock has just left.
fn untidiness(blocks: &Blocks) -> u32 {
    let landing =
        blocks.last_lock().map_or(0, |lock| lock.cells.iter().map(|&(_, y)| y as u32).sum());
    let mut cost = LANDING_ROW * landing / 4;
    let (mut above, mut covered) = (0, 0);
    let mut well_depths = [0; COLUMNS as usize];
    for filled in (0..SHOWN_ROWS + 4).rev().map(|y| row(blocks, y)) {
        let (left, right) = (filled << 1 | 1, filled >> 1 | 1 << (COLUMNS - 1));
        cost += EDGE_ALONG_A_ROW * ((filled | 1 << COLUMNS) ^ left).count_ones();
        cost += EDGE_UP_A_COLUMN * (filled ^ above).count_ones();
        cost += HOLE * (covered & !filled).count_ones();
        let wells = left & right & !filled;
        for (x, depth) in well_depths.iter_mut().enumerate() {
            *depth = (*depth + 1) * u32::from(wells >> x & 1);
            cost += WELL_CELL * *depth;
        }
        above = filled;
        covered |= filled;
    }
    cost + EDGE_UP_A_COLUMN * (FULL_ROW ^ above).count_ones() + digging_left(blocks)
}

/// In dig, what lies between the player and the goal.
fn digging_left(blocks: &Blocks) -> u32 {
    let Some(left @ 1..) = blocks.garbage_left() else { return 0 };
    let top = blocks.garbage_in_field() as i8 - 1;
    let hole = FULL_ROW ^ row(blocks, top);
    let over = (top + 1..SHOWN_ROWS).filter(|&y| row(blocks, y) & hole != 0).count();
    GARBAGE_ROW_LEFT * left as u32 + CELL_OVER_THE_NEXT_HOLE * over as u32
}
