//! How 2048 and 1024 differ, and how they start.

use super::history::History;
use super::{Board, Direction, Position, Tiles};
use crate::dice::Dice;
use crate::kind::Spec;
use crate::options::size;
use crate::{Domain, Figure, Game, Header, OptionSpec, Options, Ranking, SetupError, Start};

const SIZE: OptionSpec =
    OptionSpec { name: "size", help: "The board's rows and columns", domain: Domain::Size };
const FIGURES: &[Figure] = &[Figure { name: "largest", label: "Largest", milestone: true }];

pub(crate) static FOUR_WAY: Spec = Spec {
    name: "2048",
    about: "Slide and merge equal tiles to reach 2048.",
    real_time: false,
    options: &[
        SIZE,
        OptionSpec {
            name: "fours",
            help: "The percentage of new tiles that are fours",
            domain: Domain::Number { least: 0, most: 100, default: 10 },
        },
    ],
    figures: FIGURES,
    start: |header, options| {
        start(Variant::FourWay { fours: options.number("fours") as u8 }, header, options)
    },
    matters: |_, _| true,
    ranking: |_| Ranking::Score,
};

pub(crate) static EIGHT_WAY: Spec = Spec {
    name: "1024",
    about: "Slide eight ways to reach 1024, against two new tiles a move.",
    real_time: false,
    options: &[
        SIZE,
        OptionSpec {
            name: "mode",
            help: "In easy, a slide that changes nothing still brings new tiles",
            domain: Domain::Choice(&["hard", "easy"]),
        },
    ],
    figures: FIGURES,
    start: |header, options| {
        start(Variant::EightWay { easy: options.text("mode") == "easy" }, header, options)
    },
    matters: |_, _| true,
    ranking: |_| Ranking::Score,
};

/// The rules of a sliding game, without its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// 2048.
    FourWay {
        /// How many spawns in 100 are fours.
        fours: u8,
    },
    /// 1024.
    EightWay {
        /// Whether a slide that changes nothing is possible while a cell is empty.
        easy: bool,
    },
}

impl Variant {
    /// The ways to slide.
    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::FourWay { .. } => &Direction::ALL[..4],
            Self::EightWay { .. } => &Direction::ALL,
        }
    }

    /// The tile that wins.
    pub(super) fn goal(self) -> u64 {
        match self {
            Self::FourWay { .. } => 2048,
            Self::EightWay { .. } => 1024,
        }
    }

    /// How many tiles follow a slide, if they fit.
    pub fn spawns_a_move(self) -> usize {
        match self {
            Self::FourWay { .. } => 1,
            Self::EightWay { .. } => 2,
        }
    }

    /// The chance in 100 that the next tile on `board` is a four.
    pub fn percent_of_fours(self, board: &Board) -> u32 {
        match self {
            Self::FourWay { fours } => fours.into(),
            Self::EightWay { .. } => 100 * u32::from(board.tile_count().is_multiple_of(2)),
        }
    }

    /// The board after a slide, before any spawn, and its points; if the slide is possible.
    #[inline]
    pub fn slide(self, board: &Board, direction: Direction) -> Option<(Board, u64)> {
        let (slid, points) = board.slide(direction);
        let may_pass = self == Self::EightWay { easy: true } && board.empty_count() > 0;
        (board.differs_from_slid(&slid) || may_pass).then_some((slid, points))
    }

    pub(super) fn rolls_values(self) -> bool {
        matches!(self, Self::FourWay { .. })
    }
}

fn start(variant: Variant, header: &Header, options: &Options) -> Result<Game, SetupError> {
    if header.seed.is_none() && header.spawns.is_empty() && header.start.is_none() {
        return Err(SetupError("the log has no seed".into()));
    }
    let (rows, columns) = size(options.text("size")).expect("the options are complete");
    let board = Board::new(rows, columns);
    let mut opening = Position { board, score: 0, moves: 0, spawned: [None; 2], listed_used: 0 };
    let mut tiles = Tiles {
        variant,
        now: opening,
        listed: header.spawns.as_slice().into(),
        dice: header.seed.as_deref().map(Dice::new),
        history: History::default(),
        ms: 0,
        ended: false,
    };
    match &header.start {
        Some(start) => set_up(&mut opening, start)?,
        None => (tiles.spawn(&mut opening, 2))
            .map_err(|_| SetupError("the listed opening tiles are missing or impossible".into()))?,
    }
    tiles.now = opening;
    Ok(Game::Tiles(Box::new(tiles)))
}

fn set_up(position: &mut Position, start: &Start) -> Result<(), SetupError> {
    let refuse = |cause: String| Err(SetupError(format!("the starting board {cause}")));
    let (rows, columns) = position.board.size();
    if start.board.len() != usize::from(rows)
        || start.board.iter().any(|row| row.len() != usize::from(columns))
    {
        return refuse(format!("is not {rows}x{columns}"));
    }
    for (at, &value) in position.board.places().zip(start.board.iter().flatten()) {
        let is_tile = value.is_power_of_two() && position.board.place(at, value.ilog2() as u8);
        if value != 0 && !is_tile {
            return refuse(format!("holds {value}, which is no tile"));
        }
    }
    if position.board.tile_count() == 0 {
        return refuse("is empty".into());
    }
    (position.score, position.moves) = (start.score.into(), start.moves.into());
    Ok(())
}
