//! Between Rust's types and the two that the schema has.

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use sqlx::Row;
use sqlx::any::AnyRow;

pub(super) trait Columns {
    fn optional_text(&self, column: &str) -> Result<Option<String>>;

    fn optional_number<T: TryFrom<i64>>(&self, column: &str) -> Result<Option<T>>;

    fn text(&self, column: &str) -> Result<String> {
        self.optional_text(column)?.with_context(|| damaged(column))
    }

    fn number<T: TryFrom<i64>>(&self, column: &str) -> Result<T> {
        self.optional_number(column)?.with_context(|| damaged(column))
    }

    fn flag(&self, column: &str) -> Result<bool> {
        Ok(self.number::<i64>(column)? != 0)
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        serde_json::from_str(&self.text(column)?).with_context(|| damaged(column))
    }

    /// A value that JSON writes as one string, such as an ID, stored without the quotes.
    fn word<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        serde_json::from_value(self.optional_text(column)?.into()).with_context(|| damaged(column))
    }
}

impl Columns for AnyRow {
    fn optional_text(&self, column: &str) -> Result<Option<String>> {
        Ok(self.try_get(column)?)
    }

    fn optional_number<T: TryFrom<i64>>(&self, column: &str) -> Result<Option<T>> {
        let number: Option<i64> = self.try_get(column)?;
        number.map(|number| T::try_from(number).ok().with_context(|| damaged(column))).transpose()
    }
}

fn damaged(column: &str) -> String {
    format!("a stored \"{column}\" is damaged")
}

pub(super) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

/// `($1, $2, $3)`, for so many values.
pub(super) fn placeholders(values: usize) -> String {
    let places: Vec<String> = (1..=values).map(|place| format!("${place}")).collect();
    format!("({})", places.join(", "))
}
