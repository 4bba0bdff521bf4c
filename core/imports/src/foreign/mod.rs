//! Games of 2048 from other programs. None has a seed, so their tiles are listed.

pub(crate) mod cpp;
mod file_name;
mod numbers;
pub(crate) mod open_fun;
mod transcript;
pub(crate) mod verse;
