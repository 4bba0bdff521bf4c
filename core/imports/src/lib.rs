//! The one way in for every file: tilereel's own logs, and other programs' replays and saves.
//!
//! ```
//! use tilereel_engine::verify;
//! use tilereel_imports::{Context, read};
//!
//! let save = "2:0,2:0,0:0,\n0:0,8:0,0:0,\n0:0,0:0,0:0,\n[16:4]\n";
//! let found = read(save.as_bytes(), Context::new("lunch")).next().unwrap()?;
//!
//! assert_eq!(found.format, "2048.cpp save");
//! assert_eq!(verify(&found.log)?.outcome().score, 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Formats are recognised by content. Reading does not judge a game: pass each log to
//! [`verify`](tilereel_engine::verify). This crate has no clock and opens no file.

#![forbid(unsafe_code)]

mod error;
mod json;
mod objects;
mod outside;
mod reels;
mod source;

use std::io::{BufRead, Read};
use std::iter;

use tilereel_engine::Log;

pub use error::Error;
use outside::{cpp, verse};

/// The names of the formats.
mod format {
    pub(crate) const REEL: &str = "tilereel .reel";
    pub(crate) const JSON: &str = "tilereel JSON";
    pub(crate) const VERSE: &str = "2048verse replay";
    pub(crate) const OLDER_VERSE: &str = "older 2048verse replay";
    pub(crate) const OPEN_FUN: &str = "2048 Open Fun Game record";
    pub(crate) const CPP: &str = "2048.cpp save";
    pub(crate) const ALL: [&str; 6] = [REEL, JSON, VERSE, OLDER_VERSE, OPEN_FUN, CPP];
}

/// A log that was read, and is still to be verified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The game.
    pub log: Log,
    /// The name of the format that it came in.
    pub format: &'static str,
    /// What a moderator should know about how it was read, a sentence each.
    pub remarks: Vec<String>,
}

impl Found {
    fn own(log: Log, format: &'static str) -> Self {
        Self { log, format, remarks: Vec::new() }
    }
}

type Sibling<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// What some formats keep outside the file's content.
#[derive(Clone)]
pub struct Context<'a> {
    file_name: String,
    sibling: Sibling<'a>,
}

impl<'a> Context<'a> {
    /// The context of a file of that name, without its folder. A pipe's name may be empty.
    pub fn new(file_name: &str) -> Self {
        Self { file_name: file_name.to_owned(), sibling: &|_| None }
    }

    /// Gives the content of a file beside this one, by name. No name comes from the input.
    #[must_use]
    pub fn with_sibling(self, sibling: &'a dyn Fn(&str) -> Option<Vec<u8>>) -> Self {
        Self { sibling, ..self }
    }
}

type Logs<'a> = Box<dyn Iterator<Item = Result<Found, Error>> + 'a>;

/// The logs in `source`, one at a time. There is always at least one item.
///
/// A bad log does not stop the ones after it.
pub fn read<'a>(
    source: impl BufRead + 'a,
    context: Context<'a>,
) -> impl Iterator<Item = Result<Found, Error>> + 'a {
    recognise(Box::new(source), &context).unwrap_or_else(|error| Box::new(iter::once(Err(error))))
}

fn recognise<'a>(source: Box<dyn Read + 'a>, context: &Context<'_>) -> Result<Logs<'a>, Error> {
    let (head, bytes) = source::peek(source::Limited::new(source))?;
    if reels::recognises(&head) {
        return Ok(Box::new(reels::Reels::new(bytes)));
    }
    let (head, text) = source::peek(source::text(bytes))?;
    let found = match head.trim_ascii_start() {
        head if verse::recognises(head) => verse::read(text, &context.file_name),
        head if cpp::recognises(head) => cpp::read(text, context.sibling),
        _ => return json::read(text),
    };
    Ok(Box::new(iter::once(found)))
}
