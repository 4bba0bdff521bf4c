//! The JSON objects of a record.

use std::fmt;

use serde::Deserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde_json::value::RawValue;
use tilereel_engine::json::{Field, Fields};
use tilereel_engine::{ReadError, Start};

use crate::error::Error;
use crate::foreign::numbers::number;
use crate::foreign::transcript::Tile;
use crate::{format, source};

/// What a record's "type" starts with. Its version follows.
pub(super) const TYPE: &str = "org.andstatus.game2048:GameRecord:";
const NEWEST: u64 = 2;
/// Nothing but a list of half-moves has a reason to be longer.
const LONGEST_PART: usize = 1 << 20;

const WHOLE: &str = "a whole number from 0 to 4294967295";
const SUMMARY: [Field; 4] = [
    ("type", "a text in quotes"),
    ("start", "a date and time in quotes"),
    ("finalBoard", "a position"),
    ("playersMoves", "a list of half-moves"),
];
const POSITION: [Field; 4] = [
    ("pieces", "a list of small whole numbers, such as 11 for a 2048 and 0 for an empty cell"),
    ("score", WHOLE),
    ("plyNumber", WHOLE),
    ("retries", WHOLE),
];
const PLY_NAMES: &str = r#""left", "right", "up", "down", "place" or "load""#;
const ONE_CHANGE: &str = "a list of one new tile or one position";
const PLY: [Field; 5] = [
    ("ply", PLY_NAMES),
    ("moveEnum", PLY_NAMES),
    ("seconds", WHOLE),
    ("retries", WHOLE),
    ("moves", ONE_CHANGE),
];
const CHANGE: [Field; 2] = [("first", "a tile"), ("board", "a position")];
const PIECE: [Field; 2] = [("piece", "1 for a 2, or 2 for a 4"), ("square", "a cell")];
const SQUARE: [Field; 2] = [("x", "a column, from 0"), ("y", "a row, from 0")];

/// The first object.
pub(super) struct Summary<'a> {
    pub(super) start: String,
    pub(super) last: Position,
    /// Version 1 keeps its half-moves here.
    pub(super) plies: Option<&'a str>,
}

pub(super) struct Position {
    pub(super) start: Start,
    pub(super) took_back: bool,
}

/// A half-move.
pub(super) struct Ply {
    pub(super) action: Action,
    pub(super) seconds: u32,
    pub(super) took_back: bool,
}

pub(super) enum Action {
    Slide(u8),
    Place(Tile),
    Load(Position),
}

impl<'a> Summary<'a> {
    pub(super) fn read(text: &'a [u8]) -> Result<Self, Error> {
        let fields = Fields::of(source::utf8(text)?, &SUMMARY)?;
        for name in ["type", "start", "finalBoard"] {
            check_length(fields.text(name).unwrap_or_default().as_bytes())
                .map_err(|error| error.within(format_args!("\"{name}\"")))?;
        }
        let kind: String = fields.optional("type")?.unwrap_or_default();
        if let Some(found) = kind.strip_prefix(TYPE).and_then(number)
            && found > NEWEST
        {
            return Err(ReadError::Newer { what: format::OPEN_FUN, found, known: NEWEST }.into());
        }
        Ok(Self {
            start: fields.optional("start")?.unwrap_or_default(),
            last: object(&fields, "finalBoard", Position::read)?,
            plies: fields.text("playersMoves"),
        })
    }
}

impl Position {
    fn read(text: &str) -> Result<Self, Error> {
        let fields = Fields::of(text, &POSITION)?;
        let pieces: Vec<u8> = fields.required("pieces")?;
        let (count, side) = (pieces.len(), pieces.len().isqrt());
        if side * side != count || !(2..=10).contains(&side) {
            return Err(Error::malformed(format!("{count} pieces make no board of 2x2 to 10x10")));
        }
        let value = |&exponent: &u8| Some(1u32.checked_shl(exponent.into())? & !1);
        let board: Option<_> =
            pieces.chunks(side).map(|row| row.iter().map(value).collect()).collect();
        let board = board.ok_or_else(|| Error::malformed("a piece is too large to be a tile"))?;
        let plies: u32 = fields.optional("plyNumber")?.unwrap_or(0);
        Ok(Self {
            start: Start::new(board, fields.required("score")?, plies / 2),
            took_back: fields.optional::<u32>("retries")?.unwrap_or(0) > 0,
        })
    }
}

impl Ply {
    pub(super) fn read(text: &[u8]) -> Result<Self, Error> {
        check_length(text)?;
        let fields = Fields::of(source::utf8(text)?, &PLY)?;
        let name: Option<String> = fields.optional("ply")?.or(fields.optional("moveEnum")?);
        let change = || -> Result<_, Error> {
            let [change]: [&RawValue; 1] = serde_json::from_str(fields.required_text("moves")?)
                .map_err(|_| Error::malformed(format!("\"moves\" must be {ONE_CHANGE}")))?;
            Ok(Fields::of(change.get(), &CHANGE)?)
        };
        let action = match name.as_deref().unwrap_or("place").trim().to_ascii_lowercase().as_str() {
            "place" => Action::Place(object(&change()?, "first", tile)?),
            "load" => Action::Load(object(&change()?, "board", Position::read)?),
            "up" => Action::Slide(b'U'),
            "down" => Action::Slide(b'D'),
            "left" => Action::Slide(b'L'),
            "right" => Action::Slide(b'R'),
            _ => Action::Slide(b'?'),
        };
        Ok(Self {
            action,
            seconds: fields.optional("seconds")?.unwrap_or(0),
            took_back: fields.optional::<u32>("retries")?.unwrap_or(0) > 0,
        })
    }
}

fn tile(text: &str) -> Result<Tile, Error> {
    let fields = Fields::of(text, &PIECE)?;
    let (row, column) = object(&fields, "square", |text| {
        let square = Fields::of(text, &SQUARE)?;
        Ok((square.required("y")?, square.required("x")?))
    })?;
    Ok(Tile { row, column, exponent: fields.required("piece")? })
}

/// Reads the object in the field `name`.
fn object<T, const N: usize>(
    fields: &Fields<'_, N>,
    name: &str,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    read(fields.required_text(name)?).map_err(|error| error.within(format_args!("\"{name}\"")))
}

fn check_length(text: &[u8]) -> Result<(), Error> {
    if text.len() > LONGEST_PART {
        return Err(Error::malformed("it takes more than 1 MiB"));
    }
    Ok(())
}

/// Takes version 1's list a half-move at a time, so that it is never held a second time.
pub(super) fn each_ply(
    list: &str,
    mut take: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    struct Each<F>(F);

    impl<'de, F: FnMut(&[u8]) -> bool> Visitor<'de> for Each<F> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
            while let Some(ply) = list.next_element::<&RawValue>()? {
                if !(self.0)(ply.get().as_bytes()) {
                    return Err(de::Error::custom("a half-move is at fault"));
                }
            }
            Ok(())
        }
    }

    if !list.starts_with('[') {
        return Err(Error::malformed("\"playersMoves\" must be a list of half-moves"));
    }
    let mut taken = Ok(());
    let goes_on = |ply: &[u8]| {
        taken = take(ply);
        taken.is_ok()
    };
    // The list is well formed, so it fails only where `take` did.
    let _ = serde_json::Deserializer::from_str(list).deserialize_seq(Each(goes_on));
    taken
}
