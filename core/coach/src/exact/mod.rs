//! 2048 on up to nine cells, solved outright.

mod keys;
mod layers;
mod player;
mod problem;
mod shape;
mod solver;
mod table;

pub use player::PerfectPlayer;
pub use problem::Aim;
pub use solver::{Slides, Solver};
pub use table::TableStore;
