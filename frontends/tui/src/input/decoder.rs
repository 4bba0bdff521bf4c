//! From a terminal's bytes to keys.
//!
//! terminput reads one sequence. This cuts the stream into sequences, and adds what terminput
//! leaves out of the kitty protocol: the typed text, and the answer to the query.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use terminput::{KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};
use tilereel_plugin::{Input, Key, Stroke};

use super::{Event, key_of, lower_case};

const ESCAPE: u8 = 0x1b;
/// How long a lone Esc may still turn out to start a sequence.
const ESCAPE_WAIT: Duration = Duration::from_millis(20);
/// How long a slow link may take over the rest of a sequence.
const SEQUENCE_WAIT: Duration = Duration::from_millis(500);
const LONGEST_SEQUENCE: usize = 256;
/// The kitty flags for event types and for all keys, which together promise every release.
const EVERY_RELEASE: u32 = 0b1010;

#[derive(Default)]
pub(crate) struct Decoder {
    unfinished: Vec<u8>,
    events: VecDeque<Event>,
    /// What each key that is down meant when it was pressed, by its unshifted self.
    held: BTreeMap<Key, Key>,
    releases_reported: bool,
}

impl Decoder {
    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        let bytes = [&std::mem::take(&mut self.unfinished), bytes].concat();
        let mut rest = bytes.as_slice();
        while let Some(length) = sequence_length(rest) {
            let (sequence, later) = rest.split_at(length);
            self.decode(sequence);
            rest = later;
        }
        self.unfinished = if rest.len() < LONGEST_SEQUENCE { rest.to_vec() } else { Vec::new() };
    }

    pub(crate) fn next(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// How long to wait for the rest, if the bytes so far end in the middle of something.
    pub(crate) fn patience(&self) -> Option<Duration> {
        match self.unfinished.as_slice() {
            [] => None,
            [ESCAPE] => Some(ESCAPE_WAIT),
            _ => Some(SEQUENCE_WAIT),
        }
    }

    /// The rest never came: a lone Esc is that key, and anything else is dropped.
    pub(crate) fn give_up(&mut self) {
        if std::mem::take(&mut self.unfinished) == [ESCAPE] {
            self.decode(&[ESCAPE]);
        }
    }

    fn decode(&mut self, sequence: &[u8]) {
        let sequence = match sequence {
            b"\n" | b"\x1bOM" => b"\r",
            b"\x08" => b"\x7f",
            // The number pad in application mode.
            [ESCAPE, b'O', key @ b'j'..=b'y'] => &[key - (b'p' - b'0')][..],
            other => other,
        };
        let kitty = str::from_utf8(sequence).ok();
        let kitty = kitty.and_then(|text| text.strip_prefix("\x1b[")?.strip_suffix('u'));
        if let Some(flags) = kitty.and_then(|text| text.strip_prefix('?')?.parse::<u32>().ok()) {
            if flags & EVERY_RELEASE == EVERY_RELEASE && !self.releases_reported {
                self.releases_reported = true;
                self.send(Input::ReleasesReported);
            }
            return;
        }
        match terminput::Event::parse_from(sequence) {
            Ok(Some(terminput::Event::Key(event))) => self.key(event, kitty.unwrap_or_default()),
            Ok(Some(terminput::Event::FocusLost)) => self.send(Input::FocusLost),
            _ => {}
        }
    }

    /// `kitty` is `code:shifted:latin;modifiers:stroke;text`, or empty for other kinds of key.
    fn key(&mut self, event: KeyEvent, kitty: &str) {
        let characters = |field: usize| {
            let numbers = kitty.split(';').nth(field).unwrap_or_default().split(':');
            numbers.map(|number| number.parse().ok().and_then(char::from_u32))
        };
        let text: Vec<_> = characters(2).flatten().filter(|c| !c.is_control()).collect();
        let Some(mut key) = key_of!(event.code) else {
            // Text from an input method belongs to no key, so no release will follow.
            for stroke in text.iter().flat_map(|&c| [(c, Stroke::Press), (c, Stroke::Release)]) {
                self.send(Input::Key(Key::Char(stroke.0), stroke.1));
            }
            return;
        };
        let unshifted = characters(0).next().flatten().map_or(lower_case(key), Key::Char);
        let chord = event.modifiers - KeyModifiers::SHIFT;
        if let (Key::Char(character), []) = (key, text.as_slice()) {
            let shifted = event.modifiers.contains(KeyModifiers::SHIFT);
            if shifted != event.state.contains(KeyEventState::CAPS_LOCK) {
                key = Key::Char(character.to_uppercase().next().unwrap_or(character));
            }
        }
        let key = text.first().map_or(key, |&typed| Key::Char(typed));
        match event.kind {
            KeyEventKind::Release => {
                if let Some(key) = self.held.remove(&unshifted).or(chord.is_empty().then_some(key))
                {
                    self.send(Input::Key(key, Stroke::Release));
                }
            }
            KeyEventKind::Press if chord == KeyModifiers::CTRL => {
                match characters(0)
                    .nth(2)
                    .flatten()
                    .filter(|_| !is_ascii(key))
                    .map_or(key, Key::Char)
                {
                    Key::Char('c' | 'C') => self.send(Input::Closed),
                    Key::Char('z' | 'Z') => self.events.push_back(Event::Suspend),
                    _ => {}
                }
            }
            _ if !chord.is_empty() => {}
            KeyEventKind::Press => {
                self.held.insert(unshifted, key);
                self.send(Input::Key(key, Stroke::Press));
            }
            KeyEventKind::Repeat => {
                let key = self.held.get(&unshifted).copied().unwrap_or(key);
                self.send(Input::Key(key, Stroke::Repeat));
            }
        }
    }

    fn send(&mut self, input: Input) {
        self.events.push_back(Event::Input(input));
    }
}

fn is_ascii(key: Key) -> bool {
    matches!(key, Key::Char(character) if character.is_ascii())
}

/// The length of the first character or escape sequence in `bytes`, if all of it has come.
fn sequence_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [] | [ESCAPE] | [ESCAPE, b'O'] | [ESCAPE, b'[', b'['] => None,
        // Esc, and then a key that no Alt chord sends in this way.
        [ESCAPE, ..0x20, ..] => Some(1),
        [ESCAPE, b'O', 0x20..0x7f, ..] => Some(3),
        [ESCAPE, b'[', b'[', 0x20..0x7f, ..] => Some(4),
        [ESCAPE, b'[', rest @ ..] => {
            // A byte that cannot end the sequence breaks it off, and counts for itself.
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            Some(2 + end + usize::from((0x40..0x7f).contains(&rest[end])))
        }
        [ESCAPE, rest @ ..] => Some(1 + sequence_length(rest)?),
        _ => {
            let head = &bytes[..bytes.len().min(4)];
            match head.utf8_chunks().next()?.valid().chars().next() {
                Some(character) => Some(character.len_utf8()),
                None => str::from_utf8(head).err()?.error_len(),
            }
        }
    }
}
