//! What goes out to a frontend. Any part may be absent, and no text holds a control character.

use serde::{Deserialize, Serialize};

use crate::{Grid, Inset};

/// One screen, whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct View {
    /// The heading.
    pub title: String,
    /// A quieter line that goes with the heading.
    pub subtitle: String,
    /// Whether the heading deserves large lettering.
    pub banner: bool,
    /// The board or field; beside a table or menu, a preview of the selection.
    pub grid: Option<Grid>,
    /// Small grids beside it.
    pub insets: Vec<Inset>,
    /// Labelled figures, the most important first.
    pub fields: Vec<Field>,
    /// Short-lived praise to show near the grid, a line each.
    pub callouts: Vec<String>,
    /// Keys to draw as they lie on the keyboard: blocks of rows, with a space where no key is.
    pub keypads: Vec<Vec<String>>,
    /// Paragraphs, to be wrapped.
    pub text: Vec<String>,
    /// Choices.
    pub menu: Option<Menu>,
    /// Rows and columns.
    pub table: Option<Table>,
    /// Charts, the most important first.
    pub charts: Vec<Chart>,
    /// How far a replay or a long job has come.
    pub progress: Option<Progress>,
    /// A question, which `actions` answer.
    pub prompt: Option<Prompt>,
    /// One short message.
    pub notice: Option<Notice>,
    /// What the player can do, the most important first.
    pub actions: Vec<Action>,
    /// The player's wishes for how it all looks.
    pub look: Look,
}

impl View {
    /// A view with only a heading.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}

/// A labelled figure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Field {
    /// What it is.
    pub label: String,
    /// Its value, ready to show.
    pub value: String,
}

impl Field {
    /// `value` under `label`.
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string() }
    }
}

/// A list of choices, which may be longer than the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Menu {
    /// The choices. A typed line picks one by its label or by its number, from 1.
    pub items: Vec<MenuItem>,
    /// The index of the highlighted one.
    pub selected: usize,
}

impl Menu {
    /// `items`, with the one at `selected` highlighted.
    pub fn new(items: Vec<MenuItem>, selected: usize) -> Self {
        Self { items, selected }
    }
}

/// One choice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MenuItem {
    /// What it is called.
    pub label: String,
    /// The value that it is set to, if it is a setting.
    pub value: Option<String>,
    /// A sentence to show while it is highlighted.
    pub note: String,
}

impl MenuItem {
    /// A plain choice.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// The same choice as a setting.
    pub fn with_value(self, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }

    /// The same choice, explained.
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

/// Rows of text, which may be more than fit the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Table {
    /// The columns, from the left.
    pub columns: Vec<Column>,
    /// One text a column. A typed line picks a row by its number, from 1.
    pub rows: Vec<Vec<String>>,
    /// The index of the highlighted row, if rows can be chosen.
    pub selected: Option<usize>,
}

impl Table {
    /// A table with no row highlighted.
    pub fn new(columns: Vec<Column>, rows: Vec<Vec<String>>) -> Self {
        Self { columns, rows, selected: None }
    }
}

/// A column of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Column {
    /// Its heading.
    pub title: String,
    /// Whether it is aligned to the right.
    pub numeric: bool,
}

impl Column {
    /// A column aligned to the left.
    pub fn text(title: impl Into<String>) -> Self {
        Self { title: title.into(), numeric: false }
    }

    /// A column aligned to the right.
    pub fn number(title: impl Into<String>) -> Self {
        Self { title: title.into(), numeric: true }
    }
}

/// A chart whose scale starts at 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Chart {
    /// Its heading.
    pub title: String,
    /// How it is drawn.
    pub kind: ChartKind,
    /// Its values. A series may have more than the screen has columns.
    pub points: Vec<Point>,
    /// The index of the point that the view is at.
    pub cursor: Option<usize>,
}

impl Chart {
    /// A chart without a cursor.
    pub fn new(title: impl Into<String>, kind: ChartKind, points: Vec<Point>) -> Self {
        Self { title: title.into(), kind, points, cursor: None }
    }
}

/// How a chart is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChartKind {
    /// Values in order from left to right.
    Series,
    /// A labelled bar for each value.
    #[default]
    #[serde(other)]
    Bars,
}

/// One value in a chart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Point {
    /// What it stands for.
    pub label: String,
    /// Its size.
    pub value: u64,
    /// Its value, ready to show.
    pub text: String,
    /// Any tone but the plain one marks it out.
    pub tone: Tone,
}

impl Point {
    /// An unmarked point.
    pub fn new(label: impl Into<String>, value: u64, text: impl Into<String>) -> Self {
        Self { label: label.into(), value, text: text.into(), tone: Tone::Plain }
    }
}

/// A progress bar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// How much is done.
    pub done: u64,
    /// Out of how much, which may be 0.
    pub total: u64,
    /// The same in words.
    pub label: String,
    /// Whether the typed line `seek N` goes to where `done` is N.
    pub seekable: bool,
}

impl Progress {
    /// A bar at `done` out of `total`.
    pub fn new(done: u64, total: u64, label: impl Into<String>) -> Self {
        Self { done, total, label: label.into(), seekable: false }
    }
}

/// A question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Prompt {
    /// What is asked.
    pub question: String,
    /// What has been typed so far, if the answer is a text. The host does the editing.
    pub typed: Option<String>,
    /// The answer that stands if nothing is typed.
    pub suggestion: String,
}

impl Prompt {
    /// A question that the view's actions answer.
    pub fn new(question: impl Into<String>) -> Self {
        Self { question: question.into(), ..Self::default() }
    }
}

/// A short message.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// How it says it.
    pub tone: Tone,
}

impl Notice {
    /// `text` in the given tone.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tone }
    }
}

/// Whether something is good or bad news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// Good news.
    Good,
    /// Worth a look.
    Warning,
    /// Bad news, which must be seen.
    Bad,
    /// Neither.
    #[default]
    #[serde(other)]
    Plain,
}

impl Tone {
    /// The character that marks it in a chart, where colour may not show. The plain one has none.
    #[doc(hidden)]
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Good => "*",
            Self::Warning => "?",
            Self::Bad => "!",
            Self::Plain => "",
        }
    }
}

/// Something that the player can do now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Action {
    /// The word that does it in a typed line.
    pub name: String,
    /// What it is called on screen. Neighbours with one label are listed as one.
    pub label: String,
    /// Its keys, the usual one first: `Left`, `Enter`, `Esc`, `Space`, `A`, `?` and so on.
    pub keys: Vec<String>,
    /// What it does, in a few words that tell it from its neighbours. It may be empty.
    pub help: String,
}

impl Action {
    /// The action `name`, shown as `label` beside its `keys`.
    pub fn new(name: impl Into<String>, label: impl Into<String>, keys: Vec<String>) -> Self {
        Self { name: name.into(), label: label.into(), keys, help: String::new() }
    }

    /// The same action, explained.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// The player's wishes for how views look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Look {
    /// The colours.
    pub theme: Theme,
    /// Whether motion is animated.
    pub animation: bool,
    /// Whether the player chose the theme. If not, a frontend may follow the system's.
    pub theme_chosen: bool,
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// Dark on light.
    Light,
    /// Colours that stay apart without red-green or blue-yellow vision.
    ColourBlind,
    /// ASCII, with no colour.
    Mono,
    /// Light on dark.
    #[default]
    #[serde(other)]
    Dark,
}
