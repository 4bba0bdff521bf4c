//! A row of views, packed for the player in `page/script/recording.js`.
//!
//! Each part of a view is a track that lists only its changes, and a grid is a character a place.
//! The whole is gzipped JSON.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::{Value, json};
use tilereel_plugin::{Cell, Grid, Slide, View};

/// A view in which only a figure differs, such as a clock, is kept no more often than this.
const FIGURES_MS: u64 = 1000;
/// The character of an empty place. The entries of a palette take the characters after it.
const EMPTY: char = '#';

/// Takes the views of a replay in order.
#[derive(Default)]
pub struct Recorder {
    recording: Recording,
    last: View,
    last_ms: u64,
}

#[derive(Default, Serialize)]
struct Recording {
    /// For each frame, the milliseconds since the one before.
    delays: Vec<u64>,
    /// The cells that occur, each at the top left.
    cells: Palette<Cell>,
    /// The slides that occur, in rows and columns.
    offsets: Palette<(i16, i16)>,
    tracks: BTreeMap<String, Track>,
}

#[derive(Default, Serialize)]
struct Track {
    /// For each change, the frames since the one before.
    gaps: Vec<usize>,
    /// The JSON of each value. The player parses only those that it shows.
    values: Vec<String>,
    #[serde(skip)]
    changed_at: usize,
}

#[derive(Default, Serialize)]
struct Palette<T>(Vec<T>);

impl<T: PartialEq> Palette<T> {
    fn character(&mut self, entry: T) -> char {
        let index = self.0.iter().position(|known| *known == entry).unwrap_or_else(|| {
            self.0.push(entry);
            self.0.len() - 1
        });
        (EMPTY..).nth(index + 1).unwrap_or(EMPTY)
    }
}

impl Recorder {
    /// Adds `view`, which appears at `at_ms`.
    pub fn frame(&mut self, view: &View, at_ms: u64) {
        let is_first = self.recording.delays.is_empty();
        let delay = if is_first { 0 } else { at_ms.saturating_sub(self.last_ms) };
        // Figures are left out of the comparison.
        self.last.fields.clone_from(&view.fields);
        if !is_first && self.last == *view && delay < FIGURES_MS {
            return;
        }

        let mut rest = view.clone();
        let grid = rest.grid.take();
        let insets = std::mem::take(&mut rest.insets);
        let mut parts = json!(rest);
        parts["insets"] = insets
            .iter()
            .map(|it| json!({"label": it.label, "side": it.side, "grid": self.packed(&it.grid)}))
            .collect();
        parts["grid"] = json!(grid.as_ref().map(|grid| self.packed(grid)));
        parts["motion"] = json!(grid.and_then(|grid| self.motion(&grid)));
        for (name, value) in parts.as_object().into_iter().flatten() {
            self.record(name, value);
        }
        self.recording.delays.push(delay);
        (self.last, self.last_ms) = (view.clone(), at_ms);
    }

    /// The recording.
    pub fn finish(self) -> Vec<u8> {
        let json = serde_json::to_vec(&self.recording).expect("it has only text and numbers");
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&json).and_then(|()| gzip.finish()).expect("a vector takes any write")
    }

    fn record(&mut self, name: &str, value: &Value) {
        let (frame, value) = (self.recording.delays.len(), value.to_string());
        let track = self.recording.tracks.entry(name.into()).or_default();
        if track.values.last() != Some(&value) {
            track.gaps.push(frame - track.changed_at);
            track.values.push(value);
            track.changed_at = frame;
        }
    }

    fn packed(&mut self, grid: &Grid) -> Value {
        let cells = grid.cells.iter().map(|cell| {
            let mut anywhere = cell.clone();
            anywhere.at = (0, 0);
            (cell.at, self.recording.cells.character(anywhere))
        });
        let Grid { rows, columns, shape, chequered, arrow, cover, .. } = grid;
        json!([rows, columns, shape, chequered, arrow, cover, places(grid, cells)])
    }

    /// Where each cell of the frame before went, and the cleared rows, if that is news.
    fn motion(&mut self, grid: &Grid) -> Option<Value> {
        let (motion, before) = (grid.motion.as_ref()?, self.last.grid.as_ref()?);
        let was_shown = |Slide { cell, .. }: &Slide| {
            before.cells.iter().any(|shown| shown.at == cell.at && shown.ink == cell.ink)
        };
        if before.motion.as_ref() == Some(motion) || !motion.slides.iter().all(was_shown) {
            return None;
        }
        let slides = motion.slides.iter().map(|Slide { cell, to, .. }| {
            let offset = |from: u8, to: u8| i16::from(to) - i16::from(from);
            let offset = (offset(cell.at.0, to.0), offset(cell.at.1, to.1));
            (cell.at, self.recording.offsets.character(offset))
        });
        Some(json!([places(grid, slides), motion.cleared]))
    }
}

/// A character for each place of `grid`, row by row.
fn places(grid: &Grid, filled: impl Iterator<Item = ((u8, u8), char)>) -> String {
    let columns = usize::from(grid.columns);
    let mut places = vec![EMPTY; usize::from(grid.rows) * columns];
    for ((row, column), character) in filled {
        if row < grid.rows && column < grid.columns {
            places[usize::from(row) * columns + usize::from(column)] = character;
        }
    }
    places.into_iter().collect()
}
