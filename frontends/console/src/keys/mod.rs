//! From what a terminal sends to the keys that the player pressed. No clock and no I/O.
//!
//! `parser` cuts bytes into characters and sequences, `sequences` says which key each one names,
//! and `decoder` ties the two to time. On Windows, `records` does all three jobs. Both ways end in
//! `keyboard`, which decides what a key means on the screen that is shown.

mod decoder;
mod keyboard;
mod parser;
#[cfg(any(windows, test))]
mod records;
mod sequences;

pub use decoder::Decoder;
pub use keyboard::TerminalEvent;
#[cfg(windows)]
pub(crate) use records::{KeyRecord, RecordDecoder};
