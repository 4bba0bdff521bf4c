//! The look and the keys of 2048 and 1024.

use tilereel_engine::tiles::{Board, Direction, Tiles};
use tilereel_engine::{Move, Outcome};
use tilereel_plugin::{Cell, Field, Grid, Ink, Key, Motion, Role, Shape, Slide, View};

use super::Layout;
use crate::controls::{Command, Control, HELP, control};

const UNDO: Control = control!(
    Command::Move(Move::UNDO),
    "undo",
    "undo",
    ['u', Backspace],
    "Take back a move. This marks the game"
);
const HINT: Control =
    control!(Command::Hint, "hint", "hint", ['i'], "Show the best move. This marks the game");
const END: Control = control!(Command::End, "end", "end", ['x'], "End the game, after asking");

pub(super) static FOUR_WAY: Layout = Layout {
    name: "2048",
    controls: &[&[
        control!(Command::Move(b'L'), "left", "move", [Left, 'a', 'h'], "Slide left"),
        control!(Command::Move(b'U'), "up", "move", [Up, 'w', 'k'], "Slide up"),
        control!(Command::Move(b'D'), "down", "move", [Down, 's', 'j'], "Slide down"),
        control!(Command::Move(b'R'), "right", "move", [Right, 'd', 'l'], "Slide right"),
        UNDO,
        HINT,
        control!(Command::Save, "save", "save", ['p', 'z'], "Confirm that the game is saved"),
        END,
        control!(Command::Back, "leave", "leave", [Escape, 'q'], "Leave, to continue later"),
        HELP,
    ]],
};

// With Num Lock off, the number pad's corners send Home, PageUp, End and PageDown.
pub(super) static EIGHT_WAY: Layout = Layout {
    name: "1024",
    controls: &[&[
        control!(Command::Move(b'L'), "left", "move", [Left, 'a', 'h', '4'], "Slide left"),
        control!(Command::Move(b'U'), "up", "move", [Up, 'w', 'k', '8'], "Slide up"),
        control!(Command::Move(b'D'), "down", "move", [Down, 's', 'j', '2'], "Slide down"),
        control!(Command::Move(b'R'), "right", "move", [Right, 'd', 'l', '6'], "Slide right"),
        control!(Command::Move(b'Q'), "leftup", "diagonal", ['q', '7', Home], "Slide up and left"),
        control!(
            Command::Move(b'E'),
            "rightup",
            "diagonal",
            ['e', '9', PageUp],
            "Slide up and right"
        ),
        control!(
            Command::Move(b'Z'),
            "leftdown",
            "diagonal",
            ['z', '1', End],
            "Slide down and left"
        ),
        control!(
            Command::Move(b'C'),
            "rightdown",
            "diagonal",
            ['c', '3', PageDown],
            "Slide down and right"
        ),
        UNDO,
        HINT,
        control!(Command::Save, "save", "save", ['p'], "Confirm that the game is saved"),
        END,
        control!(Command::Back, "leave", "leave", [Escape], "Leave, to continue later"),
        HELP,
    ]],
};

fn has_diagonals(game: &Tiles) -> bool {
    game.variant().directions().contains(&Direction::UpLeft)
}

pub(super) fn layout(game: &Tiles) -> &'static Layout {
    if has_diagonals(game) { &EIGHT_WAY } else { &FOUR_WAY }
}

pub(super) fn direction(code: u8) -> Option<(&'static str, (i8, i8))> {
    let mut controls = EIGHT_WAY.controls.iter().copied().flatten();
    let control = controls.find(|control| control.command == Command::Move(code))?;
    Some((control.name, Direction::from_code(code)?.step()))
}

fn cell(board: &Board, at: (u8, u8), role: Role) -> Cell {
    Cell::new(at, Ink::Step(board.exponent(at)), role).with_text(board.value(at).to_string())
}

pub(super) fn draw(view: &mut View, game: &Tiles, outcome: &Outcome) {
    let board = game.board();
    let mut grid = Grid::new(board.size().0, board.size().1, Shape::Tiles);
    let role = |at| if game.spawned().any(|new| new == at) { Role::New } else { Role::Plain };
    let filled = board.places().filter(|&at| board.exponent(at) > 0);
    grid.cells = filled.map(|at| cell(board, at, role(at))).collect();
    view.grid = Some(grid);
    view.fields.push(Field::new("Moves", outcome.moves));
}

pub(super) fn motion(before: &Tiles, code: u8, serial: u64) -> Option<Motion> {
    let journeys = before.board().journeys(Direction::from_code(code)?);
    let slide = |(from, to)| Slide::new(cell(before.board(), from, Role::Plain), to);
    let mut motion = Motion::new(serial);
    motion.slides = journeys.into_iter().map(slide).collect();
    Some(motion)
}

pub(super) fn results(game: &Tiles, outcome: &Outcome) -> Vec<Field> {
    vec![
        Field::new("Largest", game.board().largest()),
        Field::new("Sum", game.board().sum()),
        Field::new("Moves", outcome.moves),
    ]
}

/// One block for the letters and one for the digits, if every direction has such a key.
pub(super) fn keypads(game: &Tiles, controls: &[Control]) -> Vec<Vec<String>> {
    let keypad = |of_kind: fn(&char) -> bool| {
        let mut rows = [[' '; 3]; 3];
        for direction in Direction::ALL {
            let command = Command::Move(direction.code());
            let keys = &controls.iter().find(|control| control.command == command)?.keys;
            let letter = keys.iter().find_map(|key| match key {
                Key::Char(letter) => Some(*letter).filter(of_kind),
                _ => None,
            })?;
            let (row, column) = direction.step();
            rows[(row + 1) as usize][(column + 1) as usize] = letter.to_ascii_uppercase();
        }
        Some(rows.iter().map(String::from_iter).collect())
    };
    let kinds = [char::is_ascii_alphabetic, char::is_ascii_digit];
    kinds.into_iter().filter(|_| has_diagonals(game)).filter_map(keypad).collect()
}
