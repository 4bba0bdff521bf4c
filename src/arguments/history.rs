//! The flags of the commands that list, check and move stored games.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tilereel_engine::Kind;

use super::{Json, Whose, name, speed};
use crate::game_flags::game_parser;

#[derive(Args)]
pub(crate) struct List {
    #[command(flatten)]
    pub(crate) whose: Whose,
    /// Only games that can be continued
    #[arg(long)]
    pub(crate) unfinished: bool,
    /// Only the newest N
    #[arg(long, value_name = "N")]
    pub(crate) top: Option<usize>,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Verify {
    /// Stored games, files, folders or addresses of games; - is standard input
    #[arg(value_name = "ID|FILE", required_unless_present = "all")]
    pub(crate) sources: Vec<PathBuf>,
    /// Every stored game, and that the leaderboards and statistics follow from them
    #[arg(long, conflicts_with_all = ["sources", "score"])]
    pub(crate) all: bool,
    /// A claimed score to check
    #[arg(long, value_name = "N")]
    pub(crate) score: Option<u64>,
    /// Exit with 1 unless each game has a good receipt from a referee that you trust
    #[arg(long)]
    pub(crate) refereed: bool,
    /// Trust the key with this ID too, for this command alone
    #[arg(long, value_name = "KID", allow_hyphen_values = true)]
    pub(crate) trust: Vec<String>,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Compact, and protected against damage by a hash chain
    Reel,
    /// One object a line, for people and other programs
    Json,
    /// A table with one row a game, for a spreadsheet
    Csv,
    /// An animation of one game
    Gif,
    /// A page that replays one game in a browser, and holds its log
    Html,
}

impl Format {
    /// The endings that name each format.
    pub(crate) const ENDINGS: &[(&str, Self)] = &[
        ("reel", Self::Reel),
        ("json", Self::Json),
        ("jsonl", Self::Json),
        ("ndjson", Self::Json),
        ("csv", Self::Csv),
        ("gif", Self::Gif),
        ("html", Self::Html),
        ("htm", Self::Html),
    ];

    pub(crate) fn of_ending(ending: &str) -> Option<Self> {
        let named = Self::ENDINGS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
        named.map(|&(_, format)| format)
    }
}

#[derive(Args)]
pub(crate) struct Export {
    /// Stored games, or files to convert; or the name of a game, as in `list`
    #[arg(value_name = "ID|FILE")]
    pub(crate) sources: Vec<PathBuf>,
    /// Every stored game that passes the filters
    #[arg(long)]
    pub(crate) all: bool,
    /// Only this game
    #[arg(long, value_parser = game_parser(), ignore_case = true)]
    pub(crate) game: Option<Kind>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
    /// Only games that can be continued
    #[arg(long)]
    pub(crate) unfinished: bool,
    /// Only the newest N
    #[arg(long, value_name = "N")]
    pub(crate) top: Option<usize>,
    /// The format [default: by the file's ending; reel if it has none; json without -o]
    #[arg(long, ignore_case = true)]
    pub(crate) format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub(crate) json: bool,
    /// The file, or - for standard output [default: standard output for JSON and CSV, else named after the game]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(short, long)]
    pub(crate) force: bool,
    /// Start a GIF or a page after this many moves
    #[arg(long, value_name = "MOVE")]
    pub(crate) from: Option<usize>,
    /// End a GIF or a page after this many moves
    #[arg(long, value_name = "MOVE")]
    pub(crate) to: Option<usize>,
    /// Make a GIF this many times as fast as the game was played
    #[arg(long, value_name = "X", value_parser = speed)]
    pub(crate) speed: Option<f64>,
}

impl Export {
    /// Whether a flag chooses among the stored games, if only all of them.
    pub(crate) fn has_filter(&self) -> bool {
        let has_value = self.game.is_some() || self.player.is_some() || self.top.is_some();
        self.all || self.unfinished || has_value
    }
}

#[derive(Args)]
pub(crate) struct Import {
    /// Files, folders or addresses of games; - is standard input. Ours, 2048verse, 2048 Open Fun Game or 2048.cpp
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
    /// Also store the moves that are whole of a cut or damaged log
    #[arg(long)]
    pub(crate) salvage: bool,
    /// These games are your own, so they count in your statistics
    #[arg(long)]
    pub(crate) mine: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Rename {
    /// The game. One that a referee has signed cannot be renamed
    pub(crate) id: String,
    /// The player's name
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub(crate) to: String,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Delete {
    /// The games
    #[arg(value_name = "ID", required = true)]
    pub(crate) ids: Vec<String>,
    /// Do not ask first
    #[arg(short, long)]
    pub(crate) yes: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}
