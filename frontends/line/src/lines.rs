//! From bytes to lines.

use std::{fmt, mem};

const LONGEST_LINE: usize = 4096;

/// A line that was dropped whole, since a part of it might mean something else.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TooLong;

impl fmt::Display for TooLong {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "A line of over {LONGEST_LINE} bytes was ignored. Type one word a line.")
    }
}

/// Splits at LF, CRLF and CR, however the bytes are split between reads.
pub(crate) struct Splitter {
    /// Reads UTF-8, or UTF-16 after its byte-order mark.
    decoder: encoding_rs::Decoder,
    unfinished: Vec<u8>,
    after_return: bool,
}

impl Default for Splitter {
    fn default() -> Self {
        let decoder = encoding_rs::UTF_8.new_decoder();
        Self { decoder, unfinished: Vec::new(), after_return: false }
    }
}

impl Splitter {
    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Vec<Result<String, TooLong>> {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).expect("one read is small");
        let mut text = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(bytes, &mut text, false);
        let mut lines = Vec::new();
        for byte in text.bytes() {
            match byte {
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => lines.push(self.take()),
                _ if self.unfinished.len() <= LONGEST_LINE => self.unfinished.push(byte),
                _ => {}
            }
            self.after_return = byte == b'\r';
        }
        lines
    }

    /// The last line, if it had no break.
    pub(crate) fn finish(&mut self) -> Option<Result<String, TooLong>> {
        Some(self.take()).filter(|line| line.as_deref() != Ok(""))
    }

    fn take(&mut self) -> Result<String, TooLong> {
        let line = mem::take(&mut self.unfinished);
        if line.len() > LONGEST_LINE {
            return Err(TooLong);
        }
        Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_as_people_save_it_gives_clean_lines_however_it_is_split() {
        let long = format!("left{}x", " ".repeat(LONGEST_LINE));
        let file = format!("\u{FEFF}Left\r\n  玩家一 \n\n{long}\nup\rdown");
        let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let sizes = [1, 2, 3, 7, usize::MAX].into_iter();
        for (file, size) in sizes.flat_map(|size| [(file.as_bytes(), size), (&utf16, size)]) {
            let mut splitter = Splitter::default();
            let parts = file.chunks(size);
            let mut lines: Vec<_> = parts.flat_map(|part| splitter.feed(part)).collect();
            lines.extend(splitter.finish());
            let expected = [Ok("Left"), Ok("玩家一"), Ok(""), Err(TooLong), Ok("up"), Ok("down")];
            assert_eq!(lines, expected.map(|line| line.map(String::from)));
            assert_eq!(splitter.finish(), None);
        }
    }
}
