//! The key that a character or a control sequence names, by xterm's "Control Sequences" and
//! kitty's keyboard protocol.

use tilereel_plugin::{Key, Stroke};

use super::keyboard::{Chord, KeyEvent, Report};
use super::parser::Sequence;

const SHIFT: u32 = 1;
const ALT: u32 = 2;
const CONTROL: u32 = 4;
const CAPS_LOCK: u32 = 64;
const NUM_LOCK: u32 = 128;

/// What a character means when it comes by itself.
pub(super) fn character(character: char) -> Option<Report> {
    match key_of_character(character) {
        Some(key) => Some(Report::Tap(key)),
        None if character < ' ' => Some(Report::Control(char::from(character as u8 | 0x60))),
        None => None,
    }
}

/// What a sequence says of the keys, which for most sequences is nothing.
pub(super) fn reports(sequence: &Sequence) -> Vec<Report> {
    let Some(mut fields) = Fields::parse(&sequence.parameters) else { return Vec::new() };
    let number = fields.get(0, 0).unwrap_or(1);
    let key = match (sequence.single_shift, sequence.last) {
        (true, last) => {
            // Here the modifiers are the last parameter, whether there are one or two.
            let modifiers = fields.get(1, 0).unwrap_or(number);
            let key = cursor_key(last).or_else(|| keypad_key(last));
            let is_chord = sequence.alt || modifiers > 1 + SHIFT;
            return key.filter(|_| !is_chord).map(Report::Tap).into_iter().collect();
        }
        (_, 'u') => fields.get(0, 0).and_then(key_of_code),
        // xterm's modifyOtherKeys: `CSI 27 ; modifiers ; code ~`.
        (_, '~') if number == 27 && fields.0.len() == 3 => {
            fields.0.swap_remove(0);
            fields.get(0, 0).and_then(key_of_code)
        }
        _ if fields.0.len() > 2 => return Vec::new(),
        (_, '~') => fields.get(0, 0).and_then(editing_key),
        (_, last) => cursor_key(last).filter(|_| number == 1),
    };
    key_reports(key, &fields, sequence.alt)
}

/// `fields` are `code:shifted:base ; modifiers:stroke ; text`, of which any part may be missing.
fn key_reports(unshifted: Option<Key>, fields: &Fields, alt: bool) -> Vec<Report> {
    let modifiers = fields.get(1, 0).unwrap_or(1).saturating_sub(1) | if alt { ALT } else { 0 };
    let stroke = match fields.get(1, 1) {
        None | Some(1) => Stroke::Press,
        Some(2) => Stroke::Repeat,
        Some(3) => Stroke::Release,
        Some(_) => return Vec::new(),
    };
    let mut text = fields.text();
    let mut reports = Vec::new();
    if let Some(id) = unshifted {
        let mut chord = match modifiers & !(SHIFT | CAPS_LOCK | NUM_LOCK) {
            0 => Chord::None,
            CONTROL => Chord::Control,
            _ => Chord::Other,
        };
        let (mut key, mut latin) = (id, None);
        if let Key::Char(code) = id {
            let capital = code.to_uppercase().next().unwrap_or(code);
            let shifted = fields.character(0, 1).unwrap_or(capital);
            let typed = text.next().unwrap_or(match modifiers & (SHIFT | CAPS_LOCK) {
                SHIFT => shifted,
                CAPS_LOCK => capital,
                0 => code,
                _ if shifted == capital => code,
                _ => shifted,
            });
            if [code, capital, shifted].contains(&typed) {
                latin = if code.is_ascii() { Some(code) } else { fields.character(0, 2) };
            } else if modifiers & ALT != 0 {
                // Option or AltGr chose another character, and so is no chord.
                chord = Chord::None;
            }
            key = Key::Char(typed);
        }
        reports.push(Report::Key(KeyEvent { id, key: Some(key), latin, chord, stroke }));
        if chord != Chord::None || !matches!(id, Key::Char(_)) {
            return reports;
        }
    }
    // Text from an input method belongs to no key, and one key may type several characters.
    if stroke == Stroke::Press {
        reports.extend(text.map(|typed| Report::Tap(Key::Char(typed))));
    }
    reports
}

/// A sequence's numbers: fields between semicolons, and their parts between colons.
struct Fields(Vec<Vec<Option<u32>>>);

impl Fields {
    /// Gives `None` unless each part is a number or empty, as in every key's sequence.
    fn parse(parameters: &str) -> Option<Self> {
        let mut fields = Vec::new();
        for field in parameters.split(';') {
            let mut parts = Vec::new();
            for part in field.split(':') {
                if !part.bytes().all(|byte| byte.is_ascii_digit()) {
                    return None;
                }
                parts.push(if part.is_empty() { None } else { Some(part.parse().ok()?) });
            }
            fields.push(parts);
        }
        Some(Self(fields))
    }

    fn get(&self, field: usize, part: usize) -> Option<u32> {
        *self.0.get(field)?.get(part)?
    }

    fn character(&self, field: usize, part: usize) -> Option<char> {
        char::from_u32(self.get(field, part)?).filter(|character| !character.is_control())
    }

    fn text(&self) -> impl Iterator<Item = char> {
        (0..self.0.get(2).map_or(0, Vec::len)).filter_map(|part| self.character(2, part))
    }
}

fn key_of_character(character: char) -> Option<Key> {
    Some(match character {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x08' | '\x7f' => Key::Backspace,
        '\x1b' => Key::Escape,
        // A piped file may start with a byte-order mark.
        '\u{feff}' => return None,
        _ if character.is_control() => return None,
        _ => Key::Char(character),
    })
}

/// kitty numbers the keys that have no character from Unicode's private use area.
fn key_of_code(code: u32) -> Option<Key> {
    use Key::*;
    const KEYPAD_SIGNS: &[u8] = b"0123456789./*-+\r=,";
    const KEYPAD_MOVES: [Key; 8] = [Left, Right, Up, Down, PageUp, PageDown, Home, End];
    match code {
        57399..=57416 => key_of_character(KEYPAD_SIGNS[code as usize - 57399].into()),
        57417..=57424 => Some(KEYPAD_MOVES[code as usize - 57417]),
        57426 => Some(Delete),
        57441 | 57447 => Some(Shift),
        57344..=63743 => None,
        _ => key_of_character(char::from_u32(code)?),
    }
}

fn cursor_key(last: char) -> Option<Key> {
    Some(match last {
        'A' => Key::Up,
        'B' => Key::Down,
        'C' => Key::Right,
        'D' => Key::Left,
        'H' => Key::Home,
        'F' => Key::End,
        _ => return None,
    })
}

fn editing_key(number: u32) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => return None,
    })
}

/// In application mode the keypad sends SS3, and then its character plus 64.
fn keypad_key(last: char) -> Option<Key> {
    match last {
        'I' | 'M' | 'j'..='y' => key_of_character(char::from(last as u8 - 64)),
        'X' => Some(Key::Char('=')),
        ' ' => Some(Key::Char(' ')),
        _ => None,
    }
}
