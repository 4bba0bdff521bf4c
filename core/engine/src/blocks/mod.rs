//! Falling blocks. Falling and locking are not moves: they follow from time.

mod dealer;
mod field;
mod garbage;
mod mode;
mod moves;
mod piece;
mod score;
mod setup;
mod time;

use serde_json::Value;

pub use field::{COLUMNS, SHOWN_ROWS, Square};
pub use mode::Mode;
pub use piece::{Piece, Point};
pub use score::{Lock, Spin};
pub(crate) use setup::SPEC;

use crate::{Dealt, Impossible, Move, Outcome, Rules, Split};
use dealer::Dealer;
use field::Field;
use garbage::Garbage;
use piece::Placement;

/// How many pieces and holes a referee deals beyond those in sight, so that a round trip leaves
/// no gap.
const SPARE: usize = 2;

/// A game of blocks.
#[derive(Clone, Debug)]
pub struct Blocks {
    mode: Mode,
    start_level: u64,
    field: Field,
    dealer: Dealer,
    garbage: Option<Garbage>,
    falling: Falling,
    held: Option<Piece>,
    may_hold: bool,
    now_us: u64,
    /// When the falling piece next falls or, if it rests, locks.
    deadline_us: u64,
    score: u64,
    moves: u64,
    lines: u64,
    pieces: u64,
    splits: Vec<Split>,
    last_lock: Option<Lock>,
    last_clear_was_difficult: bool,
    won: bool,
    over: bool,
    /// A piece or a hole was due that the referee has not revealed. The move is then taken back.
    awaits_referee: bool,
}

/// The piece in play.
#[derive(Clone, Copy, Debug)]
struct Falling {
    placement: Placement,
    /// The lowest row that it has reached.
    lowest_row: i8,
    /// How often it has put off locking since it reached that row.
    resets: u32,
    /// If it has only turned since it last shifted or moved down: whether by the last kick.
    turned: Option<bool>,
}

impl Falling {
    fn entering(piece: Piece) -> Self {
        Self { placement: Placement::entering(piece), lowest_row: i8::MAX, resets: 0, turned: None }
    }
}

impl Blocks {
    /// Its mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// What is locked at a point of the field.
    pub fn square(&self, point: Point) -> Square {
        self.field.square(point)
    }

    /// The piece in play and its cells, unless the game is over.
    pub fn falling(&self) -> Option<(Piece, [Point; 4])> {
        let placement = self.falling.placement;
        (!self.over).then(|| (placement.piece, placement.cells()))
    }

    /// Where it would land, in the modes that show it.
    pub fn ghost(&self) -> Option<[Point; 4]> {
        (!self.over && !self.is_classic())
            .then(|| self.field.landing(self.falling.placement).cells())
    }

    /// The held piece.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// Whether hold can be used now.
    pub fn may_hold(&self) -> bool {
        self.may_hold && !self.is_classic()
    }

    /// The pieces that the player may see coming.
    pub fn previews(&self) -> impl Iterator<Item = Piece> {
        self.dealer.upcoming().take(if self.is_classic() { 1 } else { 5 })
    }

    /// How many lines have been cleared.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// How many pieces have locked.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// In dig, how many rows of garbage are still to be cleared.
    pub fn garbage_left(&self) -> Option<usize> {
        self.garbage.as_ref().map(Garbage::left)
    }

    /// How many of the field's lowest rows are garbage.
    pub fn garbage_in_field(&self) -> usize {
        self.garbage.as_ref().map_or(0, Garbage::in_field)
    }

    /// The level.
    pub fn level(&self) -> u64 {
        self.mode.level(self.start_level, self.lines)
    }

    /// The latest lock.
    pub fn last_lock(&self) -> Option<&Lock> {
        self.last_lock.as_ref()
    }

    fn is_classic(&self) -> bool {
        self.mode == Mode::Classic
    }

    fn enter(&mut self, piece: Piece) {
        self.falling = Falling::entering(piece);
        if !self.field.fits(self.falling.placement) {
            self.over = true;
        } else if self.is_resting() {
            self.reschedule_after_descent();
        } else {
            self.descend();
        }
    }

    fn is_resting(&self) -> bool {
        !self.field.fits(self.falling.placement.moved((0, -1)))
    }

