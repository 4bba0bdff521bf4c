//! The eight ways to slide.

/// A way to slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its direction")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    /// The four straight directions, then the four diagonals.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// Its character in a log.
    pub const fn code(self) -> u8 {
        b"UDLRQEZC"[self as usize]
    }

    /// The direction that a log's character stands for.
    pub fn from_code(code: u8) -> Option<Self> {
        // A table, because branching on a player's moves is mostly mispredicted.
        const BY_CODE: [Option<Direction>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < Direction::ALL.len() {
                table[Direction::ALL[index].code() as usize] = Some(Direction::ALL[index]);
                index += 1;
            }
            table
        };
        BY_CODE[usize::from(code)]
    }

    /// One step that way, in rows and columns.
    pub const fn step(self) -> (i8, i8) {
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }
}
