//! The look and the keys of 2048 and 1024.

use tilereel_engine::tiles::{Board, Direction, FIRST_SPLIT, Tiles, Variant};
use tilereel_engine::{Game, Rules};
use tilereel_plugin::{Cell, Field, Grid, Ink, Key, Motion, Role, Shape, Slide, View};

use super::{Effects, Presentation};
use crate::controls::{self, Command, Control, END, HELP, Layout, control};
use crate::settings::Settings;
use crate::words;

pub(super) const LAYOUTS: &[&Layout] = &[&FOUR_WAY, &EIGHT_WAY];
/// The rules of a usual game of 2048.
pub(crate) const USUAL: Variant = Variant::FourWay { fours: 10 };

const UNDO: Control = control!(
    Command::UNDO,
    "undo",
    "undo",
    ['u', Backspace],
    "Take back a move; the game then does not rank"
);
const HINT: Control = control!(
    Command::Hint,
    "hint",
    "hint",
    ['i'],
    "Show the best move; the game then does not rank"
);

static FOUR_WAY: Layout = Layout {
    name: "2048",
    controls: &[
        &[
            control!(Command::Move(b'L'), "left", "move", [Left, 'a', 'h'], "Slide left"),
            control!(Command::Move(b'U'), "up", "move", [Up, 'w', 'k'], "Slide up"),
            control!(Command::Move(b'D'), "down", "move", [Down, 's', 'j'], "Slide down"),
            control!(Command::Move(b'R'), "right", "move", [Right, 'd', 'l'], "Slide right"),
            UNDO,
            HINT,
            control!(Command::Save, "save", "saved?", ['p', 'z'], "Check that every move is saved"),
        ],
        Control::OF_ANY_GAME,
    ],
};

// With Num Lock off, the number pad's corners send Home, PageUp, End and PageDown.
static EIGHT_WAY: Layout = Layout {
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
        control!(Command::Save, "save", "saved?", ['p'], "Check that every move is saved"),
        END,
        control!(Command::Back, "leave", "leave", [Escape], "Leave, to continue later"),
        HELP,
    ]],
};

impl Presentation for Tiles {
    fn layout(&self) -> &'static Layout {
        if has_diagonals(self) { &EIGHT_WAY } else { &FOUR_WAY }
    }

    fn draw(&self, view: &mut View) {
        view.grid = Some(grid(self.board(), |at| self.spawned().any(|new| new == at)));
        view.fields.push(Field::new("Moves", self.outcome().moves));
        if self.is_race() {
            view.fields.push(Field::new("Time", words::tenths(self.outcome().ms)));
        } else if Tiles::goal(self) != self.variant().goal() {
            view.fields.push(Field::new("Goal", Tiles::goal(self)));
        }
    }

    fn results(&self) -> Vec<Field> {
        vec![
            Field::new("Largest", self.board().largest()),
            Field::new("Sum", self.board().sum()),
            Field::new("Moves", self.outcome().moves),
        ]
    }

    fn effects(&self, before: &Game, code: u8) -> Option<Effects> {
        Some(Effects { motion: motion(before.state::<Self>()?.board(), code), callouts: None })
    }

    fn anticipate(&self, code: u8) -> Option<Grid> {
        let (slid, _) = self.variant().slide(self.board(), Direction::from_code(code)?)?;
        let mut grid = grid(&slid, |_| false);
        grid.motion = motion(self.board(), code);
        Some(grid)
    }

    fn goal(&self) -> Option<String> {
        (!self.is_race()).then(|| Tiles::goal(self).to_string())
    }

    fn split_marks(&self) -> Vec<u64> {
        let tiles = std::iter::successors(Some(FIRST_SPLIT), |tile| tile.checked_mul(2));
        tiles.take_while(|&tile| self.is_race() && tile <= Tiles::goal(self)).collect()
    }

    fn arrow(&self, code: u8) -> Option<(i8, i8)> {
        arrow(code)
    }

    /// One block for the letters and one for the digits, if every direction has such a key.
    fn keypads(&self, controls: &[Control]) -> Vec<Vec<String>> {
        if !has_diagonals(self) {
            return Vec::new();
        }
        let kinds = [char::is_ascii_alphabetic, char::is_ascii_digit];
        kinds.into_iter().filter_map(|of_kind| keypad(controls, of_kind)).collect()
    }
}

/// The player's keys for the slides of `variant`, and then `others` without any of those keys.
pub(crate) fn slides_and(
    others: Vec<Control>,
    variant: Variant,
    settings: &Settings,
) -> Vec<Control> {
    let layout = if matches!(variant, Variant::FourWay { .. }) { &FOUR_WAY } else { &EIGHT_WAY };
    let mut slides = settings.bindings.controls(layout);
    slides.retain(|it| matches!(it.command, Command::Move(_)) && it.command != Command::UNDO);
    controls::in_front_of(&slides, others)
}

/// A slide as a word.
pub(crate) fn word(code: u8) -> &'static str {
    EIGHT_WAY.word(code)
}

/// A slide as a step on the grid.
pub(crate) fn arrow(code: u8) -> Option<(i8, i8)> {
    Direction::from_code(code).map(Direction::step)
}

fn has_diagonals(game: &Tiles) -> bool {
    game.variant().directions().contains(&Direction::UpLeft)
}

fn cell(board: &Board, at: (u8, u8), role: Role) -> Cell {
    Cell::new(at, Ink::Step(board.exponent(at)), role).with_text(board.value(at).to_string())
}

pub(crate) fn grid(board: &Board, is_new: impl Fn((u8, u8)) -> bool) -> Grid {
    let mut grid = Grid::new(board.size().0, board.size().1, Shape::Tiles);
    let role = |at| if is_new(at) { Role::New } else { Role::Plain };
    let filled = board.places().filter(|&at| board.exponent(at) > 0);
    grid.cells = filled.map(|at| cell(board, at, role(at))).collect();
    grid
}

pub(crate) fn motion(before: &Board, code: u8) -> Option<Motion> {
    let journeys = before.journeys(Direction::from_code(code)?);
    let slide = |(from, to)| Slide::new(cell(before, from, Role::Plain), to);
    let mut motion = Motion::new(0);
    motion.slides = journeys.into_iter().map(slide).collect();
    Some(motion)
}

fn keypad(controls: &[Control], of_kind: fn(&char) -> bool) -> Option<Vec<String>> {
    let mut rows = [[' '; 3]; 3];
    for direction in Direction::ALL {
        let command = Command::Move(direction.code());
        let keys = &controls.iter().find(|control| control.command == command)?.keys;
        let letter = keys.iter().find_map(|key| match key {
            Key::Char(letter) if of_kind(letter) => Some(*letter),
            _ => None,
        })?;
        let (row, column) = direction.step();
        rows[(row + 1) as usize][(column + 1) as usize] = letter.to_ascii_uppercase();
    }
    Some(rows.iter().map(String::from_iter).collect())
}
