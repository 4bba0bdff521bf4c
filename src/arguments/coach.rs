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

fn depth(text: &str) -> Result<u8, String> {
    let depths = tilereel_coach::DEPTHS;
    let depth = text.parse().ok().filter(|depth| depths.contains(depth));
    depth.ok_or_else(|| format!("give a number from {} to {}", depths.start(), depths.end()))
}
