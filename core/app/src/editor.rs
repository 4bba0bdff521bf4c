//! A line of text that the player types.

use tilereel_engine::limits;
use tilereel_plugin::{Key, Prompt, printable};

#[derive(Clone, Debug)]
pub(crate) struct Editor {
    typed: String,
    /// The answer if nothing is typed.
    suggestion: String,
    /// The most characters.
    limit: usize,
}

impl Default for Editor {
    fn default() -> Self {
        Self::suggesting("")
    }
}

impl Editor {
    pub(crate) fn suggesting(suggestion: &str) -> Self {
        Self { typed: String::new(), suggestion: suggestion.to_owned(), limit: limits::NAME.most() }
    }

    pub(crate) fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    pub(crate) fn press(&mut self, key: Key) {
        match key {
            Key::Char(letter) => self.push(letter),
            Key::Backspace => drop(self.typed.pop()),
            _ => {}
        }
    }

    pub(crate) fn replace(&mut self, text: &str) {
        self.typed.clear();
        text.chars().for_each(|letter| self.push(letter));
    }

    pub(crate) fn answer(&self) -> &str {
        if self.typed.trim().is_empty() { &self.suggestion } else { self.typed.trim() }
    }

    pub(crate) fn prompt(&self, question: &str) -> Prompt {
        let mut prompt = Prompt::new(question);
        prompt.typed = Some(printable(&self.typed));
        prompt.suggestion = printable(&self.suggestion);
        prompt
    }

    fn push(&mut self, letter: char) {
        if !letter.is_control() && self.typed.chars().count() < self.limit {
            self.typed.push(letter);
        }
    }
}
