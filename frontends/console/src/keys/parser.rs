//! Cuts a stream of bytes into characters and control sequences, by the grammar of ECMA-48.
//!
//! The grammar is anstyle-parse's state table, with the exceptions that keyboards make. No whole
//! parser would do: vte's and anstyle-parse's hold parameters in 16 bits, too few for the code of
//! an emoji, and hide whether a sequence is under way; terminput and termina drop the kitty
//! protocol's text and base layout key.

use anstyle_parse::state::{Action, State, state_change};

const ESC: char = '\x1b';
/// No key sends more, so a longer sequence is dropped instead of kept in memory.
const LONGEST_SEQUENCE: usize = 256;

/// A whole unit of input. Control strings, mouse bytes and Alt with a character give none.
pub(super) enum Token {
    Char(char),
    Sequence(Sequence),
}

#[derive(Default)]
pub(super) struct Sequence {
    /// It began with `ESC O` (SS3), and not with `ESC [` (CSI).
    pub(super) single_shift: bool,
    /// One more ESC came before it, which is how some terminals add Alt.
    pub(super) alt: bool,
    /// All that lies between the introducer and the final character.
    pub(super) parameters: String,
    pub(super) last: char,
}

/// What the input so far ends in the middle of.
#[derive(PartialEq, Eq)]
pub(super) enum Unfinished {
    /// Bytes that may also be a whole key: Esc, or Alt with a character that opens a string.
    PossibleKey,
    Sequence,
}

#[derive(Default)]
pub(super) struct Parser {
    state: State,
    sequence: Sequence,
    /// How many of the ESC bytes just read are the Esc key, if nothing follows.
    escapes: usize,
    /// The last character opened a control string.
    string_is_empty: bool,
    utf8: Vec<u8>,
    /// The bytes that still belong to a sequence, although its final character has come.
    trailing: u8,
}

impl Parser {
    pub(super) fn advance(&mut self, byte: u8) -> Option<Token> {
        if self.trailing > 0 && char::from(byte) != ESC {
            self.trailing -= 1;
            return None;
        }
        self.trailing = 0;
        let mut character = self.decode_utf8(byte)?;
        if let '\u{80}'..='\u{9f}' = character {
            // A C1 control is short for ESC and a character.
            (self.state, self.escapes) = (State::Escape, 0);
            character = char::from(character as u8 - 0x40);
        }
        self.step(character)
    }

    pub(super) fn unfinished(&self) -> Option<Unfinished> {
        if self.string_is_empty || (self.state == State::Escape && self.escapes > 0) {
            Some(Unfinished::PossibleKey)
        } else if self.state != State::Ground || self.trailing > 0 || !self.utf8.is_empty() {
            Some(Unfinished::Sequence)
        } else {
            None
        }
    }

    /// Drops what is unfinished, and gives how many presses of Esc it stood for.
    pub(super) fn reset(&mut self) -> usize {
        let before = std::mem::take(self);
        if before.state == State::Escape && before.utf8.is_empty() { before.escapes } else { 0 }
    }

    /// A malformed character is dropped with all its continuation bytes, lest one pass for C1.
    fn decode_utf8(&mut self, byte: u8) -> Option<char> {
        if !matches!(byte, 0x80..=0xbf) {
            self.utf8.clear();
        }
        if byte < 0xa0 && self.utf8.is_empty() {
            return Some(byte.into());
        }
        self.utf8.truncate(4);
        self.utf8.push(byte);
        let character = str::from_utf8(&self.utf8).ok()?.chars().next();
        self.utf8.clear();
        character
    }

    fn step(&mut self, character: char) -> Option<Token> {
        let state = std::mem::take(&mut self.state);
        let in_string = is_string(state);
        self.string_is_empty = false;
        match (state, character) {
            // Ctrl-C must work whatever came before it.
            (_, '\x03') => Some(Token::Char(character)),
            (_, ESC) => {
                // A string ends with `ESC \`. Of three ESC in a row, the first can only be a key.
                let earlier = if state == State::Escape { self.escapes } else { 0 };
                self.escapes = if in_string { 0 } else { earlier.min(1) + 1 };
                self.state = State::Escape;
                (earlier == 2).then_some(Token::Char(ESC))
            }
            (State::Ground, _) => Some(Token::Char(character)),
            (State::Escape, '[' | 'O') => {
                let (single_shift, alt) = (character == 'O', self.escapes == 2);
                self.sequence = Sequence { single_shift, alt, ..Sequence::default() };
                self.state = State::CsiEntry;
                None
            }
            (State::Escape, ']' | 'P' | 'X' | '^' | '_') => {
                self.state = state_change(state, character as u8).0;
                self.string_is_empty = true;
                None
            }
            // Alt with any other key, or the end of a string.
            (State::Escape, _) => None,
            (_, '\u{80}'..) if in_string => {
                self.state = state;
                None
            }
            (_, '\u{80}'..) => Some(Token::Char(character)),
            _ if !in_string && self.ends_irregularly(character) => self.finish(character),
            _ => self.follow_grammar(state, character),
        }
    }

    /// The keypad's Space is `SS3 SP`, and rxvt ends a shifted key, such as `CSI 3 $`, with `$`.
    fn ends_irregularly(&self, character: char) -> bool {
        match character {
            ' ' => self.sequence.single_shift,
            '$' => self.sequence.parameters.parse::<u8>().is_ok(),
            _ => false,
        }
    }

    fn follow_grammar(&mut self, state: State, character: char) -> Option<Token> {
        let (next, action) = state_change(state, character as u8);
        // The table's word for no change of state.
        self.state = if next == State::Anywhere { state } else { next };
        match action {
            Action::Execute => return Some(Token::Char(character)),
            Action::CsiDispatch => return self.finish(character),
            Action::Param | Action::Collect if !is_string(state) => {
                self.sequence.parameters.push(character);
                if self.sequence.parameters.len() > LONGEST_SEQUENCE {
                    self.state = State::CsiIgnore;
                }
            }
            _ => {}
        }
        None
    }

    fn finish(&mut self, last: char) -> Option<Token> {
        let sequence = Sequence { last, ..std::mem::take(&mut self.sequence) };
        self.trailing = match (sequence.single_shift, sequence.parameters.as_str(), last) {
            // A function key on the Linux console.
            (false, "", '[') => 1,
            // A mouse report in the oldest form: button, column and row.
            (false, "", 'M') => 3,
            _ => 0,
        };
        Some(Token::Sequence(sequence))
    }
}

fn is_string(state: State) -> bool {
    use State::*;
    matches!(
        state,
        OscString
            | SosPmApcString
            | DcsEntry
            | DcsParam
            | DcsIntermediate
            | DcsPassthrough
            | DcsIgnore
    )
}
