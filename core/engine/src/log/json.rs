//! The plain form of a log, for people and other programs. It has no hash chain.
//!
//! Version 1 of this encoding is stable: every later tilereel reads it.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::FORMAT_VERSION;
use super::header::known_rules;
use crate::limits::{self, Limit};
use crate::{Claim, Header, Id, Log, Marks, Note, Options, Parent, ReadError, Spawn, Start};

/// Room for all of a header but its options and starting position, in bytes.
const REST_OF_HEADER: usize = 1024;

#[derive(Serialize)]
struct Written<'a> {
    tilereel: u64,
    game: &'a str,
    rules: u32,
    options: &'a Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    started: Option<u64>,
    #[serde(skip_serializing_if = "Marks::is_empty")]
    marks: Marks,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Parent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<&'a Start>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    spawns: &'a [Spawn],
    moves: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ms: Option<&'a [u32]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [(usize, Note)],
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<&'a Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim_after: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<&'a str>,
}

/// `log` as one line of JSON, without a line break.
pub fn encode(log: &Log) -> String {
    let header = log.header();
    let written = Written {
        tilereel: FORMAT_VERSION,
        game: header.game.name(),
        rules: header.rules,
        options: &header.options,
        seed: header.seed.as_deref(),
        player: header.player.as_deref(),
        id: header.id,
        started: header.started,
        marks: header.marks,
        parent: header.parent,
        start: header.start.as_ref(),
        spawns: &header.spawns,
        moves: String::from_utf8_lossy(log.codes()),
        ms: log.is_timed().then(|| log.gaps()),
        notes: log.notes(),
        claim: log.claim().map(|claim| &claim.results),
        claim_after: log.claim().map(|claim| claim.after).filter(|&after| after < log.len()),
        receipt: log.receipt(),
    };
    serde_json::to_string(&written).expect("a log is plain data")
}

/// A field whose text is measured before it is parsed.
type Unread<'a> = Option<&'a RawValue>;

const NAMES: [&str; 18] = [
    "tilereel",
    "game",
    "rules",
    "options",
    "seed",
    "player",
    "id",
    "started",
    "marks",
    "parent",
    "start",
    "spawns",
    "moves",
    "ms",
    "notes",
    "claim",
    "claim_after",
    "receipt",
];

/// The fields as they stand in the text, so that versions and sizes are checked first.
#[derive(Default)]
struct Fields<'a>([Unread<'a>; NAMES.len()]);

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a JSON object")
    }

    /// A "Claim" that was passed over for its capital would go unchecked.
    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<String, Unread<'a>>()? {
            let known = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
            if let Some(index) = known
                && std::mem::replace(&mut self.0[index], value).is_some()
            {
                return Err(serde::de::Error::duplicate_field(NAMES[index]));
            }
        }
        Ok(self)
    }
}

