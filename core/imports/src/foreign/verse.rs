//! 2048verse replays: a prefix, then one record for each slide and the tile after it.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::WINDOWS_1252;
use tilereel_engine::limits;

use super::file_name;
use super::numbers::size;
use super::transcript::{Tile, Transcript};
use crate::error::{Cause, Error};
use crate::format;
use crate::found::Found;

/// What the older format starts with. One of the separators may follow.
const OLDER_PREFIX: &str = "replay";
const SEPARATORS: [char; 2] = ['_', ':'];
/// The records that only place a tile.
const OPENING: usize = 2;
/// No replay within the limit on moves is longer: a record takes at most six bytes.
const LONGEST: usize = 7 * limits::MOVES.most();

struct Record {
    code: u8,
    tile: Tile,
    gap_ms: Option<u32>,
}

pub(crate) fn recognises(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    head.starts_with(OLDER_PREFIX) || head.split_once('-').and_then(|(s, _)| size(s)).is_some()
}

pub(crate) fn read(source: impl Read, name: &str) -> Result<Found, Error> {
    let mut bytes = Vec::new();
    source.take(LONGEST as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LONGEST {
        return Err(limits::MOVES.into());
    }
    // The format spells its digits in two ways, and a file is in UTF-8 if it can be.
    let text = match str::from_utf8(&bytes) {
        Ok(text) => Cow::from(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(&bytes).0,
    };
    let text = text.trim_ascii_start();
    let (mut transcript, format) = match text.strip_prefix(OLDER_PREFIX) {
        Some(rest) => (older(rest)?, format::OLDER_VERSE),
        None => (current(text)?, format::VERSE),
    };
    file_name::take(name, &mut transcript);
    transcript.found(format)
}

/// `<rows>x<columns>-<tag>_`, then three digits in base 128 a record.
fn current(text: &str) -> Result<Transcript, Error> {
    let parts = text.split_once('_').and_then(|(prefix, records)| {
        Some((size(prefix.split_once('-')?.0)?, records.chars().filter(|c| !c.is_whitespace())))
    });
    let (size, mut digits) = parts.ok_or_else(|| Error::malformed("no \"_\" follows its size"))?;
    let count = digits.clone().count();
    limits::MOVES.check((count / 3).saturating_sub(OPENING))?;
    if count % 3 != 0 {
        let place = count / 3 + 1;
        return Err(Error::malformed(format!(
            "it is cut short, or lacks a digit by record {place}"
        )));
    }
    let records = (0..count / 3).map(|_| {
        let mut three = digits.by_ref().take(3);
        three.try_fold(0, |bits, letter| Ok(bits << 7 | digit(letter).ok_or(letter)?)).map(record)
    });
    let (mut transcript, untimed) = transcribe(size, records)?;
    if untimed > 0 {
        let moves = transcript.moves.len();
        transcript.remarks.push(format!("The file has no time for {untimed} of {moves} moves."));
    }
    Ok(transcript)
}

fn digit(letter: char) -> Option<u32> {
    let (first, value) = match letter {
        '0'..='9' => ('0', 0),
        'a'..='z' => ('a', 10),
        'A'..='Z' => ('A', 36),
        'À'..='ÿ' => ('À', 62),
        '¤' => (letter, 126),
        '¾' => (letter, 127),
        _ => return None,
    };
    Some(value + (letter as u32 - first as u32))
}

fn record(bits: u32) -> Record {
    const STEPS: [u32; 8] = [1, 3, 12, 48, 192, 768, 3072, 12_288];
    const BASES: [u32; 8] = [0, 256, 1024, 4096, 16_384, 65_536, 266_734, 1_053_166];
    const UNKNOWN: (usize, u32) = (7, 255);

    let field = |first: u32, width: u32| (bits >> first & ((1 << width) - 1)) as u8;
    let (scale, count) = (usize::from(field(10, 3)), u32::from(field(13, 8)));
    Record {
        code: b"UDLR"[usize::from(field(0, 2))],
        tile: Tile { exponent: field(2, 2) + 1, column: field(4, 3), row: field(7, 3) },
        gap_ms: if (scale, count) == UNKNOWN {
            None
        } else {
            Some(BASES[scale] + STEPS[scale] * count)
        },
    }
}

/// What follows the word `replay`: a separator and a size in either order, each optional, and then
/// the records.
fn older(text: &str) -> Result<Transcript, Error> {
    let (size, rest) = older_size(text.strip_prefix(SEPARATORS).unwrap_or(text));
    let has_separator = text.starts_with(SEPARATORS);
    let rest = if has_separator { rest } else { rest.strip_prefix(SEPARATORS).unwrap_or(rest) };
    let mut read = older_records(size, rest);
    if is_possible(&mut read) {
        return read;
    }
    // Any text may start with the word. In a replay, two tiles with no slide follow it.
    let opens = text.chars().take(OPENING).all(|letter| matches!(older_digit(letter), Some(0..32)));
    if has_separator && opens {
        // A colon is a digit too, so what looked like a separator may be the first tile.
        let mut bare = older_records((4, 4), text);
        if is_possible(&mut bare) && bare.as_ref().is_ok_and(|bare| !bare.moves.is_empty()) {
            return bare;
        }
    }
    if opens || rest.len() < text.len() { read } else { Err(Cause::Unknown.into()) }
}

fn is_possible(read: &mut Result<Transcript, Error>) -> bool {
    read.as_mut().is_ok_and(|transcript| matches!(transcript.outcome(), Ok(Some(_))))
}

/// The size that `text` starts with, or else 4x4, and the rest of it.
fn older_size(text: &str) -> ((u8, u8), &str) {
    match text.get(..3).and_then(size) {
        Some(size @ (2..=4, 2..=4)) => (size, &text[3..]),
        _ => ((4, 4), text),
    }
}

/// One character a record. Spaces at the end are an editor's, unless one is a possible move.
fn older_records(size: (u8, u8), text: &str) -> Result<Transcript, Error> {
    let records = text.trim_ascii_end();
    // A space slides up and puts a tile in the top left corner, so two in a row are impossible.
    if text[records.len()..].starts_with(' ') {
        let mut with_space = older_game(size, &text[..=records.len()]);
        if is_possible(&mut with_space)
            && let Ok(mut transcript) = with_space
        {
            let remark =
                "The file ends in a space, which is a move; remove any that an editor added.";
            transcript.remarks.push(remark.into());
            return Ok(transcript);
        }
    }
    older_game(size, records)
}

fn older_game(size: (u8, u8), text: &str) -> Result<Transcript, Error> {
    let letters = text.chars().filter(|letter| !matches!(letter, '\r' | '\n'));
    limits::MOVES.check(letters.clone().count().saturating_sub(OPENING))?;
    let records = letters.map(|letter| older_digit(letter).map(older_record).ok_or(letter));
    Ok(transcribe(size, records)?.0)
}

fn older_digit(letter: char) -> Option<u8> {
    /// Code page 850, from 0x80 to 0xA0.
    const AFTER_ASCII: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
    match letter {
        ' '..='~' => Some(letter as u8 - b' '),
        _ => AFTER_ASCII.chars().position(|known| known == letter).map(|place| 95 + place as u8),
    }
}

fn older_record(bits: u8) -> Record {
    Record {
        code: b"URDL"[usize::from(bits >> 5)],
        tile: Tile { row: bits & 3, column: bits >> 2 & 3, exponent: (bits >> 4 & 1) + 1 },
        gap_ms: None,
    }
}

/// The game, and how many of its moves have no time. An error holds a character that is no digit.
fn transcribe(
    (rows, columns): (u8, u8),
    records: impl Iterator<Item = Result<Record, char>>,
) -> Result<(Transcript, usize), Error> {
    let (mut transcript, mut untimed) = (Transcript::new(rows, columns), 0);
    for (index, record) in records.enumerate() {
        let record = record.map_err(|letter| {
            Error::malformed(format!("record {} holds {letter:?}, which is no digit", index + 1))
        })?;
        if index >= OPENING {
            transcript.slide(record.code, record.gap_ms.unwrap_or(0))?;
            untimed += usize::from(record.gap_ms.is_none());
        }
        transcript.place(record.tile)?;
    }
    if transcript.opening < OPENING {
        return Err(Error::malformed("it is cut short before its two opening tiles"));
    }
    Ok((transcript, untimed))
}
