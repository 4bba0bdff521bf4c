//! The short name of a stored game.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Log, reel};

/// Crockford's base 32: no letters that look like digits, and so no ID that starts like `last`.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH: usize = 10;

/// Ten letters and digits, which are safe in a file name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Id([u8; LENGTH]);

impl Id {
    /// The ID that the lowest 50 of these bits spell.
    pub fn from_bits(bits: u64) -> Self {
        Self(std::array::from_fn(|place| DIGITS[(bits >> (5 * place)) as usize % 32]))
    }

    /// The ID that follows from everything that `log` holds, apart from a receipt.
    ///
    /// It is a hash of the log in format 1, under its own version of the rules, so it is the same
    /// in every later tilereel.
    pub fn of(log: &Log) -> Self {
        let digest = Sha256::digest(reel::encode(&log.clone().with_receipt(None)));
        Self::from_bits(u64::from_le_bytes(std::array::from_fn(|index| digest[index])))
    }

    /// The ID that `text` spells in full, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let digits =
            <[u8; LENGTH]>::try_from(text.as_bytes()).ok()?.map(|b| b.to_ascii_lowercase());
        let is_digit = |digit: &u8| {
            digit.is_ascii_alphanumeric() && !matches!(digit, b'i' | b'l' | b'o' | b'u')
        };
        digits.iter().all(is_digit).then_some(Self(digits))
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).expect("the digits are ASCII")
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("an ID is ten digits and letters, without i, l, o or u")
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
