//! Records of 2048 Open Fun Game: a summary, then one object for each slide or new tile.

use std::fmt::{self, Display};
use std::io::BufRead;

use jiff::Timestamp;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use tilereel_engine::{Mark, ReadError, Start};

use super::{Tile, Transcript, number};
use crate::objects::{Objects, has_key};
use crate::{Error, Found, format};

const TYPE: &str = "org.andstatus.game2048:GameRecord:";
const NEWEST: u64 = 2;
const LONGEST_PART: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound = "'de: 'a")]
struct Summary<'a> {
    r#type: Option<&'a RawValue>,
    start: Option<&'a RawValue>,
    final_board: Option<&'a RawValue>,
    /// Version 1 keeps its plies here.
    players_moves: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Position {
    /// Exponents, row by row.
    pieces: Vec<u8>,
    score: u32,
    #[serde(default)]
    ply_number: u32,
    #[serde(default)]
    retries: u32,
}

#[derive(Deserialize)]
struct Ply<'a> {
    #[serde(default)]
    seconds: u32,
    #[serde(alias = "moveEnum")]
    ply: Option<String>,
    #[serde(default)]
    retries: u32,
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Place {
    first: Piece,
}

#[derive(Deserialize)]
struct Piece {
    piece: u8,
    square: Square,
}

#[derive(Deserialize)]
struct Square {
    x: u8,
    y: u8,
}

#[derive(Deserialize)]
struct Load {
    board: Position,
}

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
        let summary: Summary<'_> = serde_json::from_slice(summary).map_err(Error::malformed)?;
        let version: Option<String> = field("type", summary.r#type)?;
        if let Some(found) = version.unwrap_or_default().strip_prefix(TYPE).and_then(number)
            && found > NEWEST
        {
            return Err(ReadError::Newer { what: format::OPEN_FUN, found, known: NEWEST }.into());
        }
        let last: Position = field("finalBoard", summary.final_board)?;
        let claimed = last.start()?;
        let mut transcript = Transcript::new(claimed.board.len() as u8, claimed.board.len() as u8);
        let started: Option<String> = field("start", summary.start)?;
        let started = started.and_then(|text| text.parse::<Timestamp>().ok());
        transcript.started = started.and_then(|time| time.as_millisecond().try_into().ok());

        let took_back = last.retries > 0;
        let mut record = Self { transcript, claimed, plies: 0, seconds: 0, took_back, left_out: 0 };
        if let Some(list) = summary.players_moves {
            let mut fault = None;
            let read = list.deserialize_seq(Plies { record: &mut record, fault: &mut fault });
            read.map_err(|error| fault.unwrap_or_else(|| Error::malformed(error)))?;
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
        self.claim()?;
        self.transcript.found(format::OPEN_FUN)
    }

    fn ply(&mut self, text: &[u8]) -> Result<(), Error> {
        self.plies += 1;
        let place = self.plies;
        let name = format_args!("half-move {place}");
        let ply: Ply<'_> = part(name, text)?;
        self.took_back |= ply.retries > 0;
        let code = match ply.ply.as_deref().unwrap_or("place").to_ascii_lowercase().as_str() {
            "place" => {
                let [Place { first }] = field(name, ply.moves)?;
                let Square { x: column, y: row } = first.square;
                return self.transcript.place(Tile { row, column, exponent: first.piece });
            }
            "load" => {
                let [Load { board }] = field(name, ply.moves)?;
                return self.load(&board, ply.seconds);
            }
            "up" => b'U',
            "down" => b'D',
            "left" => b'L',
            "right" => b'R',
            _ => b'?',
        };
        let gap = ply.seconds.saturating_sub(self.seconds);
        self.seconds += gap;
        self.transcript.slide(code, gap.saturating_mul(1000))
    }

    /// A log has one starting position, so the game starts again from the loaded one.
    fn load(&mut self, position: &Position, seconds: u32) -> Result<(), Error> {
        let transcript = &mut self.transcript;
        self.left_out += transcript.moves.len();
        self.seconds = seconds;
        self.took_back |= position.retries > 0;
        transcript.moves.clear();
        transcript.spawns.clear();
        (transcript.opening, transcript.bad_tile) = (0, None);
        // Loading an empty board is how some versions begin a game.
        let is_empty = position.score == 0 && position.pieces.iter().all(|&piece| piece == 0);
        transcript.start = Some(position.start()?).filter(|_| !is_empty);
        Ok(())
    }

    /// Older versions score half the usual points, and nothing in their files says so.
    fn claim(&mut self) -> Result<(), Error> {
        let transcript = &mut self.transcript;
        let mut score = u64::from(self.claimed.score);
        let loaded = transcript.start.as_ref().map_or(0, |start| start.score);
        if let Some(replayed) = transcript.outcome()?.map(|outcome| outcome.score)
            && replayed != score
            && replayed + u64::from(loaded) == 2 * score
        {
            transcript.remarks.push(format!(
                "The file claims {score} points, exactly half: this program counted so before \
                 July 2026. The claim is doubled."
            ));
            score *= 2;
            transcript.start.iter_mut().for_each(|start| start.score = loaded.saturating_mul(2));
        }
        transcript.claim.insert("score".into(), score.into());
        transcript.claim.insert("board".into(), self.claimed.board.clone().into());
        Ok(())
    }
}

fn field<'a, T: Deserialize<'a>>(
    name: impl Display,
    text: Option<&'a RawValue>,
) -> Result<T, Error> {
    part(name, text.map_or("null", RawValue::get).as_bytes())
}

/// Parses a part of the file that has no reason to be large.
fn part<'a, T: Deserialize<'a>>(name: impl Display, text: &'a [u8]) -> Result<T, Error> {
    if text.len() > LONGEST_PART {
        return Err(Error::malformed(format!("{name} takes more than 1 MiB")));
    }
    serde_json::from_slice(text).map_err(|error| {
        // Its line and column count from the start of the part, which would mislead.
        let message = error.to_string();
        Error::malformed(format!("{name}: {}", message.split(" at line ").next().unwrap_or("")))
    })
}

impl Position {
    fn start(&self) -> Result<Start, Error> {
        let (count, side) = (self.pieces.len(), self.pieces.len().isqrt());
        if side * side != count || !(2..=10).contains(&side) {
            return Err(Error::malformed(format!("{count} pieces make no board of 2x2 to 10x10")));
        }
        let value = |&exponent: &u8| Some(1u32.checked_shl(exponent.into())? & !1);
        let rows = self.pieces.chunks(side).map(|row| row.iter().map(value).collect());
        let board: Option<_> = rows.collect();
        let board = board.ok_or_else(|| Error::malformed("a piece is too large to be a tile"))?;
        Ok(Start::new(board, self.score, self.ply_number / 2))
    }
}

/// Takes version 1's list a ply at a time, so that it is never held whole.
struct Plies<'a> {
    record: &'a mut Record,
    fault: &'a mut Option<Error>,
}

impl<'de> Visitor<'de> for Plies<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of half-moves")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(ply) = list.next_element::<&RawValue>()? {
            if let Err(fault) = self.record.ply(ply.get().as_bytes()) {
                *self.fault = Some(fault);
                return Err(de::Error::custom("a half-move is at fault"));
            }
        }
        Ok(())
    }
}
