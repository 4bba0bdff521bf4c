//! The questions that a solution answers, and how much work each may take.

use std::ops::ControlFlow;

use tilereel_engine::tiles::{Board, Direction, Variant};

use super::layers::{Layers, Roots, Values};
use super::problem::{Aim, Problem, Slid};
use super::table::{Table, TableStore};
use crate::error::Error;
use crate::progress::Report;

/// So many positions are solved in a fraction of a second. More are worth keeping in a table,
/// and where none can be kept they are not solved at all.
const FEW: u64 = 400_000;
/// Late in a game, so many are still solved by themselves, since a table would take far longer.
const FEW_WHEN_LATE: u64 = 3_000_000;
/// A board with no more cells is solved whole in a few milliseconds.
const CELLS_WITHOUT_TABLE: u32 = 6;

/// The value of each possible slide.
pub type Slides = Vec<(Direction, f64)>;

/// Perfect play of 2048 on a board of up to nine cells.
///
/// Its answers are the same to the last bit with a table and without. Each method tells `progress`
/// how much is done of how much, and is cancelled when that breaks.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilereel_coach::{Aim, Solver};
/// use tilereel_engine::tiles::Variant;
///
/// let solver = Solver::new((2, 2), Variant::FourWay { fours: 10 }, Aim::Tile(32), None).unwrap();
/// let chance = solver.new_game(&|_, _| ControlFlow::Continue(()))?.unwrap();
/// assert_eq!(format!("{chance:.2}"), "0.08");
/// # Ok::<(), tilereel_coach::Error>(())
/// ```
pub struct Solver<'a> {
    problem: Problem,
    table: Option<Table<'a>>,
}

impl<'a> Solver<'a> {
    /// A solver for boards of this size, if they can be solved. Without `tables`, it answers only
    /// what takes a moment.
    pub fn new(
        size: (u8, u8),
        variant: Variant,
        aim: Aim,
        tables: Option<&'a dyn TableStore>,
    ) -> Option<Self> {
        let problem = Problem::new(size, variant, aim)?;
        Some(Self { problem, table: tables.map(|store| Table::new(store, problem)) })
    }

    /// The slides of each of `boards`. If much follows them, the table is made first.
    pub fn slides(&self, boards: &[Board], progress: Report) -> Result<Option<Vec<Slides>>, Error> {
        let Some(roots) = self.roots(boards) else { return Ok(None) };
        let Some(layers) = self.follow(&roots, progress)? else { return Ok(None) };
        let mut values = Values::default();
        layers.solve(progress, |layer| {
            let keys = roots.get(&layer.sum).into_iter().flatten();
            values.extend(keys.map(|key| (*key, layer.by_key[key])));
            Ok(())
        })?;
        Ok(boards.iter().map(|board| self.slides_by(board, &values)).collect())
    }

    /// The value of a game before its first tiles are dealt.
    pub fn new_game(&self, progress: Report) -> Result<Option<f64>, Error> {
        let (boards, weights) = self.openings();
        let Some(slides) = self.slides(&boards, progress)? else { return Ok(None) };
        let best = |slides: &Slides| slides.iter().map(|&(_, value)| value).fold(0.0, f64::max);
        let total: f64 = slides.iter().zip(&weights).map(|(it, weight)| best(it) * weight).sum();
        Ok(Some(total / weights.iter().sum::<f64>()))
    }

    /// Makes the table on every core, unless it is whole already or there is nowhere to keep it.
    /// Gives how many positions that took, counted after their slides and up to symmetry.
    pub fn make_table(&self, progress: Report) -> Result<u64, Error> {
        let Some(table) = self.table.as_ref().filter(|table| !table.is_whole()) else {
            return Ok(0);
        };
        // Part 0 is never read. It shows that nothing can be written before the work is done.
        table.write(0, &[], &[]).map_err(Error::table_not_kept)?;
        let roots = self.roots(&self.openings().0).unwrap_or_default();
        let Some(layers) = Layers::list(self.problem, &roots, None, u64::MAX, progress)? else {
            return Ok(0);
        };
        let positions = layers.positions();
        table.end_after(layers.last_sum()).map_err(Error::table_not_kept)?;
        layers.solve(progress, |layer| {
            if Table::keeps(layer.sum) {
                table.write(layer.sum, layer.keys, layer.values).map_err(Error::table_not_kept)?;
            }
            Ok(())
        })?;
        Ok(positions)
    }

