//! 2048.cpp saves: lines of `value:flag,` cells, then `[score:moves]`. They hold no history.

use std::io::Read;

use tilereel_engine::{Mark, Start, limits};

use super::numbers::number;
use super::transcript::Transcript;
use crate::context::Sibling;
use crate::error::{Cause, Error};
use crate::found::Found;
use crate::{format, source};

/// Where older versions keep `score:moves`.
const STATS_FILE: &str = "previousGameStats";
const WIDEST: usize = 10;

/// Whether `head` starts with a cell, or is all of an older version's `score:moves`.
pub(crate) fn recognises(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).split(',').next().and_then(pair).is_some()
}

pub(crate) fn read(source: impl Read, sibling: Sibling<'_>) -> Result<Found, Error> {
    let text = small_text(source)?;
    if pair(&text).is_some() {
        return Err(Cause::Companion.into());
    }
    let (grid, stats) = match text.split_once('[') {
        Some((grid, stats)) => (grid, Some(own_stats(stats)?)),
        None => (text.as_str(), sibling(STATS_FILE).as_deref().map(older_stats).transpose()?),
    };
    let board = board(grid)?;
    let mut transcript = Transcript::new(board.len() as u8, board.len() as u8);
    let (score, moves) = stats.unwrap_or_default();
    transcript.start = Some(Start::new(board, score, moves));
    transcript.marks.push(Mark::Custom);
    transcript.remarks.push(match stats {
        Some(_) => format!("A save holds no moves, so nothing proves its score of {score}."),
        None => format!("The save has no score, and no {STATS_FILE} beside it: it starts at 0."),
    });
    transcript.found(format::CPP)
}

fn small_text(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source.take(limits::HEADER.most() as u64 + 1).read_to_end(&mut bytes)?;
    limits::HEADER.check(bytes.len())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn own_stats(after_bracket: &str) -> Result<(u32, u32), Error> {
    let stats = after_bracket.trim_end().strip_suffix(']').and_then(pair);
    stats.ok_or_else(|| Error::malformed("its last line is not [score:moves]"))
}

fn older_stats(file: &[u8]) -> Result<(u32, u32), Error> {
    pair(&small_text(source::text(file))?)
        .ok_or_else(|| Error::malformed(format!("{STATS_FILE} beside it is not score:moves")))
}

fn board(grid: &str) -> Result<Vec<Vec<u32>>, Error> {
    let lines = grid.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let side = lines.clone().count();
    if side > WIDEST {
        return Err(Error::malformed(format!("it has {side} rows, and a board at most {WIDEST}")));
    }
    let row = |(index, line): (usize, &str)| {
        let cells = line.strip_suffix(',').unwrap_or(line).split(',');
        let values: Option<Vec<u32>> = cells.map(|cell| Some(pair(cell)?.0)).collect();
        values.filter(|values| values.len() == side).ok_or_else(|| {
            let row = index + 1;
            Error::malformed(format!(
                "row {row} of {side} is not a square board's row of value:flag"
            ))
        })
    };
    lines.enumerate().map(row).collect()
}

fn pair(text: &str) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(':')?;
    Some((number(first.trim())?, number(second.trim())?))
}
