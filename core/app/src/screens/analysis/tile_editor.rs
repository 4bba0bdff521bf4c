//! Changing a board's tiles one by one, under a cursor.

use tilereel_engine::tiles::{Board, Direction};
use tilereel_plugin::{Cell, Field, Ink, Notice, Role, Tone, View};

use crate::controls::{Command, Control, HELP, control};
use crate::games::tiles;
use crate::typed_board::{self, LARGEST_TILE, NoBoard};

const LARGEST_EXPONENT: u8 = LARGEST_TILE.ilog2() as u8;

pub(super) const CONTROLS: [Control; 10] = [
    control!(Command::Move(b'L'), "left", "cursor", [Left, 'a', 'h'], "Move the cursor left"),
    control!(Command::Move(b'U'), "up", "cursor", [Up, 'w', 'k'], "Move the cursor up"),
    control!(Command::Move(b'D'), "down", "cursor", [Down, 's', 'j'], "Move the cursor down"),
    control!(Command::Move(b'R'), "right", "cursor", [Right, 'd', 'l'], "Move the cursor right"),
    control!(
        Command::Adjust(1),
        "double",
        "double",
        ['+', '=', ' '],
        "Double the tile, or add a 2"
    ),
    control!(Command::Adjust(-1), "halve", "halve", ['-'], "Halve the tile"),
    control!(Command::Reset, "clear", "clear", [Backspace, Delete, '.'], "Empty the cell"),
    control!(Command::Yes, "ok", "done", [Enter, 't'], "Analyse this board"),
    control!(Command::No, "cancel", "cancel", [Escape], "Leave the board as it was"),
    HELP,
];

pub(super) struct TileEditor {
    board: Board,
    cursor: (u8, u8),
    /// The digits that have been typed in this cell.
    digits: String,
}

impl TileEditor {
    pub(super) fn new(board: Board) -> Self {
        Self { board, cursor: (0, 0), digits: String::new() }
    }

    pub(super) fn handle(&mut self, command: Command) {
        self.digits.clear();
        match command {
            Command::Move(code) => {
                let (down, right) = Direction::from_code(code).map_or((0, 0), Direction::step);
                let ((rows, columns), (row, column)) = (self.board.size(), self.cursor);
                self.cursor = (
                    row.saturating_add_signed(down).min(rows - 1),
                    column.saturating_add_signed(right).min(columns - 1),
                );
            }
            Command::Adjust(step) => {
                let exponent = self.board.exponent(self.cursor).saturating_add_signed(step as i8);
                self.put(exponent.min(LARGEST_EXPONENT));
            }
            _ => self.put(0),
        }
    }

    /// Puts the tile that is written out under the cursor.
    pub(super) fn set(&mut self, word: &str) -> Result<(), NoBoard> {
        self.put(typed_board::exponent(word)?);
        Ok(())
    }

    /// Puts there the smallest tile that starts with the digits so far, or else with this one.
    pub(super) fn type_digit(&mut self, digit: &str) -> bool {
        let starting = |digits: &str| {
            (1..=LARGEST_EXPONENT)
                .find(|exponent| (1_u64 << exponent).to_string().starts_with(digits))
        };
        self.digits += digit;
        if starting(&self.digits).is_none() {
            self.digits = digit.into();
        }
        let exponent = if self.digits == "0" { Some(0) } else { starting(&self.digits) };
        exponent.map(|exponent| self.put(exponent)).is_some()
    }

    pub(super) fn finish(&self) -> Result<Board, NoBoard> {
        if self.board.tile_count() == 0 { Err(NoBoard::Empty) } else { Ok(self.board) }
    }

    /// The cursor is a pair of brackets, which every frontend can show.
    pub(super) fn draw(&self, view: &mut View) {
        let mut grid = tiles::grid(&self.board, |_| false);
        match grid.cells.iter_mut().find(|cell| cell.at == self.cursor) {
            Some(cell) => (cell.text, cell.role) = (format!("[{}]", cell.text), Role::Active),
            None => grid
                .cells
                .push(Cell::new(self.cursor, Ink::default(), Role::Active).with_text("[.]")),
        }
        view.grid = Some(grid);
        view.fields =
            vec![Field::new("Row", self.cursor.0 + 1), Field::new("Column", self.cursor.1 + 1)];
        view.text.clear();
        view.notice =
            Some(Notice::new(Tone::Plain, "Type a number to put that tile in the brackets."));
    }

    fn put(&mut self, exponent: u8) {
        let before = self.board;
        self.board = Board::new(before.size().0, before.size().1);
        for at in before.places() {
            self.board.place(at, if at == self.cursor { exponent } else { before.exponent(at) });
        }
    }
}