    /// The values of all that follows `board` up to the table, unless that is more than `limit`
    /// positions. It never makes the table.
    pub(super) fn followers(&self, board: &Board, limit: u64) -> Option<Values> {
        let has_table = || self.table.as_ref().is_some_and(|it| it.has_part_after(board.sum()));
        if self.problem.shape.cells() > CELLS_WITHOUT_TABLE && !has_table() {
            return None;
        }
        let go_on = |_, _| ControlFlow::Continue(());
        let roots = self.roots(&[*board])?;
        let layers =
            Layers::list(self.problem, &roots, self.table.as_ref(), limit, &go_on).ok()??;
        let mut values = Values::default();
        let solved = layers.solve(&go_on, |layer| {
            values.extend(layer.by_key);
            Ok(())
        });
        solved.ok().map(|()| values)
    }

    /// The slides of `board`, if `values` has all that they lead to.
    pub(super) fn slides_by(&self, board: &Board, values: &Values) -> Option<Slides> {
        if !self.problem.covers(board) {
            return None;
        }
        let slide = |(direction, slid, points): (Direction, Board, u64)| {
            let value = match self.problem.classify(&slid) {
                Slid::Settled(value) => value,
                Slid::Open(_, key) => *values.get(&key)?,
            };
            let points = if self.problem.counts_points() { points as f64 } else { 0.0 };
            Some((direction, points + value))
        };
        crate::slides::possible(board, self.problem.variant()).map(slide).collect()
    }

    fn follow(&self, roots: &Roots, progress: Report) -> Result<Option<Layers>, Error> {
        let table = self.table.as_ref();
        let first = roots.keys().next().map_or(0, |&sum| u64::from(sum));
        let is_late = first >= self.problem.last_tile() / 2;
        let limit = if is_late && table.is_some() { FEW_WHEN_LATE } else { FEW };
        // This attempt may come to nothing, so it shows no progress.
        let few = Layers::list(self.problem, roots, table, limit, &|_, whole| progress(0, whole))?;
        if few.is_some() || table.is_none() {
            return Ok(few);
        }
        // A board can be typed with more on it than any game has, and then no table helps.
        if first < 2 * self.problem.last_tile() {
            match self.make_table(progress) {
                Ok(_) | Err(Error::TableNotKept(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Layers::list(self.problem, roots, table, u64::MAX, progress)
    }

    fn roots(&self, boards: &[Board]) -> Option<Roots> {
        let mut roots = Roots::new();
        for board in boards {
            if !self.problem.covers(board) {
                return None;
            }
            for (_, slid, _) in crate::slides::possible(board, self.problem.variant()) {
                if let Slid::Open(sum, key) = self.problem.classify(&slid) {
                    roots.entry(sum).or_default().push(key);
                }
            }
        }
        Some(roots)
    }

    /// Every board that a game can start with, and a weight in proportion to its chance.
    fn openings(&self) -> (Vec<Board>, Vec<f64>) {
        let spawn = |(board, weight): (Board, f64)| {
            let tiles = board.places().flat_map(|at| self.problem.spawns().map(move |it| (at, it)));
            tiles.filter_map(move |(at, (exponent, share))| {
                let mut next = board;
                next.place(at, exponent).then_some((next, weight * f64::from(share)))
            })
        };
        let empty = Board::new(self.problem.shape.rows, self.problem.shape.columns);
        spawn((empty, 1.0)).flat_map(spawn).unzip()
    }
}
