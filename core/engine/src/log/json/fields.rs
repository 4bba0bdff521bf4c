//! The fields of a JSON object, found in any letter case, with their faults in a player's words.

use std::borrow::Cow;

use serde::Deserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::ReadError;

/// How many characters of the input a message quotes.
const QUOTED: usize = 40;

/// A field's name, and the words that finish "it must be".
pub type Field = (&'static str, &'static str);

/// Known fields as they stand in the text, so that each can be measured before it is parsed.
#[derive(Debug)]
pub struct Fields<'a, const N: usize> {
    known: &'static [Field; N],
    texts: [Option<&'a RawValue>; N],
    repeated: Option<&'static str>,
}

impl<'a, const N: usize> Fields<'a, N> {
    /// The `known` fields of the object in `text`. Others are passed over, and so is a `null`.
    pub fn of(text: &'a str, known: &'static [Field; N]) -> Result<Self, ReadError> {
        if !text.trim_start().starts_with('{') {
            let start = one_line(&text[..text.floor_char_boundary(QUOTED)]);
            return Err(ReadError::malformed(format!(
                "it starts with {start}, and not with the {{ of a JSON object"
            )));
        }
        let mut fields = Self { known, texts: [None; N], repeated: None };
        let mut parser = serde_json::Deserializer::from_str(text);
        let parsed = parser.deserialize_map(&mut fields).and_then(|()| parser.end());
        match (parsed, fields.repeated) {
            (Ok(()), None) => Ok(fields),
            (Ok(()), Some(name)) => Err(ReadError::malformed(format!("it has \"{name}\" twice"))),
            (Err(error), _) if error.is_eof() => Err(ReadError::malformed("it is cut short")),
            (Err(error), _) => Err(ReadError::malformed(format!(
                "it stops being JSON at line {} column {}, near {}",
                error.line(),
                error.column(),
                text_up_to(&error, text)
            ))),
        }
    }

    /// The text of a field, if the object has it.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.texts[self.index(name)].map(RawValue::get)
    }

    /// The text of a field that the object must have.
    pub fn required_text(&self, name: &str) -> Result<&'a str, ReadError> {
        self.text(name).ok_or_else(|| ReadError::malformed(format!("it has no \"{name}\"")))
    }

    /// The value of a field, if the object has it.
    pub fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, ReadError> {
        self.text(name).map(|text| self.parse(name, text)).transpose()
    }

    /// The value of a field that the object must have.
    pub fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, ReadError> {
        self.parse(name, self.required_text(name)?)
    }

    /// The value in `text`, which stands for the field `name`.
    pub(super) fn parse<T: DeserializeOwned>(
        &self,
        name: &str,
        text: &str,
    ) -> Result<T, ReadError> {
        let text = &*without_point_zero(text);
        serde_json::from_str(text).map_err(|error| {
            let must_be = self.known[self.index(name)].1;
            let found = if text.len() <= QUOTED {
                format!(", not {}", one_line(text))
            } else {
                format!("; look at {}", text_up_to(&error, text))
            };
            ReadError::malformed(format!("\"{name}\" must be {must_be}{found}"))
        })
    }

    fn index(&self, name: &str) -> usize {
        self.known.iter().position(|&(known, _)| known == name).expect("it is a known field")
    }
}

impl<'a, const N: usize> Visitor<'a> for &mut Fields<'a, N> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a JSON object")
    }

    /// A "Claim" that was passed over for its capital would go unchecked.
    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((name, text)) = map.next_entry::<String, Option<&RawValue>>()? {
            let is_named = |(known, _): &Field| known.eq_ignore_ascii_case(name.trim());
            if let Some(index) = self.known.iter().position(is_named)
                && std::mem::replace(&mut self.texts[index], text).is_some()
            {
                self.repeated = Some(self.known[index].0);
            }
        }
        Ok(())
    }
}

/// JSON with `900.0` as `900`. Some programs write every number so, and JSON makes no difference.
fn without_point_zero(json: &str) -> Cow<'_, str> {
    if !json.contains('.') {
        return json.into();
    }
    let (mut kept, mut copied, mut in_quotes) = (String::new(), 0, false);
    let mut bytes = json.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => in_quotes = !in_quotes,
            b'.' if !in_quotes => {
                let rest = json[at + 1..].trim_start_matches('0');
                if !rest.starts_with(|next: char| next.is_ascii_alphanumeric()) {
                    kept.push_str(&json[copied..at]);
                    copied = json.len() - rest.len();
                }
            }
            _ => {}
        }
    }
    if copied == 0 { json.into() } else { (kept + &json[copied..]).into() }
}

/// The last characters of `text` that the parser took before its `error`.
fn text_up_to(error: &serde_json::Error, text: &str) -> String {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end =
        text.ceil_char_boundary(lines_before.map(str::len).sum::<usize>() + error.column().max(1));
    let start = text.floor_char_boundary(end.saturating_sub(QUOTED));
    format!("{}{}", if start > 0 { "..." } else { "" }, one_line(&text[start..end]))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "\u{fffd}")
}
