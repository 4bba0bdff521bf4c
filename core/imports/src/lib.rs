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

mod context;
mod error;
mod foreign;
mod format;
mod found;
mod json;
mod objects;
mod page;
mod reels;
mod source;

use std::io::{BufRead, Read};
use std::iter;

pub use context::Context;
pub use error::Error;
use foreign::{cpp, verse};
pub use found::Found;
use found::Logs;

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
        head if page::recognises(head) => page::read(text),
        head if verse::recognises(head) => verse::read(text, &context.file_name),
        head if cpp::recognises(head) => cpp::read(text, context.sibling),
        _ => return json::read(text),
    };
    Ok(Box::new(iter::once(found)))
}
