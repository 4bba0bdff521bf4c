//! Records of 2048 Open Fun Game: a summary, then one object for each slide or new tile.

mod parts;
mod score;

use std::io::BufRead;

use jiff::Timestamp;
use tilereel_engine::{Mark, Start};

use super::transcript::Transcript;
use crate::error::Error;
use crate::format;
use crate::found::Found;
use crate::objects::{Objects, has_key};
use parts::{Action, Ply, Position, Summary, TYPE};
use score::Counted;

pub(crate) fn recognises(first_object: &[u8]) -> bool {
    has_key(first_object, "finalBoard")
        || first_object.starts_with(b"{")
            && memchr::memmem::find(first_object, TYPE.as_bytes()).is_some()
}

/// A record that is being read.
pub(crate) struct Record {
    transcript: Transcript,
    claimed: Start,
    plies: usize,
    seconds: u32,
    took_back: bool,
    /// The moves before the latest loaded position.
    left_out: usize,
}

impl Record {
    pub(crate) fn begin(summary: &[u8]) -> Result<Self, Error> {
        let summary = Summary::read(summary)?;
        let Position { start: claimed, took_back } = summary.last;
        let mut transcript = Transcript::new(claimed.board.len() as u8, claimed.board.len() as u8);
        if let Ok(time) = summary.start.parse::<Timestamp>() {
            transcript.started = time.as_millisecond().try_into().ok();
        }
        let mut record = Self { transcript, claimed, plies: 0, seconds: 0, took_back, left_out: 0 };
        if let Some(list) = summary.plies {
            parts::each_ply(list, |ply| record.ply(ply))?;
        }
        Ok(record)
    }

    pub(crate) fn finish(mut self, mut plies: Objects<impl BufRead>) -> Result<Found, Error> {
        while let Some(ply) = plies.next()? {
            self.ply(ply.text)?;
        }
        if self.took_back || self.left_out > 0 {
            self.transcript.marks.push(Mark::Undo);
        }
        if self.transcript.start.is_some() || self.left_out > 0 {
            self.transcript.remarks.push(format!(
                "The game loads a position that nothing proves; the {} moves before are left out.",
                self.left_out
            ));
        }
        let score = self.claimed_score()?;
        self.transcript.claim.insert("score".into(), score.into());
        self.transcript.claim.insert("board".into(), self.claimed.board.into());
        self.transcript.found(format::OPEN_FUN)
    }

    fn ply(&mut self, text: &[u8]) -> Result<(), Error> {
        self.plies += 1;
        let ply = Ply::read(text)
            .map_err(|error| error.within(format_args!("half-move {}", self.plies)))?;
        self.took_back |= ply.took_back;
        match ply.action {
            Action::Place(tile) => self.transcript.place(tile),
            Action::Load(position) => {
                self.load(position, ply.seconds);
                Ok(())
            }
            Action::Slide(code) => {
                let gap = ply.seconds.saturating_sub(self.seconds);
                self.seconds += gap;
                self.transcript.slide(code, gap.saturating_mul(1000))
            }
        }
    }

    /// A log has one starting position, so the game starts again from the loaded one.
    fn load(&mut self, Position { start, took_back }: Position, seconds: u32) {
        self.left_out += self.transcript.moves.len();
        self.seconds = seconds;
        self.took_back |= took_back;
        // Loading an empty board is how some versions begin a game.
        let is_empty = start.score == 0 && start.board.iter().flatten().all(|&tile| tile == 0);
        self.transcript.restart(if is_empty { None } else { Some(start) });
    }

    /// The file's score as the rules count it, or as it stands if the app cannot have given it.
    fn claimed_score(&mut self) -> Result<u64, Error> {
        let (transcript, claimed) = (&mut self.transcript, u64::from(self.claimed.score));
        let Some(outcome) = transcript.outcome()? else { return Ok(claimed) };
        let loaded = transcript.start.as_ref().map_or(0, |start| u64::from(start.score));
        if outcome.score == claimed || claimed < loaded {
            return Ok(claimed);
        }
        let log = transcript.bare_log();
        let Some(counted) = score::explain(claimed - loaded, &log, self.took_back) else {
            return Ok(claimed);
        };
        let mut score = outcome.score;
        // A position that was loaded before the change of scoring has half its points too.
        if counted != Counted::Whole
            && let Some(start) = &mut transcript.start
        {
            start.score = start.score.saturating_mul(2);
            score += loaded;
        }
        let why = match counted {
            Counted::Half if score == 2 * claimed => {
                "exactly half: this program counted so before July 2026"
            }
            Counted::Half => "about half: this program counted so before July 2026",
            Counted::PartlyHalf => "since this program gave half for the moves before July 2026",
            Counted::Whole => "since this program overcounts tiles past 128K",
        };
        transcript
            .remarks
            .push(format!("The file claims {claimed} points, {why}. That is {score} here."));
        Ok(score)
    }
}
