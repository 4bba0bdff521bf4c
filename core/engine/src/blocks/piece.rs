//! The seven pieces, and how they turn.

/// A piece, by the letter that it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its letter")]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

/// A column and a row of the field. x grows to the right and y upwards.
pub type Point = (i8, i8);

/// Each piece as it is dealt: the side of its box, and its cells from the box's top left.
const DEALT: [(i8, [Point; 4]); 7] = [
    (4, [(0, -1), (1, -1), (2, -1), (3, -1)]),
    (3, [(0, 0), (0, -1), (1, -1), (2, -1)]),
    (3, [(2, 0), (0, -1), (1, -1), (2, -1)]),
    (2, [(0, 0), (1, 0), (0, -1), (1, -1)]),
    (3, [(1, 0), (2, 0), (0, -1), (1, -1)]),
    (3, [(1, 0), (0, -1), (1, -1), (2, -1)]),
    (3, [(0, 0), (1, 0), (1, -1), (2, -1)]),
];

/// The cells of each piece in each facing.
const CELLS: [[[Point; 4]; 4]; 7] = {
    let mut table = [[[(0, 0); 4]; 4]; 7];
    let mut entry = 0;
    while entry < 7 * 4 {
        let (piece, cell) = (entry / 4, entry % 4);
        let (side, mut point) = (DEALT[piece].0, DEALT[piece].1[cell]);
        let mut facing = 0;
        while facing < 4 {
            table[piece][facing][cell] = point;
            point = (side - 1 + point.1, -point.0);
            facing += 1;
        }
        entry += 1;
    }
    table
};

/// The kicks of a clockwise turn, by the facing that it starts from.
const KICKS: [[Point; 4]; 4] = [
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Point; 4]; 4] = [
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];

impl Piece {
    /// In the order of their letters.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];
    pub(super) const LETTERS: &str = "IJLOSTZ";

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::LETTERS.find(letter.to_ascii_uppercase()).map(|index| Self::ALL[index])
    }

    /// Its letter.
    pub fn letter(self) -> char {
        char::from(Self::LETTERS.as_bytes()[self as usize])
    }

    /// Its cells as it is dealt, from the top left of its box: x from 0 to 3, and y 0 or -1.
    pub fn cells(self) -> [Point; 4] {
        DEALT[self as usize].1
    }
}

/// A way to turn, as clockwise quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

/// A piece somewhere in the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) piece: Piece,
    pub(super) facing: usize,
    /// The top left of its box.
    pub(super) corner: Point,
}

impl Placement {
    pub(super) fn entering(piece: Piece) -> Self {
        Self { piece, facing: 0, corner: (if piece == Piece::O { 4 } else { 3 }, 21) }
    }

    pub(super) fn cells(self) -> [Point; 4] {
        CELLS[self.piece as usize][self.facing].map(|(x, y)| (self.corner.0 + x, self.corner.1 + y))
    }

    pub(super) fn lowest_row(self) -> i8 {
        self.cells().into_iter().fold(i8::MAX, |lowest, (_, y)| lowest.min(y))
    }

    pub(super) fn moved(self, (right, up): Point) -> Self {
        Self { corner: (self.corner.0 + right, self.corner.1 + up), ..self }
    }

    pub(super) fn turned(self, turn: Turn) -> Self {
        Self { facing: (self.facing + turn as usize) % 4, ..self }
    }

    /// What to try, in order, when the turn does not fit in place.
    pub(super) fn kicks(self, turn: Turn) -> Option<[Point; 4]> {
        let table = match self.piece {
            Piece::O => return None,
            Piece::I => I_KICKS,
            _ => KICKS,
        };
        match turn {
            Turn::Clockwise => Some(table[self.facing]),
            Turn::Anticlockwise => Some(table[self.turned(turn).facing].map(|(x, y)| (-x, -y))),
            Turn::Half => None,
        }
    }
}
