//! Files of JSON objects: tilereel's logs, or the record of another program.

use std::io::BufRead;
use std::iter;

use tilereel_engine::json;

use crate::error::{Cause, Error};
use crate::foreign::open_fun;
use crate::found::{Found, Logs};
use crate::objects::{Objects, has_key};
use crate::{format, source};

/// A file is of no known format if this many objects or lines open it and none is like a log.
const MOST_OPENING_LINES: usize = 8;

pub(crate) fn read<'a>(text: impl BufRead + 'a) -> Result<Logs<'a>, Error> {
    let mut objects = Objects::new(text);
    let mut opening = Vec::new();
    while opening.len() < MOST_OPENING_LINES
        && let Some(object) = objects.next()?
    {
        let is_log = is_like_a_log(object.text);
        if !is_log && opening.is_empty() && open_fun::recognises(object.text) {
            let record = open_fun::Record::begin(object.text)?;
            return Ok(Box::new(iter::once(record.finish(objects))));
        }
        let (line, found) = (object.line, decode(object.text));
        if is_log && opening.is_empty() && found.is_err() && objects.at_end()? {
            return Ok(Box::new(iter::once(found)));
        }
        opening.push(found.map_err(|error| error.at_line(line)));
        if is_log {
            return Ok(Box::new(opening.into_iter().chain(rest(objects))));
        }
    }
    Err(if opening.is_empty() { Cause::Empty } else { Cause::Unknown }.into())
}

/// Whether `text` is meant as a log, even if it is cut or lacks a field.
fn is_like_a_log(text: &[u8]) -> bool {
    let has = |name| has_key(text, name);
    let marked = || has("tilereel") || has("game") && (has("moves") || has("rules"));
    let is_cut_early =
        br#"{"tilereel":"#.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    text.starts_with(b"{") && (is_cut_early || marked())
}

fn rest(objects: Objects<impl BufRead>) -> impl Iterator<Item = Result<Found, Error>> {
    let mut working = Some(objects);
    iter::from_fn(move || match working.as_mut()?.next().transpose()? {
        Ok(object) => Some(decode(object.text).map_err(|error| error.at_line(object.line))),
        Err(error) => {
            working = None;
            Some(Err(error.into()))
        }
    })
}

fn decode(text: &[u8]) -> Result<Found, Error> {
    Ok(Found::own(json::decode(source::utf8(text)?)?, format::JSON))
}
