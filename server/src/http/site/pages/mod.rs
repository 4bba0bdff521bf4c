//! The pages. maud escapes every text that they are given.

mod account;
mod charts;
mod contests;
mod game;
mod home;
mod layout;
mod leaderboard;
mod new_game;
mod player;
mod refusal;
mod review;
mod tables;
mod words;

pub(super) use account::{AccountForm, account, signed_out};
pub(super) use contests::{contest, contests};
pub(super) use game::{game, playing, reviewed_game};
pub(super) use home::{home, live};
pub(super) use leaderboard::leaderboard;
pub(super) use new_game::new_game;
pub(super) use player::player;
pub(super) use refusal::refusal;
