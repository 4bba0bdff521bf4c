//! The look and the keys of blocks.

use tilereel_engine::blocks::{Blocks, COLUMNS, Mode, Piece, Point, SHOWN_ROWS, Spin, Square};
use tilereel_engine::{Game, Rules};
use tilereel_plugin::{Cell, Field, Grid, Hue, Ink, Inset, Motion, Role, Shape, Side, View};

use super::{Effects, Presentation};
use crate::controls::{Command, Control, HELP, LEAVE, Layout, RESTART, control};
use crate::repeat::{Repeat, Timing};
use crate::words;

pub(super) const LAYOUTS: &[&Layout] = &[&MODERN, &CLASSIC];

const CALLOUT_MS: u64 = 1800;

const MEANWHILE: &[Control] = &[
    control!(Command::Pause, "pause", "pause", ['p'], "Pause, which hides the field"),
    RESTART,
    LEAVE,
    control!(Command::End, "end", "end", ['e'], "End the game, after asking"),
    HELP,
];

static MODERN: Layout = Layout {
    name: "blocks",
    controls: &[
        &[
            control!(Command::Move(Blocks::LEFT), "left", "shift", [Left, 'a'], "Shift left"),
            control!(Command::Move(Blocks::RIGHT), "right", "shift", [Right, 'd'], "Shift right"),
            control!(Command::Move(Blocks::SOFT_DROP), "down", "soft", [Down, 's'], "Move down"),
            control!(Command::Move(Blocks::HARD_DROP), "drop", "drop", [' '], "Drop and lock"),
            control!(
                Command::Move(Blocks::ANTICLOCKWISE),
                "anticlockwise",
                "turn",
                ['z'],
                "Turn anticlockwise"
            ),
            control!(
                Command::Move(Blocks::CLOCKWISE),
                "clockwise",
                "turn",
                ['x', Up, 'w'],
                "Turn clockwise"
            ),
            control!(
                Command::Move(Blocks::HOLD),
                "hold",
                "hold",
                ['c', Shift],
                "Swap with the held piece"
            ),
            control!(Command::Move(Blocks::FLIP), "flip", "flip", ['v'], "Turn by half"),
        ],
        MEANWHILE,
    ],
};

static CLASSIC: Layout = Layout {
    name: "classic",
    controls: &[
        &[
            control!(Command::Move(Blocks::LEFT), "left", "shift", ['a', Left], "Shift left"),
            control!(Command::Move(Blocks::RIGHT), "right", "shift", ['d', Right], "Shift right"),
            control!(
                Command::Move(Blocks::CLOCKWISE),
                "clockwise",
                "turn",
                ['w', Up, 'x'],
                "Turn clockwise"
            ),
            control!(Command::Move(Blocks::SOFT_DROP), "down", "down", ['s', Down], "Move down"),
            control!(Command::Move(Blocks::HARD_DROP), "drop", "drop", [' '], "Drop and lock"),
            control!(
                Command::Move(Blocks::ANTICLOCKWISE),
                "anticlockwise",
                "turn back",
                ['z'],
                "Turn anticlockwise"
            ),
            control!(Command::Move(Blocks::FLIP), "flip", "flip", ['v'], "Turn by half"),
        ],
        MEANWHILE,
    ],
};

impl Presentation for Blocks {
    fn layout(&self) -> &'static Layout {
        if self.mode() == Mode::Classic { &CLASSIC } else { &MODERN }
    }

    fn draw(&self, view: &mut View) {
        view.grid = Some(field(self));
        if self.mode() != Mode::Classic {
            let shade = |piece| if self.may_hold() { ink(piece) } else { Ink::Hue(Hue::Grey) };
            let held = self.held().map(|piece| (piece, shade(piece)));
            view.insets.push(Inset::new("Hold", Side::Left, piece_list(held.into_iter())));
        }
        let previews = self.previews().map(|piece| (piece, ink(piece)));
        view.insets.push(Inset::new("Next", Side::Right, piece_list(previews)));

        let goal = self.mode().goal_lines().map(|goal| format!("/{goal}")).unwrap_or_default();
        let played_ms = self.outcome().ms;
        let ms = self.mode().time_limit_ms().map_or(played_ms, |limit| limit - played_ms);
        let time =
            if self.clock_step_ms() == 100 { words::tenths(ms) } else { words::duration(ms) };
        // Up to the last lock, so that the figure holds still while a piece falls.
        let locked_ms = self.last_lock().map_or(0, |lock| lock.ms);
        view.fields.extend([
            Field::new("Lines", format!("{}{goal}", self.lines())),
            level_or_garbage(self),
            Field::new("Time", time),
            Field::new("Pieces/s", words::rate(self.pieces() * 1000, locked_ms)),
        ]);
    }

    fn results(&self) -> Vec<Field> {
        vec![
            Field::new("Lines", self.lines()),
            match self.garbage_left() {
                Some(0) => Field::new("Pieces", self.pieces()),
                _ => level_or_garbage(self),
            },
            Field::new("Pieces/s", words::rate(self.pieces() * 1000, self.outcome().ms)),
        ]
    }

    fn effects(&self, before: &Game, _: u8) -> Option<Effects> {
        let has_locked = before.state::<Self>()?.pieces() != self.pieces();
        has_locked.then(|| Effects { motion: motion(self), callouts: callouts(self) })
    }

    fn split_marks(&self) -> Vec<u64> {
        self.mode().split_lines().into()
    }

    fn timing(&self, code: u8, repeat: Repeat) -> Option<Timing> {
        let Repeat { delay_ms, rate_ms, soft_drop_ms } = repeat;
        match code {
            Self::LEFT | Self::RIGHT => Some(Timing { delay: delay_ms, rate: rate_ms, axis: 0 }),
            Self::SOFT_DROP => Some(Timing { delay: soft_drop_ms, rate: soft_drop_ms, axis: 1 }),
            _ => None,
        }
    }

    /// Tenths of a second are shown only against the clock: each one wakes the program.
    fn clock_step_ms(&self) -> u64 {
        if matches!(self.mode(), Mode::Sprint | Mode::Ultra | Mode::Dig) { 100 } else { 1000 }
    }

    fn pieces_placed(&self) -> Option<u64> {
        Some(self.pieces())
    }

    fn is_drop(&self, code: u8) -> bool {
        code == Self::HARD_DROP
    }
}

