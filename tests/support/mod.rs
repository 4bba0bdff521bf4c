//! What the end-to-end tests and the benchmarks share.

#![allow(dead_code, reason = "each of them uses a part")]

pub(crate) mod games;
pub(crate) mod home;
#[cfg(unix)]
pub(crate) mod terminal;
