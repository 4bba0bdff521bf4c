//! From bytes to keys. termion's parser is not used: it misreads `ESC O A`, and panics on a
//! sequence that is cut short or unknown.

use std::time::Duration;

use tilereel_plugin::Key;

const ESCAPE: u8 = 0x1B;
/// No key sends more, so a longer sequence is dropped instead of kept in memory.
const LONGEST_SEQUENCE: usize = 32;

/// What a keystroke means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Key(Key),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Redraw,
}

/// Decodes bytes however they are split between reads.
#[derive(Default)]
pub(crate) struct Decoder {
    /// The start of a character or an escape sequence.
    unfinished: Vec<u8>,
    after_return: bool,
}

impl Decoder {
    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Vec<Typed> {
        let mut typed = Vec::new();
        for &byte in bytes {
            if !self.continues_with(byte) {
                typed.extend(self.give_up());
            }
            let ends_crlf =
                std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n';
            if !ends_crlf {
                self.unfinished.push(byte);
                typed.extend(self.take_finished());
            }
        }
        typed
    }

    /// How long to wait for the rest of an escape sequence, if one has begun.
    pub(crate) fn patience(&self) -> Option<Duration> {
        match self.unfinished[..] {
            // Most likely the Esc key, whose effect should not lag.
            [ESCAPE] => Some(Duration::from_millis(30)),
            [ESCAPE, ..] => Some(Duration::from_millis(500)),
            _ => None,
        }
    }

    /// Stops waiting for the rest. What has come is the Esc key, or nothing.
    pub(crate) fn give_up(&mut self) -> Option<Typed> {
        (std::mem::take(&mut self.unfinished) == [ESCAPE]).then_some(Typed::Key(Key::Escape))
    }

    fn continues_with(&self, byte: u8) -> bool {
        match self.unfinished[..] {
            [] => true,
            [ESCAPE] => matches!(byte, b'[' | b'O'),
            [ESCAPE, ..] => matches!(byte, b' '..=b'~'),
            _ => matches!(byte, 0x80..=0xBF),
        }
    }

    fn take_finished(&mut self) -> Option<Typed> {
        let typed = match &self.unfinished[..] {
            // The Linux console's function keys are `ESC [ [` and a letter.
            [ESCAPE] | [ESCAPE, _] | [ESCAPE, b'[', b'['] => return None,
            [ESCAPE, _, parameters @ .., last @ b'@'..=b'~'] => {
                sequence(parameters, *last).map(Typed::Key)
            }
            [ESCAPE, ..] => {
                self.unfinished.truncate(LONGEST_SEQUENCE);
                return None;
            }
            bytes => match str::from_utf8(bytes) {
                Ok(text) => text.chars().next().and_then(character),
                Err(error) if error.error_len().is_none() => return None,
                Err(_) => None,
            },
        };
        self.unfinished.clear();
        typed
    }
}

pub(crate) fn character(character: char) -> Option<Typed> {
    Some(Typed::Key(match character {
        '\x03' => return Some(Typed::Interrupt),
        '\x1A' => return Some(Typed::Suspend),
        '\x0C' => return Some(Typed::Redraw),
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x08' | '\x7F' => Key::Backspace,
        '\u{FEFF}' => return None,
        _ if character.is_control() => return None,
        _ => Key::Char(character),
    }))
}

/// The key that `ESC [` or `ESC O` goes on to name. Modifiers, after a `;`, make no difference.
fn sequence(parameters: &[u8], last: u8) -> Option<Key> {
    Some(match (parameters.split(|&byte| byte == b';').next()?, last) {
        (b"" | b"1", b'A') => Key::Up,
        (b"" | b"1", b'B') => Key::Down,
        (b"" | b"1", b'C') => Key::Right,
        (b"" | b"1", b'D') => Key::Left,
        (b"" | b"1", b'H') | (b"1" | b"7", b'~') => Key::Home,
        (b"" | b"1", b'F') | (b"4" | b"8", b'~') => Key::End,
        (b"3", b'~') => Key::Delete,
        (b"5", b'~') => Key::PageUp,
        (b"6", b'~') => Key::PageDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Key::*;

    #[test]
    fn bytes_give_the_same_keys_however_they_are_split() {
        let endless = [b"\x1b[", &[b'1'; 999][..], b"~w"].concat();
        let cases: [(&[u8], &[Key]); 11] = [
            (b"\x1bOA\x1b[A\x1b[1;5D", &[Up, Up, Left]),
            (b"\x1b[3~\x1b[5~\x1b[6~\x1b[H\x1b[4~", &[Delete, PageUp, PageDown, Home, End]),
            (b"\x1b", &[Escape]),
            (b"\x1b\x1b[B\x1bq", &[Escape, Down, Escape, Char('q')]),
            (b"a\r\nb\n\n\r", &[Char('a'), Enter, Char('b'), Enter, Enter, Enter]),
            ("\u{FEFF}W玩ë".as_bytes(), &[Char('W'), Char('玩'), Char('ë')]),
            (b"\xE7\x8Ea\xFF\x80s", &[Char('a'), Char('s')]),
            (b"\x1b[999~\x1b[<0;1;1M\x1b[[A\x1bOP\0d", &[Char('d')]),
            (b"\x1b[1\x1b[C\x1b[", &[Right]),
            (b"\x7f\x08\t", &[Backspace, Backspace, Tab]),
            (&endless, &[Char('w')]),
        ];
        for (bytes, keys) in cases {
            for size in 1..=bytes.len().min(8) {
                let mut decoder = Decoder::default();
                let mut typed: Vec<_> =
                    bytes.chunks(size).flat_map(|part| decoder.feed(part)).collect();
                typed.extend(decoder.give_up());
                let expected: Vec<_> = keys.iter().copied().map(Typed::Key).collect();
                assert_eq!(typed, expected, "{} by {size}", bytes.escape_ascii());
            }
        }
    }
}
