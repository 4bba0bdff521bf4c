//! Draws tilereel's views on a terminal, through any writer. It serves tilereel's own crates, and
//! has no public interface.
//!
//! ```
//! use tilereel_draw::{Capabilities, Screen};
//!
//! let terminal = Capabilities::from_variables(|name| (name == "TERM").then(|| "vt100".into()));
//! let mut sent = Vec::new();
//! Screen::new((80, 24), terminal).show(&tilereel_plugin::View::new("4×4"), None, &mut sent)?;
//! assert!(String::from_utf8_lossy(&sent).contains("4x4"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! A view is laid out in a ratatui buffer (`draw`), and the cells that differ from the frame before
//! are written as escape sequences (`encoder`). Nothing here reads a clock, the environment or a
//! terminal, so one process can keep any number of screens, on any threads.

#![forbid(unsafe_code)]

mod animation;
mod area;
mod capabilities;
mod colour;
mod draw;
mod encoder;
mod font;
mod painter;
mod palette;
mod screen;
#[cfg(test)]
mod tests;
mod text;
mod themes;

#[doc(hidden)]
pub use {
    animation::Animation,
    capabilities::{Capabilities, Charset, Depth},
    colour::Rgb,
    palette::{Palette, Swatch},
    ratatui_core::{
        buffer::{Buffer, Cell, CellWidth},
        style::{Color, Modifier},
    },
    screen::Screen,
};
