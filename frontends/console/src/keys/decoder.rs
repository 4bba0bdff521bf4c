//! The decoder of a terminal's bytes: replies, pastes, and how long to wait for the rest.

use std::time::{Duration, Instant};

use tilereel_plugin::{Input, Key, View};

use super::keyboard::{Keyboard, Report, TerminalEvent};
use super::parser::{Parser, Sequence, Token, Unfinished};
use super::sequences;

/// Long enough for a slow link to bring the rest of an arrow, and short enough for the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(200);
/// The start of a sequence may also be a chord, such as Alt+[, which must not eat later keys.
const SEQUENCE_WAIT: Duration = Duration::from_millis(500);
/// For what is sure to go on: a paste, and every sequence under the kitty protocol.
const LONG_WAIT: Duration = Duration::from_secs(2);
/// Enough for a path, or for the largest board.
const LONGEST_PASTE: usize = 1024;

/// The kitty flag by which Esc and Alt chords come as sequences.
const DISAMBIGUATE: u32 = 0b1;
/// The kitty flags for event types and for all keys, which together promise every release.
const EVERY_RELEASE: u32 = 0b1010;

/// Turns a terminal's bytes into keys, however the bytes are split. Whatever is not a key that the
/// player pressed is dropped whole. It reads no clock, does no I/O, and is `Send`.
///
/// ```
/// use std::time::{Duration, Instant};
/// use tilereel_console::{Decoder, TerminalEvent};
/// use tilereel_plugin::{Input, Key, Stroke};
///
/// let press = |key| Some(TerminalEvent::Input(Input::Key(key, Stroke::Press)));
/// let (mut decoder, start) = (Decoder::default(), Instant::now());
/// decoder.feed(b"\x1b", start);
/// decoder.feed(b"[D\x1b", start + Duration::from_millis(80));
/// assert_eq!((decoder.next_event(), decoder.next_event()), (press(Key::Left), None));
///
/// // Nothing more came in time, so the last byte was the Esc key.
/// decoder.expire(decoder.deadline().unwrap());
/// assert_eq!(decoder.next_event(), press(Key::Escape));
/// ```
#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    keyboard: Keyboard,
    deadline: Option<Instant>,
    /// Inside a bracketed paste, how many more characters to keep.
    paste_room: Option<usize>,
    after_pasted_break: bool,
    after_return: bool,
    kitty_flags: u32,
    answered: bool,
}

impl Decoder {
    /// Takes bytes that were read at `now`. Take every event before feeding more.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        for &byte in bytes {
            match self.parser.advance(byte) {
                Some(Token::Char(character)) => self.character(character),
                Some(Token::Sequence(sequence)) => self.sequence(&sequence),
                None => {}
            }
        }
        let wait = match self.parser.unfinished() {
            _ if self.paste_room.is_some() => Some(LONG_WAIT),
            Some(_) if self.escape_is_unambiguous() => Some(LONG_WAIT),
            Some(Unfinished::PossibleKey) => Some(ESCAPE_WAIT),
            Some(Unfinished::Sequence) => Some(SEQUENCE_WAIT),
            None => None,
        };
        self.deadline = wait.map(|wait| now + wait);
    }

    /// When to call [`expire`](Self::expire), if the bytes so far end in the middle of something.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Says that there is nothing to read at `now`. Bytes that were waiting while the program was
    /// busy are not late, so read first.
    pub fn expire(&mut self, now: Instant) {
        if self.deadline.is_some_and(|deadline| deadline <= now) {
            self.finish();
        }
    }

    /// Stops waiting for the rest: a lone ESC is that key, and anything else is dropped.
    pub(crate) fn finish(&mut self) {
        for _ in 0..self.parser.reset() {
            self.character('\x1b');
        }
        (self.deadline, self.paste_room) = (None, None);
    }

    /// Says that no more bytes will come. The last event is then [`Input::Ended`].
    pub fn end(&mut self) {
        self.finish();
        self.keyboard.reports.push_back(Report::Input(Input::Ended));
    }

    /// Notes the view that is shown. A prompt for text gets pastes, and letters as they are typed.
    /// Any other view gets no pastes, and a key of a layout such as Russian as its Latin letter.
    pub fn follow(&mut self, view: &View) {
        self.keyboard.follow(view);
    }

    /// The oldest event that has not been taken.
    pub fn next_event(&mut self) -> Option<TerminalEvent> {
        self.keyboard.next_event()
    }

    /// Whether the terminal has answered a [`QUERY`](crate::QUERY) since this was last called.
    pub fn take_answer(&mut self) -> bool {
        std::mem::take(&mut self.answered)
    }

    fn escape_is_unambiguous(&self) -> bool {
        self.kitty_flags & DISAMBIGUATE != 0
    }

    fn character(&mut self, character: char) {
        // NUL is only filling. A piped file in UTF-16 has one between CR and LF.
        if character == '\0' {
            return;
        }
        let after_return = std::mem::replace(&mut self.after_return, character == '\r');
        let ends_crlf = after_return && character == '\n';
        if ends_crlf || (character == '\x1b' && self.escape_is_unambiguous()) {
            return;
        }
        let (report, reports) = (sequences::character(character), &mut self.keyboard.reports);
        match (report, &mut self.paste_room) {
            (Some(Report::Tap(Key::Char(_))), Some(room @ 1..)) => {
                *room -= 1;
                if std::mem::take(&mut self.after_pasted_break) {
                    reports.push_back(Report::Pasted(' '));
                }
                reports.push_back(Report::Pasted(character));
            }
            // A line break must not answer the prompt, nor join the words on either side of it.
            (Some(Report::Tap(Key::Enter | Key::Tab)), Some(_)) => self.after_pasted_break = true,
            (_, Some(_)) => {}
            (report, None) => reports.extend(report),
        }
    }

    fn sequence(&mut self, sequence: &Sequence) {
        self.after_return = false;
        let reports = &mut self.keyboard.reports;
        match (sequence.parameters.as_str(), sequence.last) {
            ("201", '~') => self.paste_room = None,
            _ if self.paste_room.is_some() => {}
            ("200", '~') => {
                (self.paste_room, self.after_pasted_break) = (Some(LONGEST_PASTE), false)
            }
            ("", 'O') if !sequence.single_shift => {
                reports.push_back(Report::Input(Input::FocusLost));
            }
            (reply, 'c') if reply.starts_with('?') => self.answered = true,
            (reply, 'u') if reply.starts_with('?') => {
                self.kitty_flags = reply[1..].parse().unwrap_or(0);
                if self.kitty_flags & EVERY_RELEASE == EVERY_RELEASE {
                    reports.push_back(Report::Input(Input::ReleasesReported));
                }
            }
            _ => reports.extend(sequences::reports(sequence)),
        }
    }
}
