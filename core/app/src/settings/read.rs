//! Reading the settings file, so that each mistake has its line.

use std::ops::Range;

use tilereel_engine::limits;
use tilereel_plugin::Key;
use toml_edit::{Document, Item, TableLike, TomlError};

use super::{REPEAT_SETTINGS, Settings, SettingsError, THEMES, VERSION};
use crate::controls::Layout;
use crate::games::layouts;
use crate::keys;
use crate::words::bare;

/// A mistake, and the bytes of the file that hold it.
struct Mistake(Option<Range<usize>>, String);

/// One `name = value` of the file.
struct Entry<'a> {
    name: &'a str,
    span: Option<Range<usize>>,
    item: &'a Item,
}

impl Settings {
    /// The settings that `text` holds. What it leaves out has its default.
    pub fn parse(text: &str) -> Result<Self, SettingsError> {
        let settings = match Document::parse(text) {
            Ok(document) => read(document.as_table()),
            Err(error) => Err(syntax_mistake(text, &error)),
        };
        settings.map_err(|Mistake(span, message)| {
            let before = &text.as_bytes()[..span.map_or(0, |span| span.start).min(text.len())];
            SettingsError {
                line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(),
                message,
            }
        })
    }
}

/// The parser does not name a character that only looks right, as pasted text often has.
fn syntax_mistake(text: &str, error: &TomlError) -> Mistake {
    let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let message = if line.contains('\r') {
        "the lines end in a carriage return alone; save the file with Unix or Windows line endings"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{3000}']) {
        "it holds a special space, such as a no-break one; type its spaces again"
    } else if line.contains(['“', '”', '„', '‘', '’']) && !line.contains(['"', '\'']) {
        "it has curly quotes; a text goes in straight ones, such as \"dark\""
    } else {
        error.message().trim_end_matches(", expected literal string")
    };
    Mistake(error.span(), message.into())
}

fn read(file: &dyn TableLike) -> Result<Settings, Mistake> {
    if let Some(version) = entries(file).find(|entry| entry.is("version")) {
        match version.item.as_integer() {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return Err(version.mistake(format!("{newer} is newer than this tilereel knows")));
            }
            _ => return Err(version.must_be_bare(VERSION)),
        }
    }
    let mut settings = Settings::default();
    for entry in entries(file) {
        match bare(entry.name).as_str() {
            "version" => {}
            "name" => {
                settings.name = entry.text()?;
                let length = settings.name.as_ref().map_or(0, |name| name.chars().count());
                limits::NAME.check(length).map_err(|limit| entry.mistake(format!("is {limit}")))?;
            }
            "frontend" => settings.frontend = entry.text()?,
            "theme" => {
                let word = bare(&entry.text()?.unwrap_or_default()).replace("color", "colour");
                let theme = THEMES.iter().find(|(_, name)| bare(name) == word);
                settings.look.theme =
                    theme.ok_or_else(|| entry.must_be(one_of(THEMES.map(|(_, name)| name))))?.0;
                settings.look.theme_chosen = true;
            }
            "animation" => {
                settings.look.animation =
                    entry.item.as_bool().ok_or_else(|| entry.must_be_bare("true or false"))?;
            }
            "repeat" => read_repeat(&entry, &mut settings)?,
            "keys" => {
                for table in entries(entry.table()?) {
                    let layout = layouts().into_iter().find(|layout| table.is(layout.name));
                    let layout = layout
                        .ok_or_else(|| table.unknown(layouts().iter().map(|layout| layout.name)))?;
                    read_keys(&table, layout, &mut settings)?;
                }
            }
            _ => {
                return Err(entry.unknown([
                    "name",
                    "frontend",
                    "theme",
                    "animation",
                    "repeat",
                    "keys",
                ]));
            }
        }
    }
    Ok(settings)
}

fn read_repeat(table: &Entry<'_>, settings: &mut Settings) -> Result<(), Mistake> {
    for entry in entries(table.table()?) {
        let setting = REPEAT_SETTINGS.iter().find(|setting| entry.is(setting.name));
        let setting = setting
            .ok_or_else(|| entry.unknown(REPEAT_SETTINGS.iter().map(|setting| setting.name)))?;
        let number = entry.item.as_integer().and_then(|number| u64::try_from(number).ok());
        let range = &setting.range;
        *(setting.value)(&mut settings.repeat) =
            number.filter(|number| range.contains(number)).ok_or_else(|| {
                entry.must_be_bare(format!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
            })?;
    }
    Ok(())
}

fn read_keys(table: &Entry<'_>, layout: &Layout, settings: &mut Settings) -> Result<(), Mistake> {
    let names = || layout.controls.iter().copied().flatten().map(|control| control.name);
    for entry in entries(table.table()?) {
        let control = names().find(|name| entry.is(name)).ok_or_else(|| entry.unknown(names()))?;
        settings.bindings.set(layout, control, Some(entry.keys()?));
    }
    let entries = entries(table.table()?);
    settings.bindings.check(layout).map_err(|clash| {
        let later = entries.filter(|entry| entry.is(clash.first) || entry.is(clash.second)).last();
        Mistake(later.and_then(|entry| entry.span), format!("{clash}; give one of them other keys"))
    })
}

fn entries(table: &dyn TableLike) -> impl Iterator<Item = Entry<'_>> {
    table.iter().map(|(name, item)| Entry {
        name,
        span: table.key(name).and_then(|key| key.span()),
        item,
    })
}

fn one_of(names: impl IntoIterator<Item = &'static str>) -> String {
    format!("one of {}", names.into_iter().collect::<Vec<_>>().join(", "))
}

impl<'a> Entry<'a> {
    fn is(&self, name: &str) -> bool {
        bare(self.name) == bare(name)
    }

    fn text(&self) -> Result<Option<String>, Mistake> {
        let text = self.item.as_str().ok_or_else(|| self.must_be("a text in quotes"))?.trim();
        Ok(if text.is_empty() { None } else { Some(text.to_owned()) })
    }

    fn table(&self) -> Result<&'a dyn TableLike, Mistake> {
        self.item.as_table_like().ok_or_else(|| self.must_be("a table"))
    }

    fn keys(&self) -> Result<Vec<Key>, Mistake> {
        let names: Option<Vec<&str>> = match self.item.as_array() {
            Some(list) => list.iter().map(|value| value.as_str()).collect(),
            None => self.item.as_str().map(|name| vec![name]),
        };
        let names = names.filter(|names| !names.is_empty());
        let key = |name: &str| {
            keys::parse(name)
                .ok_or_else(|| self.mistake(format!("names {name:?}, which is no key")))
        };
        names
            .ok_or_else(|| self.must_be(r#"a list of keys, such as ["Left", "A"]"#))?
            .into_iter()
            .map(key)
            .collect()
    }

    fn unknown(&self, known: impl IntoIterator<Item = &'static str>) -> Mistake {
        self.mistake(format!("is not {}", one_of(known)))
    }

    fn must_be(&self, what: impl std::fmt::Display) -> Mistake {
        self.mistake(format!("must be {what}"))
    }

    /// For a value that is no text, so that `"1"` is not told that it must be 1.
    fn must_be_bare(&self, what: impl std::fmt::Display) -> Mistake {
        let quotes = if self.item.is_str() { ", without quotes" } else { "" };
        self.must_be(format!("{what}{quotes}"))
    }

    fn mistake(&self, complaint: String) -> Mistake {
        Mistake(self.span.clone(), format!("{:.40} {complaint}", self.name))
    }
}
