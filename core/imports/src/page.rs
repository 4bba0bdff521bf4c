//! The page that `export` writes. Only its log is read: what it shows proves nothing.

use std::io::Read;

use memchr::{memchr, memmem};
use tilereel_engine::json;

use crate::error::{Cause, Error};
use crate::found::Found;
use crate::{format, source};

/// The ID of the element that holds the log.
const MARKER: &[u8] = b"tilereel-log";

/// A browser that saves a page again may put a comment first.
pub(crate) fn recognises(head: &[u8]) -> bool {
    ["<!doctype html", "<html", "<!--"].iter().any(|opening| {
        head.get(..opening.len()).is_some_and(|it| it.eq_ignore_ascii_case(opening.as_bytes()))
    })
}

pub(crate) fn read(mut text: impl Read) -> Result<Found, Error> {
    let mut page = Vec::new();
    text.read_to_end(&mut page)?;
    // The title comes first and may hold any text, but no tag.
    let mut scripts = memmem::find_iter(&page, b"<script").filter_map(|start| {
        let element = &page[start + 1..];
        let element = &element[..memchr(b'<', element).unwrap_or(element.len())];
        let (tag, content) = element.split_at(memchr(b'>', element)? + 1);
        memmem::find(tag, MARKER).map(|_| content)
    });
    let log = scripts.next().ok_or(Cause::OtherPage)?;
    Ok(Found::own(json::decode(source::utf8(log)?)?, format::PAGE))
}
