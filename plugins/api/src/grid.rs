//! The grid: every board, field and preview, in words that know no game.

use serde::{Deserialize, Serialize};

/// A rectangle of cells. Row 0 is the top and column 0 the left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Grid {
    /// Its height.
    pub rows: u8,
    /// Its width.
    pub columns: u8,
    /// How its cells are drawn.
    pub shape: Shape,
    /// Whether empty cells alternate between two shades.
    pub chequered: bool,
    /// The cells that are not empty. Of two in one place, the later is seen.
    pub cells: Vec<Cell>,
    /// How it got this way, for frontends that animate.
    pub motion: Option<Motion>,
    /// A direction to point out on it, as a step in rows and columns, each -1, 0 or 1.
    pub arrow: Option<(i8, i8)>,
    /// A few words across its middle, such as "Paused" or a count-down's digit.
    pub cover: Option<String>,
}

impl Grid {
    /// An empty grid.
    pub fn new(rows: u8, columns: u8, shape: Shape) -> Self {
        Self { rows, columns, shape, ..Self::default() }
    }
}

/// How a grid's cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// Small squares that touch, without text.
    Blocks,
    /// Large squares set apart, each with its text.
    #[default]
    #[serde(other)]
    Tiles,
}

/// One filled place in a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cell {
    /// Its row and column.
    pub at: (u8, u8),
    /// What is written on it.
    pub text: String,
    /// Its colour.
    pub ink: Ink,
    /// What sets it apart.
    pub role: Role,
}

impl Cell {
    /// A cell without text.
    pub fn new(at: (u8, u8), ink: Ink, role: Role) -> Self {
        Self { at, text: String::new(), ink, role }
    }

    /// The same cell with `text` on it.
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }
}

/// A colour by its meaning. The frontend's theme gives the shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    /// A step on a scale of growing worth, from 1. A tile of 2048 is step 11.
    Step(u8),
    /// A colour that players know by name.
    Hue(Hue),
}

impl Default for Ink {
    fn default() -> Self {
        Self::Hue(Hue::Grey)
    }
}

/// The named colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its colour")]
pub enum Hue {
    Cyan,
    Blue,
    Orange,
    Yellow,
    Green,
    Purple,
    Red,
    #[serde(other)]
    Grey,
}

/// What sets a cell apart from others of its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It has just appeared.
    New,
    /// The player is steering it.
    Active,
    /// It shows where something would land.
    Ghost,
    /// Nothing does.
    #[default]
    #[serde(other)]
    Plain,
}

/// The change that led to a grid. A frontend may ignore it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Motion {
    /// Differs from one change to the next, so that a view shown twice is animated once.
    pub serial: u64,
    /// Every cell as it was before, and where it went. Two that go to one place merge.
    pub slides: Vec<Slide>,
    /// The rows that vanished, numbered as they were before.
    pub cleared: Vec<u8>,
}

impl Motion {
    /// A change in which nothing has slid or vanished yet.
    pub fn new(serial: u64) -> Self {
        Self { serial, ..Self::default() }
    }
}

/// One cell's journey, which may be of no length.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Slide {
    /// The cell before it set out.
    pub cell: Cell,
    /// The row and column where it arrived.
    pub to: (u8, u8),
}

impl Slide {
    /// The journey of `cell` to `to`.
    pub fn new(cell: Cell, to: (u8, u8)) -> Self {
        Self { cell, to }
    }
}

/// A small labelled grid beside the main one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inset {
    /// Its heading.
    pub label: String,
    /// Where it belongs.
    pub side: Side,
    /// What it shows.
    pub grid: Grid,
}

impl Inset {
    /// `grid` under the heading `label`.
    pub fn new(label: impl Into<String>, side: Side, grid: Grid) -> Self {
        Self { label: label.into(), side, grid }
    }
}

/// A side of the main grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// To its left.
    Left,
    /// To its right.
    #[default]
    Right,
}
