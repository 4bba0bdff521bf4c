//! The plain form of a log, for people and other programs. It has no hash chain.
//!
//! Version 1 of this encoding is stable: every later tilereel reads it.

mod fields;

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::FORMAT_VERSION;
use super::header::known_rules;
use crate::limits::{self, Limit};
use crate::{Claim, Header, Id, Log, Marks, Note, Options, Parent, ReadError, Spawn, Start};

// The readers of other programs' JSON share these.
#[doc(hidden)]
pub use fields::{Field, Fields};

/// Room for all of a header but its options and starting position, in bytes.
const REST_OF_HEADER: usize = 1024;

#[derive(Serialize)]
struct Written<'a> {
    tilereel: u64,
    game: &'a str,
    rules: u32,
    options: &'a Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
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
        goal: header.goal,
        seed: header.seed.as_deref(),
        player: header.player.as_deref(),
        id: header.id,
        started: header.started,
        marks: header.marks,
        parent: header.parent,
        start: header.start.as_ref(),
        spawns: &header.spawns,
        moves: String::from_utf8_lossy(log.codes()),
        // A receipt signs the times even if all are 0.
        ms: (log.is_timed() || log.receipt().is_some()).then(|| log.gaps()),
        notes: log.notes(),
        claim: log.claim().map(|claim| &claim.results),
        claim_after: log.claim().map(|claim| claim.after).filter(|&after| after < log.len()),
        receipt: log.receipt(),
    };
    serde_json::to_string(&written).expect("a log is plain data")
}

const VERSION: &str = "a version number without quotes, such as 1";
const TEXT: &str = "a text in quotes";
const FIELDS: [Field; 19] = [
    ("tilereel", VERSION),
    ("game", r#"a game's name in quotes, such as "2048""#),
    ("rules", VERSION),
    ("options", r#"names, each with a text or a whole number, such as {"size": "4x4"}"#),
    ("seed", TEXT),
    ("player", TEXT),
    ("id", "ten digits and letters in quotes, without i, l, o or u"),
    ("started", "a whole number of milliseconds since 1970"),
    ("marks", r#"a list of marks, such as ["seeded", "bot"]"#),
    ("parent", r#"a game's "id" with the count of moves "at" which it was forked"#),
    (
        "start",
        r#"a "board" of rows of tiles, perhaps with a "score" and "moves", in whole numbers"#,
    ),
    ("spawns", "a list of tiles, each [row, column, 2 or 4], with rows and columns from 0 to 9"),
    ("moves", r#"a text in quotes with a letter for each move, such as "LDRD""#),
    ("ms", "a list of whole numbers of milliseconds, from 0 to 4294967295"),
    (
        "notes",
        r#"a list of notes, such as [3, "hint"] or [3, {"finished": milliseconds since 1970}]"#,
    ),
    ("claim", r#"results by their names, such as {"score": 8}"#),
    ("claim_after", "a whole number of moves"),
    ("receipt", TEXT),
    ("goal", "a tile, such as 256"),
];

/// The log that one JSON object holds. Fields that it does not know are passed over.
pub fn decode(text: &str) -> Result<Log, ReadError> {
    // The parser copies a string to unescape it, and again to quote it in an error.
    limits::MOVES.check(longest_string(text) / r"\u004c".len())?;
    let fields = LogFields(Fields::of(text, &FIELDS)?);
    ReadError::check_version("format", fields.required("tilereel")?, FORMAT_VERSION)?;
    let (game, rules) =
        known_rules(&fields.required::<String>("game")?, fields.required("rules")?)?;
    // A `.reel` keeps the whole header in one record, which must be within the limit too.
    let large = ["options", "start", "receipt"].map(|name| fields.text(name).len());
    limits::HEADER.check(large.iter().sum::<usize>() + REST_OF_HEADER)?;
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
        goal: fields.small("goal")?,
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
    let claim = fields.results()?.map(|results| Claim { after, results });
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

/// The fields of a log, each of which is measured before it is parsed.
struct LogFields<'a>(Fields<'a, { FIELDS.len() }>);

impl LogFields<'_> {
    fn codes(&self) -> Result<Vec<u8>, ReadError> {
        self.check_length("moves", limits::MOVES)?;
        let text: String = self.0.required("moves")?;
        let letters = || text.chars().filter(|letter| !letter.is_whitespace());
        limits::MOVES.check(letters().count())?;
        // A character that no game knows keeps its place, so that `verify` can point at it.
        let code = |letter: char| if letter.is_ascii() { letter as u8 } else { b'?' };
        Ok(letters().map(|letter| code(letter).to_ascii_uppercase()).collect())
    }

    /// The claimed results, by their names in lower case.
    fn results(&self) -> Result<Option<Map<String, Value>>, ReadError> {
        limits::CLAIM.check(self.text("claim").len())?;
        let Some(written) = self.0.optional::<Map<String, Value>>("claim")? else {
            return Ok(None);
        };
        let mut results = Map::new();
        for (name, value) in written {
            let name = name.trim().to_ascii_lowercase();
            if results.contains_key(&name) {
                return Err(ReadError::malformed(format!("\"claim\" has {name:?} twice")));
            }
            results.insert(name, value);
        }
        Ok(Some(results))
    }

    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, ReadError> {
        limits::HEADER.check(self.text(name).len())?;
        self.0.required(name)
    }

    fn small<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, ReadError> {
        limits::HEADER.check(self.text(name).len())?;
        self.value(name)
    }

    fn text_within(&self, name: &str, limit: Limit) -> Result<Option<String>, ReadError> {
        self.check_length(name, limit)?;
        self.value(name)
    }

    /// Refuses a text that is far past `limit`. The caller makes the exact check.
    fn check_length(&self, name: &str, limit: Limit) -> Result<(), Limit> {
        const LONGEST_ESCAPE: usize = r"\ud83d\ude00".len();
        limit.check(self.text(name).len() / LONGEST_ESCAPE)
    }

    /// A list whose items each hold `width` values, counted by their commas.
    fn list<T: DeserializeOwned>(
        &self,
        name: &str,
        width: usize,
        limit: Limit,
    ) -> Result<Option<Vec<T>>, ReadError> {
        limit.check(self.text(name).bytes().filter(|&b| b == b',').count() / width + 1)?;
        self.value(name)
    }

    fn value<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, ReadError> {
        match (name, self.0.text(name)) {
            // These hold only the format's own words, and nobody's text.
            ("marks" | "notes" | "parent" | "start", Some(text)) => {
                self.0.parse(name, &text.to_ascii_lowercase()).map(Some)
            }
            _ => self.0.optional(name),
        }
    }

    fn text(&self, name: &str) -> &str {
        self.0.text(name).unwrap_or_default()
    }
}
