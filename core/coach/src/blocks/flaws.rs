//! What is wrong with a field, as one number.

use tilereel_engine::blocks::{Blocks, COLUMNS, SHOWN_ROWS};

use super::position::row;

const FULL_ROW: u16 = (1 << COLUMNS) - 1;

/// What each flaw of a field costs.
struct Costs {
    landing_row: u32,
    edge_along_a_row: u32,
    edge_up_a_column: u32,
    hole: u32,
    row_with_a_hole: u32,
    well_cell: u32,
}

const STACKING: Costs = Costs {
    landing_row: 4,
    edge_along_a_row: 3,
    edge_up_a_column: 9,
    hole: 8,
    row_with_a_hole: 0,
    well_cell: 3,
};
/// A new hole is one more row to dig through, so it costs far more.
const DIGGING: Costs = Costs {
    landing_row: 16,
    edge_along_a_row: 15,
    edge_up_a_column: 22,
    hole: 166,
    row_with_a_hole: 79,
    well_cell: 21,
};
const GARBAGE_ROW_LEFT: u32 = 130;
/// For each cell over the hole of the top row of garbage, and over that of the next.
const CELL_OVER_A_HOLE: [u32; 2] = [75, 16];

/// The flaws of the field that a lock has just left.
pub(super) fn cost(blocks: &Blocks) -> u32 {
    let Some(left) = blocks.garbage_left() else {
        return untidiness(blocks, 0..SHOWN_ROWS + 4, &STACKING);
    };
    if left == 0 {
        return 0;
    }
    let floor = blocks.garbage_in_field() as i8;
    let height = (floor..SHOWN_ROWS + 4).take_while(|&y| row(blocks, y) != 0).count();
    let stack = floor..floor + height as i8;
    let mut cost = GARBAGE_ROW_LEFT * left as u32 + untidiness(blocks, stack.clone(), &DIGGING);
    for (y, each) in (0..floor).rev().zip(CELL_OVER_A_HOLE) {
        let hole = FULL_ROW ^ row(blocks, y);
        cost += each * stack.clone().filter(|&y| row(blocks, y) & hole != 0).count() as u32;
    }
    cost
}

fn untidiness(blocks: &Blocks, rows: std::ops::Range<i8>, costs: &Costs) -> u32 {
    let landing =
        blocks.last_lock().map_or(0, |lock| lock.cells.iter().map(|&(_, y)| y as u32).sum());
    let mut cost = costs.landing_row * landing / 4;
    let (mut above, mut covered) = (0, 0);
    let mut well_depths = [0; COLUMNS as usize];
    for filled in rows.rev().map(|y| row(blocks, y)) {
        let (left, right) = (filled << 1 | 1, filled >> 1 | 1 << (COLUMNS - 1));
        cost += costs.edge_along_a_row * ((filled | 1 << COLUMNS) ^ left).count_ones();
        cost += costs.edge_up_a_column * (filled ^ above).count_ones();
        let holes = (covered & !filled).count_ones();
        cost += costs.hole * holes + costs.row_with_a_hole * u32::from(holes > 0);
        let wells = left & right & !filled;
        for (x, depth) in well_depths.iter_mut().enumerate() {
            *depth = (*depth + 1) * u32::from(wells >> x & 1);
            cost += costs.well_cell * *depth;
        }
        above = filled;
        covered |= filled;
    }
    cost + costs.edge_up_a_column * (FULL_ROW ^ above).count_ones()
}
