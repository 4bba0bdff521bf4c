//! Turning another program's slides and tiles into a log.

use serde_json::{Map, Value};
use tilereel_engine::{
    Event, Header, Id, Log, Mark, Move, OptionValue, Outcome, Spawn, Start, limits, verify,
};

use crate::error::Error;
use crate::found::Found;

/// A new tile as a file lists it, which may be one that the rules cannot spawn.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) row: u8,
    pub(super) column: u8,
    pub(super) exponent: u8,
}

impl Tile {
    fn spawn(self) -> Option<Spawn> {
        Spawn::new(self.row, self.column, 1u8.checked_shl(self.exponent.into())?)
    }
}

/// A game being copied out of another program's file, a slide or a tile at a time.
#[derive(Default)]
pub(super) struct Transcript {
    size: (u8, u8),
    pub(super) start: Option<Start>,
    spawns: Vec<Spawn>,
    /// How many of the spawns come before the first slide.
    pub(super) opening: usize,
    /// The first move whose tile the rules cannot spawn.
    bad_tile: Option<usize>,
    pub(super) moves: Vec<Move>,
    pub(super) marks: Vec<Mark>,
    pub(super) player: Option<String>,
    pub(super) started: Option<u64>,
    pub(super) claim: Map<String, Value>,
    pub(super) remarks: Vec<String>,
}

impl Transcript {
    pub(super) fn new(rows: u8, columns: u8) -> Self {
        Self { size: (rows, columns), marks: vec![Mark::Foreign], ..Self::default() }
    }

    pub(super) fn slide(&mut self, code: u8, gap_ms: u32) -> Result<(), Error> {
        limits::MOVES.check(self.moves.len() + 1)?;
        self.moves.push(Move { code, gap_ms });
        Ok(())
    }

    /// The list ends at a slide that has no proper tile, so that `verify` stops at that move.
    pub(super) fn place(&mut self, tile: Tile) -> Result<(), Error> {
        let at = self.moves.len();
        if at == 0 {
            let spawn = tile.spawn().ok_or_else(|| Error::malformed(IMPOSSIBLE_OPENING))?;
            self.spawns.push(spawn);
            self.opening += 1;
            return Ok(limits::SPAWNS.check(self.opening)?);
        }
        match (at - (self.spawns.len() - self.opening), tile.spawn()) {
            _ if self.bad_tile.is_some() => {}
            (0, _) => return Err(Error::malformed(format!("two tiles follow move {at}"))),
            (1, Some(spawn)) => self.spawns.push(spawn),
            (1, None) => self.bad_tile = Some(at),
            _ => {}
        }
        Ok(())
    }

    /// Forgets the game so far, and starts from a position or else from an empty board.
    pub(super) fn restart(&mut self, start: Option<Start>) {
        self.moves.clear();
        self.spawns.clear();
        (self.start, self.opening, self.bad_tile) = (start, 0, None);
    }

    /// Turns any opening but the usual two tiles into a starting position.
    fn settle_opening(&mut self) -> Result<(), Error> {
        if self.start.is_none() && self.opening == 0 {
            return Err(Error::malformed("it places no opening tile"));
        }
        if self.start.is_none() && self.opening == 2 {
            return Ok(());
        }
        let empty = vec![vec![0; self.size.1.into()]; self.size.0.into()];
        let start = self.start.get_or_insert(Start::new(empty, 0, 0));
        for spawn in self.spawns.drain(..std::mem::take(&mut self.opening)) {
            let (row, column) = spawn.at();
            let row = start.board.get_mut(usize::from(row));
            match row.and_then(|row| row.get_mut(usize::from(column))) {
                Some(cell @ 0) => *cell = spawn.value().into(),
                _ => return Err(Error::malformed(IMPOSSIBLE_OPENING)),
            }
        }
        Ok(())
    }

    fn header(&self) -> Header {
        let mut header = Header::default();
        header.options.set("size", OptionValue::Text(format!("{}x{}", self.size.0, self.size.1)));
        header.spawns.clone_from(&self.spawns);
        header.start.clone_from(&self.start);
        header.marks = self.marks.iter().copied().collect();
        header
    }

    fn log(&self, header: Header) -> Log {
        let mut log = Log::new(header);
        self.moves.iter().for_each(|&step| log.append(Event::Move(step)));
        log
    }

    /// The game without a seed, a player, a date or a claim.
    pub(super) fn bare_log(&self) -> Log {
        self.log(self.header())
    }

    /// Where the listed tiles alone lead, if every move is possible with them.
    pub(super) fn outcome(&mut self) -> Result<Option<Outcome>, Error> {
        self.settle_opening()?;
        Ok(verify(&self.bare_log()).ok().map(|game| game.outcome()))
    }

    pub(super) fn found(mut self, format: &'static str) -> Result<Found, Error> {
        // Only a valid game gets dice to go on with: they must never stand in for a missing tile.
        let can_go_on = self.outcome()?.is_some_and(|outcome| !outcome.over);
        let mut header = self.header();
        if can_go_on {
            header.seed = Some(format!("import-{}", Id::of(&self.bare_log())));
        }
        (header.player, header.started) = (self.player.take(), self.started);
        header.check_limits()?;

        if let Some(at) = self.bad_tile {
            self.remarks.push(format!(
                "The tile after move {at} is not a 2 or a 4 on the board, so the list ends there."
            ));
        }
        let mut log = self.log(header);
        if !self.claim.is_empty() {
            log.append(Event::Claimed(self.claim));
        }
        Ok(Found { log, format, remarks: self.remarks })
    }
}

const IMPOSSIBLE_OPENING: &str = "an opening tile is not a 2 or a 4 on an empty cell";
