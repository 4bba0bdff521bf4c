//! The flags of leaderboards and statistics.

use anyhow::{Result, ensure};
use clap::Args;
use tilereel_app::NewGame;
use tilereel_engine::tiles::FIRST_SPLIT;
use tilereel_engine::{Domain, OptionValue};

use super::{Json, OnlineFlags, Whose};
use crate::game_flags::{GameFlags, OptionFlags};

#[derive(Args)]
pub(crate) struct Leaderboard {
    #[command(flatten)]
    pub(crate) game: GameFlags,
    /// Rank by the time at which this tile first appeared, races or not, finished or not
    #[arg(long, value_name = "TILE", value_parser = tile, conflicts_with = "race")]
    tile: Option<u64>,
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
    pub(crate) options: OptionFlags,
    #[command(flatten)]
    pub(crate) format: Json,
}

impl Leaderboard {
    /// The board of a tile is that of the race to it.
    pub(crate) fn choices(&self) -> Result<NewGame> {
        let mut choices = self.game.choices()?;
        if let Some(tile) = self.tile {
            ensure!(choices.game.has_tiles(), "{} has no tiles; leave out --tile", choices.game);
            choices.options.set("race", OptionValue::Number(tile));
        }
        Ok(choices)
    }
}

fn tile(text: &str) -> Result<u64, String> {
    let tile = text.trim().parse().ok();
    tile.filter(|tile: &u64| tile.is_power_of_two() && *tile >= FIRST_SPLIT)
        .ok_or_else(|| format!("give {}", Domain::Tile))
}
