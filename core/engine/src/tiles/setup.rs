//! How 2048 and 1024 differ, and how they start.

use super::history::History;
use super::splits::Splits;
use super::{Board, Direction, Position, Tiles};
use crate::options::size;
use crate::{
    Dice, Domain, Figure, Game, OptionSpec, Options, PaceLimit, Ranking, Setup, SetupError, Spec,
    Start,
};

/// The name of the option that makes a game a race.
pub(crate) const RACE: &str = "race";

const SIZE: OptionSpec = OptionSpec::new("size", "The board's rows and columns", Domain::Size);
const FOURS: OptionSpec =
    OptionSpec::new("fours", "How many new tiles in 100 are a 4", Domain::number(0, 100, 10))
        .with_unit("% of new tiles");
const MODE: OptionSpec = OptionSpec::new(
    "mode",
    "In easy, a slide that changes nothing still brings new tiles",
    Domain::Choice(&["hard", "easy"]),
);
const RACE_TO: OptionSpec = OptionSpec::new(
    RACE,
    "Race the clock to this tile, with splits against your best",
    Domain::Tile,
);
const FIGURES: &[Figure] = &[Figure::new("largest", "Largest", true)];
const PACE: PaceLimit = PaceLimit::new(
    "changes of direction",
    |before, code| before != code,
    &[(1000, 30), (200, 40), (50, 50)],
);

pub(crate) static FOUR_WAY: Spec = Spec::new(
    "2048",
    "Slide and merge equal tiles. The usual goal is 2048.",
    &[|setup| start(Variant::FourWay { fours: setup.options.number("fours") as u8 }, setup)],
)
.with_options(&[SIZE, FOURS, RACE_TO])
.with_ranking(ranking)
.with_figures(FIGURES)
.with_pace_limit(PACE);

pub(crate) static EIGHT_WAY: Spec = Spec::new(
    "1024",
    "Slide eight ways, against two new tiles a move. The usual goal is 1024.",
    &[|setup| start(Variant::EightWay { easy: setup.options.text("mode") == "easy" }, setup)],
)
.with_options(&[SIZE, MODE, RACE_TO])
.with_ranking(ranking)
.with_figures(FIGURES)
.with_pace_limit(PACE);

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

    /// The game's own number. The tile that wins one game is [`Tiles::goal`].
    pub fn goal(self) -> u64 {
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

fn ranking(options: &Options) -> Ranking {
    if options.get(RACE).is_some() { Ranking::Time } else { Ranking::Score }
}

/// The tile of the race, if the game is one and its board has room to make that tile.
fn race(options: &Options, rows: u8, columns: u8) -> Result<Option<u64>, SetupError> {
    let Some(exponent) = options.number(RACE).checked_ilog2() else { return Ok(None) };
    // The last merge needs every smaller tile down to the one that spawns, and that one twice.
    let has_only_twos = options.get("fours").is_some() && options.number("fours") == 0;
    let largest = u32::from(rows * columns) + u32::from(!has_only_twos);
    if exponent > largest {
        let (tile, largest) = (1u64 << exponent, 1u64 << largest);
        return Err(SetupError(format!(
            "a race to {tile} cannot be won on {rows}x{columns}, where no tile passes {largest}"
        )));
    }
    Ok(Some(1 << exponent))
}

fn start(variant: Variant, setup: &Setup<'_>) -> Result<Game, SetupError> {
    let Setup { header, options, dealt } = setup;
    let listed = dealt.map_or(&header.spawns, |dealt| &dealt.spawns);
    if header.seed.is_none() && listed.is_empty() && header.start.is_none() {
        return Err(SetupError("the log has no seed".into()));
    }
    let (rows, columns) = size(options.text("size")).expect("the options are complete");
    let board = Board::new(rows, columns);
    let mut opening = Position { board, score: 0, moves: 0, spawned: [None; 2], listed_used: 0 };
    let race = race(options, rows, columns)?;
    let mut tiles = Tiles {
        variant,
        goal: race.or(header.goal.map(u64::from)).unwrap_or(variant.goal()),
        splits: Splits::new(race),
        now: opening,
        listed: listed.as_slice().into(),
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
    tiles.splits.start_from(&opening.board);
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
