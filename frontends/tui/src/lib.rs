//! The full-screen frontend of tilereel.
//!
//! ```
//! let table = tilereel_tui::tilereel_frontend_tui();
//! assert_eq!(table.abi_version, tilereel_plugin::abi::ABI_VERSION);
//! ```
//!
//! A view is drawn on a canvas in memory (`draw`), and only its differences from the frame before
//! are sent (`diff`). Neither step has a clock or does I/O; `frontend` ties them to the terminal.

mod animation;
mod canvas;
#[cfg(windows)]
mod cells;
mod colour;
mod diff;
mod draw;
mod font;
mod frontend;
mod palette;
mod rect;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod themes;

tilereel_plugin::export_frontend!(frontend::Tui, tilereel_frontend_tui);
