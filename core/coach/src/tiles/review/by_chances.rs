//! Grades by the chance of the next goal.

use std::ops::ControlFlow;

use rayon::prelude::*;
use tilereel_engine::tiles::{Board, Direction, Tiles, Variant};
use tilereel_engine::{Game, Timeline};

use super::findings::{Cause, Choice, GRADES, TurningPoint};
use super::standing::standing_slides;
use crate::analysis::{Method, Odds, goal_in_game, ranked, strength_in_game};
use crate::chances::{Strength, chances, covers};
use crate::error::Error;
use crate::exact::{Aim, Solver, TableStore};
use crate::progress::Progress;
use crate::tiles::assessment::{Assessment, Grade};
use crate::tiles::reason::Reason;

/// Only undos make a log longer than this on a board that has chances.
const MOST_MOVES: usize = 50_000;
/// A move must cost this many points to be blamed for a game.
const LEAST_TURNING_POINT: f32 = 0.1;

/// The chances in the position before each move of a log, and in the last.
pub(super) struct GameOdds {
    pub(super) method: Method,
    variant: Variant,
    positions: Vec<Position>,
}

struct Position {
    board: Board,
    goal: u64,
    played: Option<Direction>,
    /// The best first.
    moves: Vec<Odds>,
}

impl GameOdds {
    /// Gives none unless every position has them.
    pub(super) fn of(
        timeline: &Timeline,
        tables: Option<&dyn TableStore>,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let Game::Tiles(end) = timeline.after(usize::MAX) else { return Ok(None) };
        if timeline.log().len() > MOST_MOVES {
            return Ok(None);
        }
        let (variant, mut positions) = (end.variant(), positions(timeline, &end));
        let method = if positions.iter().all(|position| covers(&position.board, variant)) {
            let strength = strength_in_game(timeline).unwrap_or(Strength::for_board(end.board()));
            positions.par_iter_mut().try_for_each(|Position { board, goal, moves, .. }| {
                *moves = ranked(chances(board, variant, *goal, strength).unwrap_or_default());
                progress.advance(1)
            })?;
            Method::Estimate { typical_tile: strength.typical_tile() }
        } else if solve(&mut positions, variant, tables, progress)? {
            Method::Exact
        } else {
            return Ok(None);
        };
        Ok(Some(Self { method, variant, positions }))
    }

    /// Puts its own grades in place of those in `assessments`, and gives the turning point.
    pub(super) fn grade(
        &self,
        codes: &[u8],
        assessments: &mut [Assessment],
    ) -> Option<TurningPoint> {
        for (pair, assessment) in self.positions.windows(2).zip(assessments.iter_mut()) {
            *assessment =
                Assessment { health: assessment.health, ..self.assess(&pair[0], &pair[1]) };
        }
        let standing = || standing_slides(codes);
        let loss = |index: usize| assessments[index].loss;
        let worst = standing().max_by(|&one, &other| loss(one).total_cmp(&loss(other)))?;
        if loss(worst) >= LEAST_TURNING_POINT {
            let assessment = &mut assessments[worst];
            assessment.grade = assessment.grade.or(Some(Grade::Inaccuracy));
            return Some(TurningPoint { at: worst + 1, cause: Cause::Play });
        }
        let unluckiest = standing().max_by(|&one, &other| {
            let luck = |index: usize| self.positions[index].luck(&self.positions[index + 1]);
            luck(other).total_cmp(&luck(one))
        })?;
        let is_lost = self.positions.last()?.moves.is_empty();
        is_lost.then_some(TurningPoint { at: unluckiest + 1, cause: Cause::Luck })
    }

    fn assess(&self, position: &Position, next: &Position) -> Assessment {
        let (Some(played), Some(best)) = (position.played, position.moves.first()) else {
            return Assessment::default();
        };
        let loss = 100.0 * position.cost();
        let mut grade = GRADES.iter().find(|(least, _)| loss >= *least).map(|&(_, grade)| grade);
        let reason = Reason::find(&position.board, self.variant, played, best.direction);
        // Exact chances have weighed the risk already.
        if self.method != Method::Exact && reason.is_some_and(Reason::is_needless_risk) {
            grade = grade.max(Some(Grade::Mistake));
        }
        Assessment {
            best: Some(best.direction),
            grade,
            reason,
            bad_luck: (-100.0 * position.luck(next)).round() as u8,
            loss: loss as f32,
            ..Assessment::default()
        }
    }

    /// Of all the chance that lay between the best and the worst slides, the share that was kept.
    pub(super) fn accuracy(&self) -> f64 {
        let (mut at_stake, mut lost) = (0.0, 0.0);
        for position in self.positions.iter().filter(|position| position.played.is_some()) {
            at_stake += position.chance() - position.moves.last().map_or(0.0, |odds| odds.chance);
            lost += position.cost();
        }
        crate::accuracy::accuracy(at_stake - lost, at_stake)
    }

    pub(super) fn into_choices(self) -> Vec<Choice> {
        let choice = |(at, position): (usize, Position)| {
            let (goal, played, cost) = (position.goal, position.played?, position.cost());
            Some(Choice { at, goal, played, cost, moves: position.moves })
        };
        (1..).zip(self.positions).filter_map(choice).collect()
    }
}

impl Position {
    fn chance(&self) -> f64 {
        self.moves.first().map_or(0.0, |best| best.chance)
    }

    fn cost(&self) -> f64 {
        let played = self.moves.iter().find(|odds| Some(odds.direction) == self.played);
        played.map_or(0.0, |played| self.chance() - played.chance)
    }

    /// What the spawn added to the chance of the slide that was played.
    fn luck(&self, next: &Self) -> f64 {
        if next.goal == self.goal { next.chance() - (self.chance() - self.cost()) } else { 0.0 }
    }
}

fn positions(timeline: &Timeline, end: &Tiles) -> Vec<Position> {
    let (mut game, mut positions) = (timeline.after(0), Vec::new());
    for step in timeline.log().moves().map(Some).chain([None]) {
        let Some(&board) = game.state::<Tiles>().map(Tiles::board) else { break };
        let played = step.and_then(|step| Direction::from_code(step.code));
        positions.push(Position { board, goal: goal_in_game(&board, end), played, moves: vec![] });
        if let Some(step) = step {
            game.play(step).expect("a timeline holds only possible moves");
        }
    }
    positions
}

/// Fills in the exact chances, one goal at a time. Gives false if they cannot be had.
fn solve(
    positions: &mut [Position],
    variant: Variant,
    tables: Option<&dyn TableStore>,
    progress: &Progress,
) -> Result<bool, Error> {
    let mut by_goal: Vec<&mut Position> = positions.iter_mut().collect();
    by_goal.sort_by_key(|position| position.goal);
    let mut finished = 0;
    for group in by_goal.chunk_by_mut(|one, other| one.goal == other.goal) {
        let (size, aim, count) = (group[0].board.size(), Aim::Tile(group[0].goal), group.len());
        let Some(solver) = Solver::new(size, variant, aim, tables) else { return Ok(false) };
        let report = |done, whole: u64| match progress.reach(finished + count as u64 * done / whole)
        {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let boards: Vec<Board> = group.iter().map(|position| position.board).collect();
        let Some(slides) = solver.slides(&boards, &report)? else { return Ok(false) };
        for (position, slides) in group.iter_mut().zip(slides) {
            position.moves = ranked(slides);
        }
        finished += count as u64;
    }
    Ok(true)
}
