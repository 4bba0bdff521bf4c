//! A position and a goal, and the choice of the best way to answer for them.

use tilereel_engine::tiles::{Board, Direction, Tiles, Variant};
use tilereel_engine::{Game, Timeline};

use super::{Analysis, Method, playouts, ranked};
use crate::chances::{Strength, chances};
use crate::error::Error;
use crate::exact::{Aim, Slides, Solver, TableStore};
use crate::progress::Report;

/// Nearer goals than this are all but certain, on a board that has room for it.
const LEAST_USUAL_GOAL: u64 = 512;
/// A player's strength is judged by at most this many of their moves.
const SAMPLE: usize = 1000;

/// What to analyse. It holds no seed and no dice.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilereel_coach::{Method, Question};
/// use tilereel_engine::tiles::{Board, Variant};
///
/// let mut board = Board::new(2, 3);
/// board.place((0, 0), 5);
/// board.place((1, 2), 1);
/// let question = Question::new(board, Variant::FourWay { fours: 10 });
/// let analysis = question.analyse(None, &|_, _| ControlFlow::Continue(()))?;
/// assert_eq!((analysis.goal, analysis.method, analysis.moves.len()), (64, Method::Exact, 4));
/// # Ok::<(), tilereel_coach::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// The position.
    pub board: Board,
    /// Its rules.
    pub variant: Variant,
    /// The tile to reach: a power of two.
    pub goal: u64,
    /// Whether to work out the expected points too, where the board can be solved.
    pub with_points: bool,
    /// The strength of the player, if the position is from a game.
    strength: Option<Strength>,
}

impl Question {
    /// A question whose goal is the next tile above those on `board`, but at least 512, or less on
    /// a board of under nine cells.
    pub fn new(board: Board, variant: Variant) -> Self {
        let cells = board.places().count().min(LEAST_USUAL_GOAL.ilog2() as usize);
        let goal = (2 * board.largest()).max(1 << cells);
        Self { board, variant, goal, with_points: false, strength: None }
    }

    /// A question about a game of 2048 or 1024 after so many `moves`, with the goal of its review.
    pub fn in_game(timeline: &Timeline, moves: usize) -> Option<Self> {
        let (game, end) = (timeline.after(moves), timeline.after(usize::MAX));
        let (tiles, end) = (game.state::<Tiles>()?, end.state::<Tiles>()?);
        Some(Self {
            goal: goal_in_game(tiles.board(), end),
            strength: strength_in_game(timeline),
            ..Self::new(*tiles.board(), tiles.variant())
        })
    }

    /// Whether its board is small enough to be solved.
    pub fn can_be_exact(&self) -> bool {
        Solver::new(self.board.size(), self.variant, Aim::Points, None).is_some()
    }

    /// Answers it, exactly if it can. That may make a table in `tables`.
    ///
    /// `progress` is told how much is done of how much, and cancels by returning `Break`.
    pub fn analyse(
        &self,
        tables: Option<&dyn TableStore>,
        progress: Report,
    ) -> Result<Analysis, Error> {
        let Self { board, variant, goal, .. } = *self;
        if let Some(slides) = self.solve(Aim::Tile(goal), tables, progress)? {
            let mut moves = ranked(slides);
            if self.with_points {
                let points = self.solve(Aim::Points, tables, progress)?.unwrap_or_default();
                for odds in &mut moves {
                    odds.points = points.iter().find(|it| it.0 == odds.direction).map(|it| it.1);
                }
            }
            return Ok(Analysis { goal, method: Method::Exact, moves });
        }
        let strength = self.strength.unwrap_or_else(|| Strength::for_board(&board));
        if let Some(slides) = chances(&board, variant, goal, strength) {
            let method = Method::Estimate { typical_tile: strength.typical_tile() };
            return Ok(Analysis { goal, method, moves: ranked(slides) });
        }
        let (slides, games) = playouts::chances(&board, variant, goal, progress)?;
        Ok(Analysis { goal, method: Method::Playouts { games }, moves: ranked(slides) })
    }

    fn solve(
        &self,
        aim: Aim,
        tables: Option<&dyn TableStore>,
        progress: Report,
    ) -> Result<Option<Slides>, Error> {
        match Solver::new(self.board.size(), self.variant, aim, tables) {
            Some(solver) => Ok(solver.slides(&[self.board], progress)?.and_then(|mut it| it.pop())),
            None => Ok(None),
        }
    }
}

/// The next goal on `board`, in a game that came to `end`: the tile that wins or, if the game fell
/// short of that, the first that it never reached. After that it is each next tile.
pub(crate) fn goal_in_game(board: &Board, end: &Tiles) -> u64 {
    end.goal().min(2 * end.board().largest()).max(2 * board.largest())
}

/// The strength of a game's player, if it has a slide and the network knows its rules.
pub(crate) fn strength_in_game(timeline: &Timeline) -> Option<Strength> {
    let codes = timeline.log().codes();
    let choice = |index: usize| {
        let direction = Direction::from_code(codes[index])?;
        let Game::Tiles(tiles) = timeline.after(index) else { return None };
        crate::chances::covers(tiles.board(), tiles.variant()).then(|| (*tiles.board(), direction))
    };
    let step = codes.len().div_ceil(SAMPLE).max(1);
    let choices: Vec<_> = (0..codes.len()).step_by(step).filter_map(choice).collect();
    (!choices.is_empty()).then(|| Strength::of(&choices))
}
