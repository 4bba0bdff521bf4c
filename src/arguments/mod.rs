//! The command line. Scripts rely on every name here.

mod coach;
mod history;
mod online;
mod play;
mod scores;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use tilereel_engine::{Kind, limits};

use crate::game_flags::game_parser;
pub(crate) use coach::{Analyse, Depth, LookAhead, Review};
pub(crate) use history::{Delete, Export, Format, Import, List, Rename, Verify};
pub(crate) use online::{Account, Join, OnlineFlags, Trust};
pub(crate) use play::{Bot, Fork, FrontendFlag, Play, PlayFlags, Replay};
pub(crate) use scores::{Leaderboard, Stats};

const ABOUT_IDS: &str = "\
An ID may be cut to a unique prefix, and `last` is the most recently played game.
TILEREEL_HOME names one folder for data and settings, in place of the platform's usual ones.

Exit status: 0 for success, 1 when a game was judged invalid, 2 for anything else that went wrong.";

/// Terminal puzzle games (2048, eight-way 1024, falling blocks) that never lose a move.
///
/// Every game is a log of a seed and moves, which can be continued, watched, verified and shared.
/// Without a command, the menu opens.
#[derive(Parser)]
#[command(name = "tilereel", version, after_help = ABOUT_IDS, max_term_width = 100)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) flags: PlayFlags,
}

// Only the chosen command's flags are built, which spares the first frame.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Start a new game
    #[command(
        after_help = "Examples:\n  tilereel play --size 5\n  tilereel play blocks --mode sprint"
    )]
    Play(Play),
    /// Go on with an unfinished game
    Continue {
        /// The game [default: the latest unfinished one]
        id: Option<String>,
        /// Look only among your games with the referee, which may have begun on another machine
        #[arg(long)]
        online: bool,
        #[command(flatten)]
        flags: PlayFlags,
    },
    /// Watch a game, or follow one that is being played
    Replay(Replay),
    /// Replay games and judge them
    #[command(after_help = "Verdicts:\n  \
        verified  every move is possible, every tile follows from the seed, every claim matches\n  \
        legal     the same, but the file gives tiles or a position, so their fairness is not proven\n  \
        invalid   anything else; the exit status is 1")]
    Verify(Verify),
    /// List the games, newest first
    List(List),
    /// Show the best games of one game, size and mode
    Leaderboard(Leaderboard),
    /// Show totals and charts, without bots' games
    Stats(Stats),
    /// Work out every leaderboard and statistic again from the saved games
    Rebuild(Json),
    /// Write games as .reel, JSON, a table in CSV, an animated GIF or a web page
    #[command(after_help = "Examples:\n  tilereel export last -o game.reel\n  \
        tilereel export -o all.csv\n  tilereel export blocks --player Ada --top 10 -o ada.reel")]
    Export(Export),
    /// Verify games from files, and store them
    Import(Import),
    /// Put another player's name on a game
    Rename(Rename),
    /// Take games out of every list, leaderboard and statistic
    Delete(Delete),
    /// Erase deleted games from the disk, and free the room that old copies take
    Compact(Json),
    /// Play on from any move of any game, as a new game
    Fork(Fork),
    /// Show where a game was won or lost
    Review(Review),
    /// Show the chance of a tile after each move of a position
    #[command(
        alias = "analyze",
        after_help = "Examples:\n  \
        tilereel analyse \"256 128 64 / 2 4 32 / . . 2\" --goal 512\n  \
        tilereel analyse last --move 120 --frontend tui"
    )]
    Analyse(Analyse),
    /// Let the engine play and store games
    Bot(Bot),
    /// Make an account with a referee, for online games and contests
    #[command(after_help = "Examples:\n  tilereel join https://example.org --name Ada\n  \
        tilereel join https://example.org --token -     on a second machine")]
    Join(Join),
    /// List the referee's contests
    Contests(Json),
    /// List the games that are being played with the referee, to watch with `replay`
    Live(Json),
    /// Believe the receipts of a referee without joining it, or list the trusted keys
    Trust(Trust),
    /// Show your account with the referee, take your data, or leave
    Account(Account),
    /// List the frontends, and where each comes from
    Frontends(Json),
    /// Check the store, and repair what can be repaired
    Doctor(Json),
    /// Print a shell's completions
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Write the man pages
    #[command(hide = true)]
    Manual {
        /// The folder for them
        folder: PathBuf,
    },
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Json {
    /// Print JSON, one object a line
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Whose {
    /// Only this game [default: all]
    #[arg(value_parser = game_parser(), ignore_case = true)]
    pub(crate) game: Option<Kind>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
}

fn name(text: &str) -> Result<String, String> {
    let name = text.trim();
    limits::NAME.check(name.chars().count()).map_err(|limit| limit.to_string())?;
    if name.is_empty() { Err("a name cannot be empty".into()) } else { Ok(name.into()) }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim_end_matches(['x', 'X']).parse().ok();
    speed
        .filter(|speed: &f64| speed.is_finite() && *speed > 0.0)
        .ok_or("give a number above 0, such as 0.5 or 4")
}
