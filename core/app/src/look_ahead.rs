//! Forking or reviewing an unfinished game shows its future, and so marks it.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Id, Log, Mark, Note};

use crate::ports::{Archive, Failure, Saves};

/// A stored game that is about to get the hint mark.
#[derive(Clone, Copy, Debug)]
pub struct LookAhead(Id);

impl LookAhead {
    /// What to tell the player first.
    pub const WARNING: &str = "This game is unfinished, so looking ahead counts as a hint and takes it off the leaderboard.";

    /// The game that looking ahead in `log` would mark. An exported copy gives it away as well.
    pub fn of(log: &Log, archive: &dyn Archive) -> Option<Self> {
        let id = log.header().id?;
        let stored = Summary::of(&archive.log(id).ok()?).ok()?;
        let is_spoilt = stored.seed == log.header().seed && !stored.outcome.over;
        (is_spoilt && !stored.marks.has(Mark::Hint)).then_some(Self(id))
    }

    /// Marks it.
    pub fn mark(self, saves: &dyn Saves) -> Result<(), Failure> {
        let mut journal = saves.resume(self.0)?.journal;
        journal.append(&Event::Note(Note::Hint))?;
        journal.close()
    }
}
