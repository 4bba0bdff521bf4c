//! Cutting text into JSON objects without parsing them, so that a broken one spoils no other.

use std::io::{self, BufRead, Read};

use memchr::{memchr_iter, memchr2, memchr3};

/// What may stand between objects: blank space, the punctuation of a list, and the byte-order
/// marks of files that were joined.
const PADDING: &[u8] = " \t\r\n[,]\u{feff}".as_bytes();
const STEP: usize = 64 << 10;

/// The objects of a text, which may share a line or take many. It holds one at a time.
pub(crate) struct Objects<R> {
    source: R,
    /// Whole lines, up to the one that `cursor` is in.
    lines: Vec<u8>,
    cursor: usize,
    lines_read: usize,
}

/// The text of an object, or whatever stands in the place of one.
pub(crate) struct Object<'a> {
    pub(crate) text: &'a [u8],
    /// Where it starts, from 1.
    pub(crate) line: usize,
}

impl<R: BufRead> Objects<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, lines: Vec::new(), cursor: 0, lines_read: 0 }
    }

    /// Whether only padding is left.
    pub(crate) fn at_end(&mut self) -> io::Result<bool> {
        loop {
            self.cursor = self.lines.len() - unpadded(self.rest()).len();
            if !self.rest().is_empty() {
                return Ok(false);
            }
            self.lines.clear();
            self.cursor = 0;
            if !self.read_line()? {
                return Ok(true);
            }
        }
    }

    pub(crate) fn next(&mut self) -> io::Result<Option<Object<'_>>> {
        if self.at_end()? {
            return Ok(None);
        }
        let (mut start, line, mut depth) = (self.cursor, self.lines_read, 0);
        let mut open = self.rest().starts_with(b"{");
        if !open {
            self.cursor = self.lines.len();
        }
        while open {
            if let Some(end) = closing(self.rest(), &mut depth) {
                // Junk after it on the line counts as part of it, so that gives one error, not two.
                let clean = matches!(unpadded(&self.rest()[end..]), [] | [b'{', ..]);
                self.cursor = if clean { self.cursor + end } else { self.lines.len() };
                break;
            }
            self.lines.drain(..start);
            (start, self.cursor) = (0, self.lines.len());
            open = self.read_line()? && !opens_a_log(self.rest());
        }
        Ok(Some(Object { text: self.lines[start..self.cursor].trim_ascii_end(), line }))
    }

    fn rest(&self) -> &[u8] {
        &self.lines[self.cursor..]
    }

    /// Appends a line. Room grows by an eighth, because doubling could take twice a file's limit.
    fn read_line(&mut self) -> io::Result<bool> {
        let before = self.lines.len();
        loop {
            if self.lines.capacity() - self.lines.len() < STEP {
                self.lines.try_reserve_exact(2 * STEP + self.lines.len() / 8)?;
            }
            let count = (&mut self.source).take(STEP as u64).read_until(b'\n', &mut self.lines)?;
            if count == 0 || self.lines.ends_with(b"\n") {
                self.lines_read += 1;
                return Ok(self.lines.len() > before);
            }
        }
    }
}

/// Whether `text` holds the key `name`, at any depth, in any letter case and padded or not.
pub(crate) fn has_key(text: &[u8], name: &str) -> bool {
    memchr_iter(b':', text).any(|colon| {
        let Some(key) = text[..colon].trim_ascii_end().strip_suffix(b"\"") else { return false };
        let key = key.trim_ascii_end();
        let (before, key) = key.split_at(key.len().saturating_sub(name.len()));
        key.eq_ignore_ascii_case(name.as_bytes()) && before.trim_ascii_end().ends_with(b"\"")
    })
}

fn opens_a_log(line: &[u8]) -> bool {
    let first_object = || &line[..closing(line, &mut 0).unwrap_or(line.len())];
    unpadded(line).starts_with(b"{") && has_key(first_object(), "tilereel")
}

fn unpadded(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| PADDING.contains(byte)).count()..]
}

/// The place after the brace in `line` that brings `depth` to 0. No string spans two lines.
fn closing(line: &[u8], depth: &mut usize) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr3(b'{', b'}', b'"', &line[at..])? + 1;
        match line[at - 1] {
            b'{' => *depth += 1,
            b'}' if *depth == 1 => return Some(at),
            b'}' => *depth -= 1,
            _ => loop {
                at += memchr2(b'"', b'\\', line.get(at..)?)? + 1;
                if line[at - 1] == b'"' {
                    break;
                }
                at += 1;
            },
        }
    }
}
