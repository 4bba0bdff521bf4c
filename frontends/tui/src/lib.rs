//! The full-screen frontend of tilereel.
//!
//! ```
//! let table = tilereel_tui::tilereel_frontend_tui();
//! assert_eq!(table.abi_version, tilereel_plugin::abi::ABI_VERSION);
//! ```
//!
//! `tilereel-draw` turns views into bytes; this crate ties it to the terminal and the clock.

#[cfg(windows)]
mod cells;
mod frontend;
mod terminal;

tilereel_plugin::export_frontend!(frontend::Tui, tilereel_frontend_tui);
