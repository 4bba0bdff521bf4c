//! A `.reel` file: one log, or many one after another.

use std::io::{self, BufRead, Read};

use memchr::memmem;
use tilereel_engine::ReadError;
use tilereel_engine::reel::{self, MAGIC};

use crate::error::Error;
use crate::format;
use crate::found::Found;

/// Whether a file that starts with `head` is a `.reel`, though perhaps damaged or cut there.
pub(crate) fn recognises(head: &[u8]) -> bool {
    let wrong_bytes = head.iter().zip(MAGIC).filter(|(found, expected)| found != expected).count();
    let nearly = !head.is_empty() && wrong_bytes <= usize::from(head.len() >= MAGIC.len());
    // The name with its version, and the opening of the header's record. Neither occurs in text.
    let signs: [&[u8]; 2] = [b"tilereel\x01", b"\x01\x93\x01\xc4"];
    let start = &head[..head.len().min(2 * MAGIC.len())];
    nearly || signs.iter().any(|sign| memmem::find(start, sign).is_some())
}

/// The logs of a `.reel` file. After a broken one, it goes on where the next one starts.
pub(crate) struct Reels<R> {
    source: R,
    state: State,
}

enum State {
    AtStart,
    BetweenLogs,
    InBrokenLog,
    Ended,
}

impl<R: BufRead> Reels<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, state: State::AtStart }
    }

    fn log(&mut self) -> Result<Option<Found>, Error> {
        let already_read = match std::mem::replace(&mut self.state, State::Ended) {
            State::AtStart => &[],
            State::BetweenLogs => {
                self.skip_blank_space()?;
                &[][..]
            }
            State::InBrokenLog if self.skip_past_magic()? => MAGIC,
            State::InBrokenLog | State::Ended => return Ok(None),
        };
        let log = reel::Reader::new(already_read.chain(&mut self.source)).next().transpose();
        self.state = match &log {
            Ok(_) => State::BetweenLogs,
            Err(broken) if matches!(broken.error, ReadError::Io(_)) => State::Ended,
            Err(_) => State::InBrokenLog,
        };
        Ok(log?.map(|log| Found::own(log, format::REEL)))
    }

    /// An editor or a mail program may end a file with a line break.
    fn skip_blank_space(&mut self) -> io::Result<()> {
        while self.source.fill_buf()?.first().is_some_and(u8::is_ascii_whitespace) {
            self.source.consume(1);
        }
        Ok(())
    }

    fn skip_past_magic(&mut self) -> Result<bool, Error> {
        let mut matched = 0;
        for byte in (&mut self.source).bytes() {
            let byte = byte?;
            matched = if byte == MAGIC[matched] { matched + 1 } else { (byte == MAGIC[0]).into() };
            if matched == MAGIC.len() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<R: BufRead> Iterator for Reels<R> {
    type Item = Result<Found, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.log().transpose()
    }
}
