//! Draws tilereel's views as an animated GIF, just as a terminal shows them.
//!
//! ```
//! use tilereel_gif::Encoder;
//! use tilereel_plugin::{Cell, Grid, Ink, Role, Shape, View};
//!
//! let mut grid = Grid::new(4, 4, Shape::Tiles);
//! grid.cells.push(Cell::new((3, 0), Ink::Step(11), Role::Plain).with_text("2048"));
//! let mut view = View::new("2048");
//! view.grid = Some(grid);
//!
//! let mut bytes = Vec::new();
//! let mut encoder = Encoder::new(&mut bytes);
//! encoder.frame(&view, 2000)?;
//! encoder.finish()?;
//! assert!(bytes.starts_with(b"GIF89a"));
//! # Ok::<(), tilereel_gif::Error>(())
//! ```
//!
//! This crate has no clock and opens no file.

#![forbid(unsafe_code)]

mod frames;
mod picture;

use std::io::Write;
use std::ops::RangeInclusive;

use tilereel_draw::{Capabilities, Charset, Depth, Screen};
use tilereel_plugin::{Shape, View};

use frames::Frames;
use picture::Picture;

/// Viewers slow down any frame that is shorter.
const SHORTEST_MS: u32 = 20;
/// A slide takes two more frames, which only a GIF of at most so many steps has room for.
const MOST_STEPS_WITH_SLIDES: u64 = 300;
/// The width in pixels that a picture aims for.
const USUAL_WIDTH: u16 = 540;

/// Why a GIF cannot be made.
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

/// What the methods of an [`Encoder`] give.
pub type Result<T> = std::result::Result<T, Error>;

/// The former name of [`Encoder`].
#[deprecated(since = "1.1.0", note = "use `Encoder`")]
pub type Film<W> = Encoder<W>;

/// Writes a GIF as it grows. The GIF loops for ever.
pub struct Encoder<W: Write> {
    frames: Frames<W>,
    /// Made for the first view.
    screen: Option<(Screen, Picture)>,
    /// How many steps it is expected to show.
    steps: Option<u64>,
    /// The number of the latest motion, so that each is animated only once.
    serial: Option<u64>,
}

impl<W: Write> Encoder<W> {
    /// A GIF that goes to `out`.
    pub fn new(out: W) -> Self {
        Self { frames: Frames::new(out), screen: None, steps: None, serial: None }
    }

    /// Says how many steps it will show. By default, those that the first view's progress has left.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Shows `view` for `shown_ms`, or for 20 ms if that is less.
    ///
    /// The first view fixes the picture's size. Tiles slide in a GIF of at most 300 steps. In a
    /// longer one they jump, which keeps the file small.
    pub fn frame(&mut self, view: &View, shown_ms: u32) -> Result<()> {
        let to_go = view.progress.as_ref().map_or(0, |bar| bar.total.saturating_sub(bar.done));
        let has_slides = *self.steps.get_or_insert(to_go) <= MOST_STEPS_WITH_SLIDES;
        let motion = view.grid.as_ref().and_then(|grid| grid.motion.as_ref());
        let serial_before = std::mem::replace(&mut self.serial, motion.map(|motion| motion.serial));
        // The frames of the terminal's animation to show first: each one's number, and its time.
        let lead_in = match motion {
            _ if self.screen.is_none() || self.serial == serial_before => &[][..],
            Some(motion) if !motion.cleared.is_empty() => &[(0, 80)],
            Some(motion) if !motion.slides.is_empty() && has_slides => &[(0, 30), (2, 30)],
            _ => &[],
        };
        let (screen, picture) = self.screen.get_or_insert_with(|| screen_for(view));
        let mut show = |frame, ms| {
            let (before, after) = screen.draw(view, frame);
            picture.update(before, after);
            self.frames.push(picture, ms)
        };

        let mut left_ms = shown_ms.max(SHORTEST_MS);
        for &(frame, wanted_ms) in lead_in {
            let ms = wanted_ms.min(left_ms / 2);
            if ms >= SHORTEST_MS {
                show(Some(frame), ms)?;
                left_ms -= ms;
            }
        }
        show(None, left_ms)
    }

    /// Writes the last frame and the end of the file, and flushes it.
    pub fn finish(self) -> Result<()> {
        self.frames.finish()
    }
}

/// A screen that just holds `view`, with its figures beside the grid.
fn screen_for(view: &View) -> (Screen, Picture) {
    let size = match &view.grid {
        Some(grid) if grid.shape == Shape::Blocks => (64, 25),
        Some(grid) => {
            let [columns, rows] = [grid.columns, grid.rows].map(|n| u16::from(n).clamp(4, 32));
            let lines = 3 * rows + 1;
            (6 * columns + 24, lines + if lines > 21 { 4 } else { 3 })
        }
        None => (80, 24),
    };
    let screen = Screen::new(size, Capabilities { depth: Depth::True, charset: Charset::Unicode });
    (screen, Picture::new(size, (USUAL_WIDTH / size.0).max(7)))
}

/// The likely bytes of a GIF of so many `steps`, judged from a few short stretches of it.
///
/// `show` gives the encoder the views from after the first step of a stretch to after its last.
#[doc(hidden)]
pub fn likely_size<E: From<Error>>(
    steps: u64,
    mut show: impl FnMut(RangeInclusive<u64>, &mut Encoder<&mut Vec<u8>>) -> std::result::Result<(), E>,
) -> std::result::Result<u64, E> {
    const STRETCHES: u64 = 4;
    let length = (steps / STRETCHES).min(40);
    let mut size = |stretch| -> std::result::Result<u64, E> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes).with_steps(steps);
        show(stretch, &mut encoder)?;
        encoder.finish()?;
        Ok(bytes.len() as u64)
    };
    let (mut first_frame, mut changes) = (0, 0);
    for index in 0..STRETCHES {
        let start = steps / STRETCHES * index + (steps / STRETCHES - length) / 2;
        first_frame = size(start..=start)?;
        changes += size(start..=start + length)?.saturating_sub(first_frame);
    }
    Ok(first_frame + changes.saturating_mul(steps) / (STRETCHES * length).max(1))
}
