//! The flags of the commands that play or show a game.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;
use tilereel_engine::limits;

use super::{Depth, Json, LookAhead, OnlineFlags, name, speed};
use crate::game_flags::GameFlags;

#[derive(Args, Default)]
pub(crate) struct FrontendFlag {
    /// tui, raw, line, web, a plugin's name or a library's path [default: tui on a capable terminal, else raw]
    #[arg(long, value_name = "NAME|PATH")]
    pub(crate) frontend: Option<String>,
}

#[derive(Args, Default)]
pub(crate) struct PlayFlags {
    #[command(flatten)]
    pub(crate) shown_by: FrontendFlag,
    /// The player's name, so that nothing asks for it
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub(crate) player: Option<String>,
}

#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    pub(crate) game: GameFlags,
    #[command(flatten)]
    pub(crate) online: OnlineFlags,
    /// Say that a program makes the moves, so that the game does not rank or count as a person's
    #[arg(long)]
    pub(crate) bot: bool,
    #[command(flatten)]
    pub(crate) flags: PlayFlags,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// A stored game, a file that holds one, or the address of a game with a referee
    #[arg(value_name = "ID|FILE")]
    pub(crate) source: PathBuf,
    /// How many times as fast as it was played
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    pub(crate) speed: f64,
    /// Start after this many moves of the log, in which an undo counts as one too
    #[arg(long, value_name = "MOVE")]
    pub(crate) at: Option<usize>,
    #[command(flatten)]
    pub(crate) shown_by: FrontendFlag,
}

#[derive(Args)]
pub(crate) struct Fork {
    #[command(flatten)]
    pub(crate) original: LookAhead,
    /// How many moves of the log to keep, in which an undo counts as one too
    #[arg(long, value_name = "MOVE")]
    pub(crate) at: usize,
    /// Deal new tiles or pieces from there on, to drill the position [default: the same ones]
    #[arg(long)]
    pub(crate) new_tiles: bool,
    #[command(flatten)]
    pub(crate) flags: PlayFlags,
}

#[derive(Args)]
pub(crate) struct Bot {
    #[command(flatten)]
    pub(crate) game: GameFlags,
    /// How many games to play. With --seed S, game i has the seed S-i
    #[arg(long, value_name = "N", default_value = "1")]
    pub(crate) games: NonZero<u64>,
    /// End each game after this many moves, since a large board would last for days
    #[arg(long, value_name = "N", default_value = "100000", value_parser = most_moves)]
    pub(crate) moves: NonZero<u64>,
    #[command(flatten)]
    pub(crate) search: Depth,
    /// Show the first game as it is played
    #[arg(long, conflicts_with = "json")]
    pub(crate) watch: bool,
    /// Print only the summary of the games, and no line for each
    #[arg(long)]
    pub(crate) summary: bool,
    #[command(flatten)]
    pub(crate) shown_by: FrontendFlag,
    #[command(flatten)]
    pub(crate) format: Json,
}

fn most_moves(text: &str) -> Result<NonZero<u64>, String> {
    let moves: NonZero<u64> = text.parse().map_err(|_| "give a number above 0")?;
    // The move that ends the game needs a place too.
    let length = usize::try_from(moves.get()).unwrap_or(usize::MAX).saturating_add(1);
    limits::MOVES.check(length).map(|()| moves).map_err(|limit| limit.to_string())
}
