//! The decoder of a Windows console's key records, which report every press and release.
//!
//! crossterm's would not do: it hides Shift and the virtual key, and loses surrogate pairs.

use std::collections::BTreeSet;

use tilereel_plugin::{Input, Key, Stroke, View};

use super::keyboard::{Chord, KeyEvent, Keyboard, Report, TerminalEvent};

/// The bits of `dwControlKeyState`, for the right and the left key together.
const ALT: u32 = 0b0011;
const CONTROL: u32 = 0b1100;
const VK_MENU: u8 = 0x12;
/// The virtual keys of text that belongs to no key, and may have no release. It comes from an
/// input method or a paste, or as Alt is released after a code was typed on the keypad.
const TEXT_ONLY: [u8; 5] = [0, VK_MENU, 0xe5, 0xe7, 0xff];

/// The parts of a `KEY_EVENT_RECORD` that matter.
pub(crate) struct KeyRecord {
    pub(crate) down: bool,
    pub(crate) virtual_key: u8,
    pub(crate) utf16: u16,
    pub(crate) modifiers: u32,
}

pub(crate) struct RecordDecoder {
    keyboard: Keyboard,
    down: BTreeSet<u8>,
    high_surrogate: Option<u16>,
}

impl RecordDecoder {
    pub(crate) fn new() -> Self {
        let mut keyboard = Keyboard::default();
        keyboard.reports.push_back(Report::Input(Input::ReleasesReported));
        Self { keyboard, down: BTreeSet::new(), high_surrogate: None }
    }

    pub(crate) fn feed(&mut self, record: &KeyRecord) {
        let typed = self.typed(record).map(Key::Char);
        if TEXT_ONLY.contains(&record.virtual_key) || (0xd800..0xe000).contains(&record.utf16) {
            return self.keyboard.reports.extend(typed.map(Report::Tap));
        }
        let stroke = if !record.down {
            self.down.remove(&record.virtual_key);
            Stroke::Release
        } else if self.down.insert(record.virtual_key) {
            Stroke::Press
        } else {
            Stroke::Repeat
        };
        let code = char::from(record.virtual_key);
        let mut latin = matches!(code, 'A'..='Z' | '0'..='9').then(|| code.to_ascii_lowercase());
        let chord = match (record.modifiers & CONTROL != 0, record.modifiers & ALT != 0) {
            (false, false) => Chord::None,
            (true, false) => Chord::Control,
            // AltGr comes as Ctrl with Alt, and never types a plain letter or digit.
            (true, true) if matches!(typed, Some(Key::Char(c)) if !c.is_ascii_alphanumeric()) => {
                latin = None;
                Chord::None
            }
            _ => Chord::Other,
        };
        // The Ctrl-C that stands for Ctrl-Break has no release, so a shortcut never repeats.
        let stroke = if record.down && chord == Chord::Control { Stroke::Press } else { stroke };
        let (id, key) = (Key::Char(code), named_key(record.virtual_key).or(typed));
        let id = if key == Some(Key::Shift) { Key::Shift } else { id };
        self.keyboard.reports.push_back(Report::Key(KeyEvent { id, key, latin, chord, stroke }));
    }

    /// The releases of the keys that are down will go to another window.
    pub(crate) fn lose_focus(&mut self) {
        self.down.clear();
        self.keyboard.reports.push_back(Report::Input(Input::FocusLost));
    }

    pub(crate) fn follow(&mut self, view: &View) {
        self.keyboard.follow(view);
    }

    pub(crate) fn next_event(&mut self) -> Option<TerminalEvent> {
        self.keyboard.next_event()
    }

    fn typed(&mut self, record: &KeyRecord) -> Option<char> {
        if record.down == (record.virtual_key == VK_MENU) || record.utf16 == 0 {
            return None;
        }
        if (0xd800..0xdc00).contains(&record.utf16) {
            self.high_surrogate = Some(record.utf16);
            return None;
        }
        let units = self.high_surrogate.take().into_iter().chain([record.utf16]);
        char::decode_utf16(units).last()?.ok().filter(|typed| !typed.is_control())
    }
}

