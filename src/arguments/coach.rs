//! The flags of the commands that ask the coach.

use std::path::PathBuf;

use clap::Args;

use super::Json;

#[derive(Args)]
pub(crate) struct LookAhead {
    /// A stored game, a file that holds one, or the address of a game with a referee
    #[arg(value_name = "ID|FILE")]
    pub(crate) source: PathBuf,
    /// Do not ask before this counts as a hint in an unfinished stored game
    #[arg(short, long)]
    pub(crate) yes: bool,
}

#[derive(Args)]
pub(crate) struct Depth {
    /// The most moves that the engine looks ahead, from 1 to 12 and by default 9; more is stronger and slower
    #[arg(long, value_name = "N", value_parser = depth)]
    pub(crate) depth: Option<u8>,
}

#[derive(Args)]
pub(crate) struct Review {
    #[command(flatten)]
    pub(crate) game: LookAhead,
    #[command(flatten)]
    pub(crate) search: Depth,
    /// Open the review in this frontend, with each mistake on the board, instead of printing it
    #[arg(long, value_name = "NAME|PATH", conflicts_with_all = ["json", "depth"])]
    pub(crate) frontend: Option<String>,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Analyse {
    /// A board, with / between rows and . for an empty cell; a file that holds one; or a game
    #[arg(value_name = "POSITION|ID|FILE", required = true)]
    pub(crate) position: Vec<String>,
    /// The tile to reach [default: the next one that is worth aiming at]
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub(crate) goal: Option<u64>,
    /// Also give the points to expect with perfect play, on a board of up to nine cells
    #[arg(long)]
    pub(crate) points: bool,
    /// In a game: the position in which this move was made, as a review numbers it
    #[arg(long = "move", value_name = "N")]
    pub(crate) before: Option<u64>,
    /// In a game: the position after this many moves of the log [default: the last]
    #[arg(long, value_name = "MOVE", conflicts_with = "before")]
    pub(crate) at: Option<usize>,
    /// For a board: which game it is of [default: 2048]
    #[arg(long, value_parser = ["2048", "1024"])]
    pub(crate) game: Option<String>,
    /// For a board of 2048: how many new tiles in 100 are a 4 [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    pub(crate) fours: Option<u8>,
    /// For a board of 1024 [default: hard]
    #[arg(long, value_parser = ["hard", "easy"], ignore_case = true)]
    pub(crate) mode: Option<String>,
    /// Do not ask before this counts as a hint in an unfinished stored game
    #[arg(short, long)]
    pub(crate) yes: bool,
    /// Open it in this frontend, to try moves and edit tiles, instead of printing it
    #[arg(long, value_name = "NAME|PATH", conflicts_with = "json")]
    pub(crate) frontend: Option<String>,
    #[command(flatten)]
    pub(crate) format: Json,
}

fn tile(text: &str) -> Result<u64, &'static str> {
    tilereel_app::typed_board::tile(text.trim()).ok_or("give a tile, such as 512 or 2048")
}

fn depth(text: &str) -> Result<u8, String> {
    let depths = tilereel_coach::DEPTHS;
    let depth = text.parse().ok().filter(|depth| depths.contains(depth));
    depth.ok_or_else(|| format!("give a number from {} to {}", depths.start(), depths.end()))
}