/// The log that one JSON object holds. Fields that it does not know are passed over.
pub fn decode(text: &str) -> Result<Log, ReadError> {
    // The parser copies a string to unescape it, and again to quote it in an error.
    limits::MOVES.check(longest_string(text) / r"\u004c".len())?;
    // Otherwise the error would quote whatever stands there.
    if !text.trim_start().starts_with('{') {
        return Err(ReadError::malformed("it is not a JSON object"));
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let fields =
        parser.deserialize_map(Fields::default()).and_then(|fields| parser.end().map(|()| fields));
    let fields = fields.map_err(ReadError::malformed)?;
    ReadError::check_version("format", fields.required("tilereel")?, FORMAT_VERSION)?;
    let (game, rules) =
        known_rules(&fields.required::<String>("game")?, fields.required("rules")?)?;
    // A `.reel` keeps the whole header in one record, which must be within the limit too.
    let large = [fields.get("options"), fields.get("start"), fields.get("receipt")]
        .into_iter()
        .flatten()
        .map(|text| text.get().len());
    limits::HEADER.check(large.sum::<usize>() + REST_OF_HEADER)?;
    let header = Header {
        game,
        rules,
        options: fields.small("options")?.unwrap_or_default(),
        seed: fields.text_within("seed", limits::SEED)?,
        spawns: fields.list("spawns", 3, limits::SPAWNS)?.unwrap_or_default(),
        start: fields.small("start")?,
        id: fields.small("id")?,
        player: fields.text_within("player", limits::NAME)?,
        started: fields.small("started")?,
        marks: fields.small("marks")?.unwrap_or_default(),
        parent: fields.small("parent")?,
        receipt: fields.text_within("receipt", limits::RECEIPT)?,
    };
    header.check_limits()?;

    let codes = fields.codes()?;
    let gaps = fields.list("ms", 1, limits::MOVES)?.unwrap_or_else(|| vec![0; codes.len()]);
    if gaps.len() != codes.len() {
        let (times, moves) = (gaps.len(), codes.len());
        return Err(ReadError::malformed(format!("\"ms\" has {times} times for {moves} moves")));
    }
    let notes: Vec<(usize, Note)> = fields.list("notes", 2, limits::NOTES)?.unwrap_or_default();
    if !notes.iter().map(|&(after, _)| after).chain([codes.len()]).is_sorted() {
        return Err(ReadError::malformed("\"notes\" are out of order, or past the last move"));
    }
    let after = fields.small("claim_after")?.unwrap_or(codes.len());
    if after > codes.len() {
        return Err(ReadError::malformed("\"claim_after\" is past the last move"));
    }
    let results = fields.parse("claim", |text| limits::CLAIM.check(text.len()))?;
    let claim = results.map(|results| Claim { after, results });
    Ok(Log::from_parts(header, codes, gaps, notes, claim))
}

/// The bytes of the longest string in a JSON text. Short texts are not worth the look.
fn longest_string(text: &str) -> usize {
    if text.len() <= limits::MOVES.most() {
        return 0;
    }
    let (mut longest, mut opened) = (0, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((place, byte)) = bytes.next() {
        match (byte, opened) {
            (b'\\', Some(_)) => drop(bytes.next()),
            (b'"', Some(start)) => (longest, opened) = (longest.max(place - start), None),
            (b'"', None) => opened = Some(place + 1),
            _ => {}
        }
    }
    longest.max(opened.map_or(0, |start| text.len() - start))
}

fn missing(name: &str) -> ReadError {
    ReadError::malformed(format!("it has no \"{name}\""))
}

impl Fields<'_> {
    fn get(&self, name: &str) -> Unread<'_> {
        self.0[NAMES.iter().position(|known| *known == name).expect("it is one of the names")]
    }

    fn codes(&self) -> Result<Vec<u8>, ReadError> {
        let text = self.text_within("moves", limits::MOVES)?.ok_or_else(|| missing("moves"))?;
        let letters = || text.chars().filter(|letter| !letter.is_whitespace());
        limits::MOVES.check(letters().count())?;
        // A character that no game knows keeps its place, so that `verify` can point at it.
        let code = |letter: char| if letter.is_ascii() { letter as u8 } else { b'?' };
        Ok(letters().map(|letter| code(letter).to_ascii_uppercase()).collect())
    }

    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, ReadError> {
        self.small(name)?.ok_or_else(|| missing(name))
    }

    fn small<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, ReadError> {
        self.parse(name, |text| limits::HEADER.check(text.len()))
    }

    /// A text that is not far past `limit`. The caller makes the exact check.
    fn text_within(&self, name: &str, limit: Limit) -> Result<Option<String>, ReadError> {
        const LONGEST_ESCAPE: usize = r"\ud83d\ude00".len();
        self.parse(name, |text| limit.check(text.len() / LONGEST_ESCAPE))
    }

    /// A list whose items each hold `width` values, counted by their commas.
    fn list<T: DeserializeOwned>(
        &self,
        name: &str,
        width: usize,
        limit: Limit,
    ) -> Result<Option<Vec<T>>, ReadError> {
        self.parse(name, |text| {
            limit.check(text.bytes().filter(|&b| b == b',').count() / width + 1)
        })
    }

    fn parse<T: DeserializeOwned>(
        &self,
        name: &str,
        check: impl FnOnce(&str) -> Result<(), Limit>,
    ) -> Result<Option<T>, ReadError> {
        let Some(text) = self.get(name).map(RawValue::get) else { return Ok(None) };
        check(text)?;
        serde_json::from_str(text).map_err(|error| {
            // Its line and column count from the start of the field, which would mislead.
            let message = error.to_string();
            let cause =
                message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            ReadError::malformed(format!("\"{name}\": {cause}"))
        })
    }
}
