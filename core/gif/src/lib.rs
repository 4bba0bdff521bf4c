//! Draws the views that frontends get as an animated GIF. It knows no game.
//!
//! ```
//! use tilereel_gif::Film;
//! use tilereel_plugin::{Cell, Grid, Ink, Role, Shape, View};
//!
//! let mut grid = Grid::new(4, 4, Shape::Tiles);
//! grid.cells.push(Cell::new((3, 0), Ink::Step(11), Role::Plain).with_text("2048"));
//! let mut view = View::new("2048");
//! view.grid = Some(grid);
//!
//! let mut bytes = Vec::new();
//! let mut film = Film::new(&mut bytes);
//! film.frame(&view, 2000)?;
//! film.finish()?;
//! assert!(bytes.starts_with(b"GIF89a"));
//! # Ok::<(), tilereel_gif::Error>(())
//! ```
//!
//! This crate has no clock and opens no file.

#![forbid(unsafe_code)]

mod canvas;
mod frames;
mod grid;
mod layout;
mod palette;
mod picture;
mod text;

use std::io::Write;

use tilereel_plugin::View;

use frames::Frames;
use grid::Moment;
use picture::Painter;

/// Viewers slow down any frame that is shorter.
const SHORTEST_MS: u32 = 20;
/// A slide takes two more frames, which only a film of at most so many steps has room for.
const MOST_STEPS_WITH_SLIDES: u64 = 300;

/// Why a film cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It was finished before its first frame.
    #[error("a GIF needs at least one frame")]
    Empty,
    /// Its bytes could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What the methods of a [`Film`] give.
pub type Result<T> = std::result::Result<T, Error>;

/// An animation that is written as it grows, and loops for ever.
pub struct Film<W: Write> {
    frames: Frames<W>,
    /// Made for the first view.
    painter: Option<Painter>,
    /// How many steps it is expected to show.
    steps: Option<u64>,
    serial: Option<u64>,
}

impl<W: Write> Film<W> {
    /// A film that goes to `out`.
    pub fn new(out: W) -> Self {
        Self { frames: Frames::new(out), painter: None, steps: None, serial: None }
    }

    /// Says how many steps it will show, if that is not all that the first view's progress has left.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Shows `view` for `shown_ms`, or for 20 ms if that is less.
    ///
    /// The first view fixes the picture's size. Tiles slide in a film of at most 300 steps. In a
    /// longer one they jump, which keeps the file small.
    pub fn frame(&mut self, view: &View, shown_ms: u32) -> Result<()> {
        let to_go = view.progress.as_ref().map_or(0, |bar| bar.total.saturating_sub(bar.done));
        let has_slides = *self.steps.get_or_insert(to_go) <= MOST_STEPS_WITH_SLIDES;
        let motion = view.grid.as_ref().and_then(|grid| grid.motion.as_ref());
        let serial_before = std::mem::replace(&mut self.serial, motion.map(|motion| motion.serial));
        let lead_in = match motion {
            _ if self.painter.is_none() || self.serial == serial_before => &[][..],
            Some(motion) if !motion.cleared.is_empty() => &[(Moment::Clearing, 80)],
            Some(motion) if !motion.slides.is_empty() && has_slides => {
                &[(Moment::Sliding(0.45), 30), (Moment::Sliding(0.85), 30)]
            }
            _ => &[],
        };
        let painter = self.painter.get_or_insert_with(|| Painter::new(view));

        let mut left_ms = shown_ms.max(SHORTEST_MS);
        for &(moment, wanted_ms) in lead_in {
            let ms = wanted_ms.min(left_ms / 2);
            if ms >= SHORTEST_MS {
                self.frames.push(painter.paint(view, moment), ms)?;
                left_ms -= ms;
            }
        }
        self.frames.push(painter.paint(view, Moment::Settled), left_ms)
    }

    /// Writes the last frame and the end of the file, and flushes it.
    pub fn finish(self) -> Result<()> {
        self.frames.finish()
    }
}
