//! The log: a header, and events that are only ever appended.

mod error;
mod fork;
mod header;
mod id;
pub mod json;
mod packing;
pub mod reel;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use error::ReadError;
pub use header::{Header, Parent, Spawn, Start};
pub use id::Id;

use crate::{Mark, Marks, Move};

/// The newest version of the two encodings.
const FORMAT_VERSION: u64 = 1;

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A move, for the rules to judge.
    Move(Move),
    /// Something that the rules do not see.
    Note(Note),
    /// The player gave this name, which stands from now on.
    Named(String),
    /// Somebody says that the game now has these results.
    Claimed(Map<String, Value>),
}

/// Something that happened between two moves. Times are milliseconds since 1970, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Note {
    /// The player took a hint, or looked ahead by a fork or a review.
    Hint,
    /// The player left the game unfinished.
    Suspended(u64),
    /// The player took it up again.
    Resumed(u64),
    /// It came to its end.
    Finished(u64),
}

/// Results that a replay must reproduce.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// How many moves had been made. A game may be continued past its claim.
    pub after: usize,
    /// The results, by their JSON names.
    pub results: Map<String, Value>,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    header: Header,
    // Two columns, so that a replay streams through plain bytes.
    codes: Vec<u8>,
    gaps: Vec<u32>,
    notes: Vec<(usize, Note)>,
    claim: Option<Claim>,
    so_far: SoFar,
}

/// What the events add up to, kept as they come so that no question has to scan them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct SoFar {
    marks: Marks,
    timed: bool,
    /// The time of the latest note that has one.
    noted: Option<u64>,
    /// The play time since that note, or since the start.
    ms_since: u64,
}

impl SoFar {
    fn add_moves(&mut self, codes: &[u8], gaps: &[u32]) {
        let ms: u64 = gaps.iter().copied().map(u64::from).sum();
        self.ms_since += ms;
        self.timed |= ms > 0;
        if codes.contains(&Move::UNDO) {
            self.marks = self.marks.with(Mark::Undo);
        }
    }

    fn add_note(&mut self, note: Note) {
        match note {
            Note::Hint => self.marks = self.marks.with(Mark::Hint),
            Note::Suspended(at) | Note::Resumed(at) | Note::Finished(at) => {
                (self.noted, self.ms_since) = (Some(at), 0);
            }
        }
    }
}

impl Log {
    /// A game in which nothing has happened yet.
    pub fn new(header: Header) -> Self {
        Self::from_parts(header, Vec::new(), Vec::new(), Vec::new(), None)
    }

    /// The notes must be in order, and within the moves.
    fn from_parts(
        header: Header,
        codes: Vec<u8>,
        gaps: Vec<u32>,
        notes: Vec<(usize, Note)>,
        claim: Option<Claim>,
    ) -> Self {
        let (mut so_far, mut counted) = (SoFar::default(), 0);
        for &(after, note) in &notes {
            so_far.add_moves(&codes[counted..after], &gaps[counted..after]);
            so_far.add_note(note);
            counted = after;
        }
        so_far.add_moves(&codes[counted..], &gaps[counted..]);
        Self { header, codes, gaps, notes, claim, so_far }
    }

    /// Records `event`. Whether a move is possible is for [`verify`](crate::verify) to say.
    pub fn append(&mut self, event: Event) {
        match event {
            Event::Move(step) => {
                self.codes.push(step.code);
                self.gaps.push(step.gap_ms);
                self.so_far.add_moves(&[step.code], &[step.gap_ms]);
            }
            Event::Note(note) => {
                self.notes.push((self.len(), note));
                self.so_far.add_note(note);
            }
            Event::Named(name) => self.header.player = Some(name),
            Event::Claimed(results) => self.claim = Some(Claim { after: self.len(), results }),
        }
    }

    /// Its header, with the player's latest name.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The same log under another ID, or under none.
    #[must_use]
    pub fn with_id(mut self, id: Option<Id>) -> Self {
        self.header.id = id;
        self
    }

    /// The same log with another receipt, or with none.
    #[must_use]
    pub fn with_receipt(mut self, receipt: Option<String>) -> Self {
        self.header.receipt = receipt;
        self
    }

    /// Its receipt, which nothing here has checked.
    pub fn receipt(&self) -> Option<&str> {
        self.header.receipt.as_deref()
    }

    /// How many moves it holds, of every sort.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Whether it holds no move.
    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// Each move's character.
    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    /// Each move's time since the one before, in milliseconds.
    pub fn gaps(&self) -> &[u32] {
        &self.gaps
    }

    /// Its moves in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.codes.iter().zip(&self.gaps).map(|(&code, &gap_ms)| Move { code, gap_ms })
    }

    /// The move at `index`, from 0.
    pub fn move_at(&self, index: usize) -> Option<Move> {
        Some(Move { code: *self.codes.get(index)?, gap_ms: self.gaps[index] })
    }

    /// Its notes in order, each with the number of moves before it.
    pub fn notes(&self) -> &[(usize, Note)] {
        &self.notes
    }

    /// The moves of each sitting, as indices. A new sitting starts at each [`Note::Resumed`].
    #[doc(hidden)]
    pub fn sittings(&self) -> impl Iterator<Item = Range<usize>> {
        let resumptions = self.notes.iter().filter(|(_, note)| matches!(note, Note::Resumed(_)));
        let mut start = 0;
        let ends = resumptions.map(|&(after, _)| after).chain([self.len()]);
        ends.map(move |end| std::mem::replace(&mut start, end)..end)
    }

    /// Its latest claim.
    pub fn claim(&self) -> Option<&Claim> {
        self.claim.as_ref()
    }

    /// Whether any time passes in it.
    pub fn is_timed(&self) -> bool {
        self.so_far.timed
    }

    /// The marks that its header declares, and those that follow from what it holds.
    pub fn marks(&self) -> Marks {
        let header = &self.header;
        let untimed = header.game.real_time() && !self.is_empty() && !self.is_timed();
        let earned = [
            (Mark::Seeded, header.seed.as_deref().and_then(Header::day_of).is_some()),
            (Mark::Undo, self.so_far.marks.has(Mark::Undo)),
            (Mark::Hint, self.so_far.marks.has(Mark::Hint)),
            (Mark::Fork, header.parent.is_some()),
            (Mark::Custom, header.is_set_up() || untimed),
            // A fork may list its own tiles, and declares the marks of its original.
            (Mark::Foreign, !header.spawns.is_empty() && header.parent.is_none()),
        ];
        let earned = earned.into_iter().filter(|&(_, earned)| earned);
        earned.fold(header.marks, |marks, (mark, _)| marks.with(mark))
    }

    /// When it was last played, in milliseconds since 1970, if it says.
    pub fn played(&self) -> Option<u64> {
        let since = self.so_far.noted.or(self.header.started)?;
        Some(since.saturating_add(self.so_far.ms_since))
    }

    /// Whether it is `earlier`, or `earlier` with more events or with a receipt. IDs are not compared.
    pub fn continues(&self, earlier: &Self) -> bool {
        // A name is given once the game is over, so a log with more moves may have another.
        let longer = self.len() > earlier.len();
        let player = if longer { &earlier.header.player } else { &self.header.player };
        let receipt = earlier.header.receipt.as_ref().and(self.header.receipt.clone());
        let header = Header {
            id: earlier.header.id,
            player: player.clone(),
            receipt,
            ..self.header.clone()
        };
        header == earlier.header
            && self.codes.starts_with(&earlier.codes)
            && self.gaps.starts_with(&earlier.gaps)
            && self.notes.starts_with(&earlier.notes)
            && self.claim == earlier.claim
    }
}