/// Dig has no levels, and counts down its rows instead.
fn level_or_garbage(game: &Blocks) -> Field {
    match game.garbage_left() {
        Some(rows) => Field::new("Rows left", rows),
        None => Field::new("Level", game.level()),
    }
}

fn ink(piece: Piece) -> Ink {
    Ink::Hue(match piece {
        Piece::I => Hue::Cyan,
        Piece::J => Hue::Blue,
        Piece::L => Hue::Orange,
        Piece::O => Hue::Yellow,
        Piece::S => Hue::Green,
        Piece::T => Hue::Purple,
        Piece::Z => Hue::Red,
    })
}

/// The grid has one row more than the shown field, so that an entering piece is seen whole.
fn place((x, y): Point) -> Option<(u8, u8)> {
    Some((u8::try_from(SHOWN_ROWS - y).ok()?, x as u8))
}

fn cells(points: [Point; 4], ink: Ink, role: Role) -> impl Iterator<Item = Cell> {
    points.into_iter().filter_map(place).map(move |at| Cell::new(at, ink, role))
}

fn field(game: &Blocks) -> Grid {
    let mut grid = Grid::new(SHOWN_ROWS as u8 + 1, COLUMNS as u8, Shape::Blocks);
    grid.chequered = game.mode() == Mode::Classic;
    for point in (0..=SHOWN_ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y))) {
        let ink = match game.square(point) {
            Square::Empty => continue,
            Square::Locked(piece) => ink(piece),
            Square::Given => Ink::Hue(Hue::Grey),
        };
        grid.cells.extend(place(point).map(|at| Cell::new(at, ink, Role::Plain)));
    }
    if let Some((piece, points)) = game.falling() {
        grid.cells.extend(
            game.ghost().into_iter().flat_map(|ghost| cells(ghost, ink(piece), Role::Ghost)),
        );
        grid.cells.extend(cells(points, ink(piece), Role::Active));
    }
    grid
}

/// Pieces one under another, in at least one place.
fn piece_list(pieces: impl Iterator<Item = (Piece, Ink)>) -> Grid {
    let mut grid = Grid::new(2, 4, Shape::Blocks);
    for (top, (piece, ink)) in (0..).step_by(3).zip(pieces) {
        let left = u8::from(piece == Piece::O);
        let at = |(x, y): Point| (top + y.unsigned_abs(), left + x as u8);
        grid.cells.extend(piece.cells().map(|point| Cell::new(at(point), ink, Role::Plain)));
        grid.rows = top + 2;
    }
    grid
}

fn motion(game: &Blocks) -> Option<Motion> {
    let cleared = game.last_lock()?.cleared;
    let rows = (0..=SHOWN_ROWS).filter(|y| cleared >> y & 1 == 1);
    let mut motion = Motion::new(0);
    motion.cleared = rows.filter_map(|y| place((0, y))).map(|(row, _)| row).collect();
    (!motion.cleared.is_empty()).then_some(motion)
}

/// What to call out for the latest lock, and until what play time.
fn callouts(game: &Blocks) -> Option<(Vec<String>, u64)> {
    let lock = game.last_lock()?;
    let lines = ["", " single", " double", " triple", ""][lock.lines()];
    let clear = match (lock.spin, lock.lines()) {
        (Spin::Full, _) => Some(format!("T-spin{lines}")),
        (Spin::Mini, _) => Some(format!("Mini T-spin{lines}")),
        (Spin::None, count) => {
            ["Double", "Triple", "Quad"].get(count.wrapping_sub(2)).map(|&name| name.into())
        }
    };
    let callouts = [
        clear,
        lock.back_to_back.then(|| "Back to back".into()),
        (lock.combo > 0).then(|| format!("Combo {}", lock.combo)),
        lock.all_clear.then(|| "All clear".into()),
    ];
    let callouts: Vec<String> = callouts.into_iter().flatten().collect();
    (!callouts.is_empty()).then_some((callouts, lock.ms + CALLOUT_MS))
}
