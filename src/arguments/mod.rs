//! The command line. Scripts rely on every name here.

mod online;

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tilereel_engine::{Kind, limits};

use crate::game_flags::{GameFlags, game_parser};
pub(crate) use online::{Account, Join, OnlineFlags, Trust};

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
    Play {
        #[command(flatten)]
        game: GameFlags,
        #[command(flatten)]
        online: OnlineFlags,
        #[command(flatten)]
        flags: PlayFlags,
    },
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
    /// Write games as .reel, JSON or an animated GIF
    Export(Export),
    /// Verify games from files, and store them
    Import(Import),
    /// Play on from any move of any game, as a new game
    Fork(Fork),
    /// Show where a game was won or lost
    Review(Review),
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

#[derive(Args, Default)]
pub(crate) struct FrontendFlag {
    /// tui, raw, line, a plugin's name or a library's path [default: tui on a capable terminal, else raw]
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

#[derive(Args, Clone, Copy)]
pub(crate) struct Json {
    /// Print JSON, one object a line
    #[arg(long)]
    pub(crate) json: bool,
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

#[derive(Args)]
pub(crate) struct Whose {
    /// Only this game [default: all]
    #[arg(value_parser = game_parser(), ignore_case = true)]
    pub(crate) game: Option<Kind>,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
}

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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Compact, and protected against damage by a hash chain
    Reel,
    /// One object a line, for people and other programs
    Json,
    /// An animation of one game
    Gif,
}

#[derive(Args)]
pub(crate) struct Export {
    /// Stored games, or files to convert
    #[arg(value_name = "ID|FILE", required_unless_present = "all")]
    pub(crate) sources: Vec<PathBuf>,
    /// Every stored game
    #[arg(long, conflicts_with = "sources")]
    pub(crate) all: bool,
    /// The format [default: by the file's ending; reel if it has none; json without -o]
    #[arg(long, ignore_case = true)]
    pub(crate) format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub(crate) json: bool,
    /// The file, or - for standard output [default: standard output for JSON, else named after the game]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(short, long)]
    pub(crate) force: bool,
    /// Start a GIF after this many moves
    #[arg(long, value_name = "MOVE")]
    pub(crate) from: Option<usize>,
    /// End a GIF after this many moves
    #[arg(long, value_name = "MOVE")]
    pub(crate) to: Option<usize>,
    /// Make a GIF this many times as fast as the game was played
    #[arg(long, value_name = "X", value_parser = speed)]
    pub(crate) speed: Option<f64>,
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
pub(crate) struct LookAhead {
    /// A stored game, a file that holds one, or the address of a game with a referee
    #[arg(value_name = "ID|FILE")]
    pub(crate) source: PathBuf,
    /// Do not ask before this counts as a hint in an unfinished stored game
    #[arg(short, long)]
    pub(crate) yes: bool,
}

#[derive(Args)]
pub(crate) struct Fork {
    #[command(flatten)]
    pub(crate) original: LookAhead,
    /// How many moves of the log to keep, in which an undo counts as one too
    #[arg(long, value_name = "MOVE")]
    pub(crate) at: usize,
    #[command(flatten)]
    pub(crate) flags: PlayFlags,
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
    #[command(flatten)]
    pub(crate) shown_by: FrontendFlag,
    #[command(flatten)]
    pub(crate) format: Json,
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

fn depth(text: &str) -> Result<u8, String> {
    let depths = tilereel_coach::DEPTHS;
    let depth = text.parse().ok().filter(|depth| depths.contains(depth));
    depth.ok_or_else(|| format!("give a number from {} to {}", depths.start(), depths.end()))
}

fn most_moves(text: &str) -> Result<NonZero<u64>, String> {
    let moves: NonZero<u64> = text.parse().map_err(|_| "give a number above 0")?;
    // The move that ends the game needs a place too.
    let length = usize::try_from(moves.get()).unwrap_or(usize::MAX).saturating_add(1);
    limits::MOVES.check(length).map(|()| moves).map_err(|limit| limit.to_string())
}
