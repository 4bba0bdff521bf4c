//! The flags of leaderboards and statistics.

use clap::Args;

use super::{Json, OnlineFlags, Whose};
use crate::game_flags::GameFlags;

#[derive(Args)]
pub(crate) struct Leaderboard {
    #[command(flatten)]
    pub(crate) game: GameFlags,
    /// How many games to show
    #[arg(long, value_name = "N", default_value = "10")]
    pub(crate) top: usize,
    /// Unranked games too, such as those with an undo, a hint, a chosen seed or a bot
    #[arg(long)]
    pub(crate) all: bool,
    #[command(flatten)]
    pub(crate) online: OnlineFlags,
    /// The referee's board of programs, which rank apart from people
    #[arg(long, requires = "referee", conflicts_with = "all")]
    pub(crate) bots: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Stats {
    #[command(flatten)]
    pub(crate) whose: Whose,
    /// Only the games that were played here, or imported with --mine
    #[arg(long)]
    pub(crate) mine: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}