    fn descend(&mut self) {
        self.falling.placement = self.falling.placement.moved((0, -1));
        self.falling.turned = None;
        self.reschedule_after_descent();
    }

    fn lock(&mut self) {
        let Falling { placement, turned, .. } = self.falling;
        let spin = match turned {
            Some(last_kick) if !self.is_classic() => score::spin(&self.field, placement, last_kick),
            _ => Spin::None,
        };
        let cleared = self.field.lock(placement);
        let mut lock = Lock {
            piece: placement.piece,
            cells: placement.cells(),
            ms: self.now_us / 1000,
            cleared,
            spin,
            back_to_back: false,
            combo: 0,
            all_clear: false,
        };
        if cleared != 0 && !self.is_classic() {
            let run = self.last_lock.filter(|before| before.cleared != 0);
            lock.combo = run.map_or(0, |before| before.combo + 1);
            lock.all_clear = self.field.is_empty();
            lock.back_to_back = lock.is_difficult() && self.last_clear_was_difficult;
            self.last_clear_was_difficult = lock.is_difficult();
        }
        self.score +=
            if self.is_classic() { lock.classic_points() } else { lock.points(self.level()) };
        self.lines += lock.lines() as u64;
        self.pieces += 1;
        self.last_lock = Some(lock);
        self.may_hold = true;
        if let Some(&lines) = self.mode.split_lines().get(self.splits.len())
            && self.lines >= lines
        {
            self.splits.push(Split::new(lines, lock.ms));
        }

        self.won = self.mode.goal_lines().is_some_and(|goal| self.lines >= goal);
        if let Some(garbage) = &mut self.garbage {
            garbage.count_cleared(cleared);
            self.won = garbage.left() == 0;
            self.awaits_referee = !garbage.rise(&mut self.field);
        }
        self.over = self.won || self.awaits_referee || placement.lowest_row() >= SHOWN_ROWS;
        if !self.over {
            self.enter_next();
        }
    }

    fn enter_next(&mut self) {
        match self.dealer.deal() {
            Some(next) => self.enter(next),
            None => (self.over, self.awaits_referee) = (true, true),
        }
    }

    fn advance(&mut self, step: Move) -> Result<(), Impossible> {
        if self.over {
            return Err(Impossible::Over);
        }
        self.run_until(self.now_us + u64::from(step.gap_ms) * 1000);
        match step.code {
            Move::WAIT => {}
            Move::END => self.over = true,
            _ if self.over => return Err(Impossible::Over),
            code => {
                self.steer(code)?;
                self.moves += 1;
                self.run_until(self.now_us);
            }
        }
        Ok(())
    }
}

impl Rules for Blocks {
    fn play(&mut self, step: Move) -> Result<(), Impossible> {
        let before = self.dealer.can_run_out().then(|| self.clone());
        let played = self.advance(step);
        if let Some(before) = before
            && self.awaits_referee
        {
            *self = before;
            return Err(Impossible::NoSpawn);
        }
        played
    }

    fn dealt(&self) -> Dealt {
        let upcoming = self.previews().count() + SPARE;
        let pieces = self.dealer.sequence(upcoming).map(Piece::letter).collect();
        let holes = self.garbage.as_ref().map(|garbage| garbage.holes(SPARE));
        let (holes, upcoming_holes) = holes.unwrap_or_default();
        Dealt { pieces, upcoming, holes, upcoming_holes, ..Dealt::default() }
    }

    fn reveal(&mut self, dealt: &Dealt) {
        self.dealer.reveal(&dealt.pieces);
        if let Some(garbage) = &mut self.garbage {
            garbage.reveal(&dealt.holes);
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome {
            score: self.score,
            moves: self.moves,
            ms: self.now_us / 1000,
            won: self.won,
            over: self.over,
            figures: vec![self.lines, self.pieces, self.level()],
        }
    }

    fn splits(&self) -> &[Split] {
        &self.splits
    }

    fn position(&self) -> (&'static str, Value) {
        ("field", self.field.picture().into())
    }

    fn deadline_ms(&self) -> Option<u64> {
        let deadline = self.deadline_us.div_ceil(1000);
        (!self.over).then(|| deadline.min(self.mode.time_limit_ms().unwrap_or(u64::MAX)))
    }
}
