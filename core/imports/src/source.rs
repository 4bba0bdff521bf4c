//! A file's bytes: within the limit, as text, and with a look at their start.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tilereel_engine::limits;

use crate::error::Error;

const HEAD: u64 = 1024;
const BUFFER: usize = 64 << 10;

/// Fails once more than a file's limit has been read, since a pipe has no size to check.
pub(crate) struct Limited<R> {
    source: R,
    read: usize,
}

impl<R> Limited<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, read: 0 }
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.read += count;
        limits::FILE.check(self.read).map_err(io::Error::other)?;
        Ok(count)
    }
}

/// The first bytes of `source`, and all of it still to be read.
pub(crate) fn peek<R: Read>(mut source: R) -> io::Result<(Vec<u8>, impl BufRead + use<R>)> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut head)?;
    Ok((head.clone(), BufReader::with_capacity(BUFFER, Cursor::new(head).chain(source))))
}

/// `source` without its byte-order mark, and as UTF-8 if that mark is of UTF-16.
pub(crate) fn text<R: Read>(source: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub(crate) fn utf8(text: &[u8]) -> Result<&str, Error> {
    str::from_utf8(text).map_err(|_| Error::malformed("it is not saved as UTF-8"))
}