fn named_key(virtual_key: u8) -> Option<Key> {
    Some(match virtual_key {
        0x08 => Key::Backspace,
        0x09 => Key::Tab,
        0x0d => Key::Enter,
        0x10 => Key::Shift,
        0x1b => Key::Escape,
        0x21 => Key::PageUp,
        0x22 => Key::PageDown,
        0x23 => Key::End,
        0x24 => Key::Home,
        0x25 => Key::Left,
        0x26 => Key::Up,
        0x27 => Key::Right,
        0x28 => Key::Down,
        0x2e => Key::Delete,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use Stroke::*;
    use tilereel_plugin::Prompt;

    use super::*;

    /// Whether it went down, the virtual key, the UTF-16 unit and the modifiers.
    type Record = (bool, u8, u16, u32);

    fn decode(view: &View, records: &[Record]) -> Vec<Input> {
        let mut decoder = RecordDecoder::new();
        decoder.follow(view);
        for &(down, virtual_key, utf16, modifiers) in records {
            decoder.feed(&KeyRecord { down, virtual_key, utf16, modifiers });
        }
        decoder.lose_focus();
        let mut inputs = Vec::new();
        while let Some(TerminalEvent::Input(input)) = decoder.next_event() {
            inputs.push(input);
        }
        assert_eq!(
            (inputs.remove(0), inputs.pop()),
            (Input::ReleasesReported, Some(Input::FocusLost))
        );
        inputs
    }

    fn tapped(character: char) -> [Input; 2] {
        [Press, Release].map(|stroke| Input::Key(Key::Char(character), stroke))
    }

    #[test]
    fn a_key_comes_up_as_what_it_went_down_as_and_shift_never_repeats() {
        let (shift, shift_up) = ((true, 0x10, 0, 16), (false, 0x10, 0, 0));
        let (question, slash_up) = ((true, 0xbf, 63, 16), (false, 0xbf, 47, 0));
        let records = [shift, shift, question, question, shift_up, slash_up, slash_up];
        let question = Key::Char('?');
        let expected = [
            (Key::Shift, Press),
            (question, Press),
            (question, Repeat),
            (Key::Shift, Release),
            (question, Release),
        ];
        let expected = expected.map(|(key, stroke)| Input::Key(key, stroke));
        assert_eq!(decode(&View::default(), &records), expected);
    }

    #[test]
    fn a_russian_key_is_latin_except_in_a_prompt() {
        let records = [(true, b'A', 0x444, 0), (false, b'A', 0x444, 0)];
        let mut view = View::default();
        assert_eq!(decode(&view, &records), tapped('a'));
        view.prompt.insert(Prompt::new("Your name?")).typed = Some(String::new());
        assert_eq!(decode(&view, &records), tapped('ф'));
    }

    #[test]
    fn alt_gr_alt_codes_and_surrogate_pairs_type_and_chords_do_not() {
        let decode = |records: &[Record]| decode(&View::default(), records);
        assert_eq!(decode(&[(true, b'L', 0x142, 9), (false, b'L', 0x142, 9)]), tapped('ł'));
        assert_eq!(decode(&[(true, VK_MENU, 0, 2), (false, VK_MENU, 0xeb, 0)]), tapped('ë'));
        let from_an_input_method = [(true, 0, 0x73a9, 0), (true, 0, 0x5bb6, 0)];
        assert_eq!(decode(&from_an_input_method), [tapped('玩'), tapped('家')].concat());
        let halves = [0xd83d, 0xde00].map(|unit| [(true, 0, unit, 0), (false, 0, unit, 0)]);
        assert_eq!(decode(halves.as_flattened()), tapped('😀'));
        assert_eq!(decode(&[(true, b'Q', 113, 2), (false, b'Q', 113, 0), (true, 0x63, 0, 8)]), []);
        assert_eq!(decode(&[(true, b'C', 3, 8)]), [Input::Closed]);
    }
}
