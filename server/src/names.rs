//! What a player may be called, and which names look alike.

use tilereel_engine::limits;
use tilereel_engine::projection::{Summary, player_key};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::{GeneralSecurityProfile, skeleton};

use crate::secrets;

/// More would be drawn over the lines above and below.
const MOST_MARKS_IN_A_ROW: usize = 3;

/// A name that is safe to show anywhere, in its one spelling.
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn parse(typed: &str) -> Result<Self, String> {
        let name = tidy(typed);
        let letters: Vec<char> = name.chars().collect();
        limits::NAME.check(letters.len()).map_err(|limit| format!("the name is {limit}"))?;
        if !letters.first().is_some_and(|first| first.is_alphanumeric()) {
            return Err("a name must start with a letter or a digit".into());
        }
        if let Some(&refused) = letters.iter().find(|&&letter| !is_allowed(letter)) {
            let code = u32::from(refused);
            return Err(format!(
                "a name has only letters, digits, spaces and - _ . ' but this one has U+{code:04X}"
            ));
        }
        let mut runs = letters.split(|&letter| !is_combining_mark(letter));
        if runs.any(|marks| marks.len() > MOST_MARKS_IN_A_ROW) {
            return Err("the name has too many accents on one letter".into());
        }
        Ok(Self(name))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it looks like what a log without a player is shown as.
    pub(crate) fn is_reserved(&self) -> bool {
        self.skeleton_hashes().contains(&secrets::hash(&shape(Summary::NOBODY)))
    }

    /// Two names look alike if they share one of these. A capital can look like another letter than
    /// its small form does, as I does like l, so the name counts both as typed and in lower case.
    pub(crate) fn skeleton_hashes(&self) -> Vec<String> {
        let forms = [&self.0, &self.0.to_lowercase()];
        let mut hashes = forms.map(|form| secrets::hash(&shape(form))).to_vec();
        hashes.sort();
        hashes.dedup();
        hashes
    }
}

/// What an account is looked up by, however its name is typed.
pub(crate) fn key(typed: &str) -> String {
    player_key(&tidy(typed))
}

fn tidy(typed: &str) -> String {
    let normal: String = typed.nfkc().collect();
    let words: Vec<&str> = normal.trim().split(' ').filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// The profile of Unicode's UTS 39 leaves out what is invisible or obsolete.
fn is_allowed(letter: char) -> bool {
    let is_part_of_a_word = letter.is_alphanumeric() || is_combining_mark(letter);
    " -_.'".contains(letter) || is_part_of_a_word && letter.identifier_allowed()
}

/// The skeleton of UTS 39, without letter case.
fn shape(name: &str) -> String {
    skeleton(&skeleton(name).collect::<String>().to_lowercase()).collect()
}
