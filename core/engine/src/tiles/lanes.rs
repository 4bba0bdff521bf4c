//! The lanes and edges of every size of board, worked out at compile time.

use super::Direction;

/// Every board is laid out ten cells wide, so one `u128` has a bit for each cell.
pub(super) const STRIDE: usize = 10;
/// The diagonals of the largest board, rounded up so that a mask keeps an index in range.
pub(super) const LANES: usize = 32;

impl Direction {
    /// The lane that a cell lies in, when sliding this way.
    const fn lane(self, row: usize, column: usize) -> usize {
        match self {
            Self::Up | Self::Down => column,
            Self::Left | Self::Right => row,
            Self::UpLeft | Self::DownRight => row + STRIDE - column,
            Self::UpRight | Self::DownLeft => row + column,
        }
    }

    /// The same step as a change of cell number.
    pub(super) const fn offset(self) -> i8 {
        self.step().0 * STRIDE as i8 + self.step().1
    }
}

/// For each direction, the lane of each cell.
pub(super) static LANE_OF: [[u8; 128]; 8] = {
    let mut table = [[0; 128]; 8];
    let mut entry = 0;
    while entry < 8 * 100 {
        let (direction, cell) = (entry / 100, entry % 100);
        table[direction][cell] = Direction::ALL[direction].lane(cell / STRIDE, cell % STRIDE) as u8;
        entry += 1;
    }
    table
};

/// What follows from a board's size alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) rows: u8,
    pub(super) columns: u8,
    /// A bit for each cell.
    pub(super) cells: u128,
    /// For each direction, the cell at which each lane meets the edge.
    pub(super) edges: [[u8; LANES]; 8],
}

pub(super) static SHAPES: [Shape; 100] = {
    let mut shapes = [Shape::new(1, 1); 100];
    let mut index = 0;
    while index < 100 {
        shapes[index] = Shape::new(index / 10 + 1, index % 10 + 1);
        index += 1;
    }
    shapes
};

impl Shape {
    const fn new(rows: usize, columns: usize) -> Self {
        let mut shape =
            Self { rows: rows as u8, columns: columns as u8, cells: 0, edges: [[0; LANES]; 8] };
        let mut entry = 0;
        while entry < 8 * rows * columns {
            let (direction, row, column) =
                (Direction::ALL[entry % 8], entry / 8 / columns, entry / 8 % columns);
            let ahead_row = row.wrapping_add_signed(direction.step().0 as isize);
            let ahead_column = column.wrapping_add_signed(direction.step().1 as isize);
            let cell = row * STRIDE + column;
            if ahead_row >= rows || ahead_column >= columns {
                shape.edges[direction as usize][direction.lane(row, column)] = cell as u8;
            }
            shape.cells |= 1 << cell;
            entry += 1;
        }
        shape
    }
}
