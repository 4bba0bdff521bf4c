//! Changing the settings file, and nothing in it but what changed.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::{REPEAT_SETTINGS, Settings, SettingsError, VERSION};
use crate::keys;
use crate::words::bare;

impl Settings {
    /// `text` with `change` made to it. Comments stay. A file with a mistake is refused.
    pub(crate) fn edit(
        text: &str,
        change: impl FnOnce(&mut Self),
    ) -> Result<String, SettingsError> {
        let before = Self::parse(text)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(text.to_owned());
        }

        let mut document: DocumentMut = text.parse().expect("it was just parsed");
        let file = document.as_table_mut();
        put(file, &["version"], Some(VERSION.into()));
        let (before, after) = (before.entries(), after.entries());
        let find = |entries: &[Entry], path: &[&str]| {
            entries.iter().find(|(other, _)| other == path).map(|(_, value)| value.to_string())
        };
        for (path, _) in before.iter().filter(|(path, _)| find(&after, path).is_none()) {
            put(file, path, None);
        }
        for (path, value) in after {
            if find(&before, &path) != Some(value.to_string()) {
                put(file, &path, Some(value));
            }
        }
        // Somebody may have bound keys in the file meanwhile, which now clash.
        let edited = document.to_string();
        Self::parse(&edited).map(|_| edited)
    }

    fn entries(mut self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        if self.look.theme_chosen {
            entries.push((vec!["theme"], self.theme_name().into()));
        }
        entries.push((vec!["animation"], self.look.animation.into()));
        entries.extend(self.name.map(|name| (vec!["name"], name.into())));
        entries.extend(self.frontend.map(|name| (vec!["frontend"], name.into())));
        for setting in &REPEAT_SETTINGS {
            let number = *(setting.value)(&mut self.repeat) as i64;
            entries.push((vec!["repeat", setting.name], number.into()));
        }
        for ((layout, control), keys) in self.bindings.0 {
            entries
                .push((vec!["keys", layout, control], Array::from_iter(keys::names(&keys)).into()));
        }
        entries
    }
}

/// A value, and the names that lead to it.
type Entry = (Vec<&'static str>, Value);

/// Sets or removes a value, under the spelling that the file already has for its name.
fn put(table: &mut dyn TableLike, path: &[&str], value: Option<Value>) {
    let Some((name, rest)) = path.split_first() else { return };
    let spelled = table.iter().map(|(key, _)| key).find(|key| bare(key) == bare(name));
    let name = spelled.unwrap_or(name).to_owned();
    if !rest.is_empty() {
        let mut empty = Table::new();
        empty.set_implicit(true);
        if let Some(inner) = table.entry(&name).or_insert(Item::Table(empty)).as_table_like_mut() {
            put(inner, rest, value);
        }
    } else if let Some(mut value) = value {
        let item = table.entry(&name).or_insert(Item::None);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    } else {
        table.remove(&name);
    }
}
