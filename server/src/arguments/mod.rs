//! The command line.

mod game_options;

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use clap::{Args, Parser, Subcommand, ValueEnum};
use directories::ProjectDirs;
use tilereel_engine::{Id, Kind};
use tilereel_protocol::Period;

use crate::storage::Database;
use game_options::GameOptions;

/// The referee of tilereel. Without a command, it serves until it is stopped.
#[derive(Parser)]
#[command(name = "tilereel-server", version, args_override_self = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) location: Location,
    #[command(flatten)]
    pub(crate) serving: Serving,
}

#[derive(Args)]
pub(crate) struct Location {
    /// The folder of the SQLite database [default: `server` in tilereel's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "TILEREEL_SERVER_DATA")]
    data: Option<PathBuf>,
    /// A PostgreSQL database to use instead, as postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, global = true, value_name = "URL", env = "TILEREEL_SERVER_DATABASE")]
    #[arg(hide_env_values = true)]
    database: Option<String>,
}

#[derive(Args)]
pub(crate) struct Serving {
    /// The address to listen on; port 0 takes a free one
    #[arg(long, value_name = "ADDRESS", env = "TILEREEL_SERVER_LISTEN")]
    #[arg(default_value = "127.0.0.1:8048")]
    pub(crate) listen: String,
    /// An address at which to let people play over SSH [default: none]
    #[arg(long, value_name = "ADDRESS", env = "TILEREEL_SERVER_SSH")]
    pub(crate) ssh: Option<String>,
    /// The SSH address that the site shows, as ssh://HOST:PORT [default: the host of --url, with
    /// the port of --ssh]
    #[arg(long, value_name = "URL", env = "TILEREEL_SERVER_SSH_URL", value_parser = ssh_url)]
    pub(crate) ssh_url: Option<Uri>,
    /// The public address, which receipts name [default: the one that it listens on]
    #[arg(long, env = "TILEREEL_SERVER_URL", value_parser = public_url)]
    pub(crate) url: Option<String>,
    /// Who may make an account
    #[arg(long, env = "TILEREEL_SERVER_REGISTRATION", default_value = "open", ignore_case = true)]
    pub(crate) registration: Registration,
    /// Whether a visitor to the site or over SSH may play, unranked, without an account
    #[arg(long, env = "TILEREEL_SERVER_GUESTS", default_value = "on", ignore_case = true)]
    pub(crate) guests: Switch,
    /// How many visitors may play or follow a game at once, on the site and over SSH
    #[arg(long, value_name = "N", env = "TILEREEL_SERVER_VISITORS", default_value = "1000")]
    pub(crate) visitors: usize,
    /// Whether requests are limited by address and by player; off is for load tests
    #[arg(long, env = "TILEREEL_SERVER_RATE_LIMITS", default_value = "on", ignore_case = true)]
    pub(crate) rate_limits: Switch,
    /// A reverse proxy whose X-Forwarded-For is believed; separate several with commas
    #[arg(long, value_name = "IP", env = "TILEREEL_SERVER_TRUSTED_PROXY", value_delimiter = ',')]
    pub(crate) trusted_proxy: Vec<IpAddr>,
    /// How many POST requests it works on at once, beside a quarter as many others; more get 503
    #[arg(long, value_name = "N", env = "TILEREEL_SERVER_REQUESTS", default_value = "1024")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) requests: u32,
    /// How many HTTP connections it keeps open; more get 503
    #[arg(long, value_name = "N", env = "TILEREEL_SERVER_CONNECTIONS", default_value = "10000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) connections: u32,
    /// A private address at which to give Prometheus /metrics [default: none]
    #[arg(long, value_name = "ADDRESS", env = "TILEREEL_SERVER_METRICS")]
    pub(crate) metrics: Option<String>,
    /// The form of the log on standard error [default: text on a terminal, otherwise json]
    #[arg(long, value_name = "FORMAT", env = "TILEREEL_SERVER_LOG_FORMAT", ignore_case = true)]
    pub(crate) log_format: Option<LogFormat>,
    /// How much is logged; debug adds a line for each request
    #[arg(long, value_name = "LEVEL", env = "TILEREEL_SERVER_LOG_LEVEL", default_value = "info")]
    #[arg(ignore_case = true)]
    pub(crate) log_level: LogLevel,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogLevel {
    Warn,
    Info,
    Debug,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Registration {
    Open,
    Invite,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Hold contests
    #[command(subcommand)]
    Contest(ContestCommand),
    /// Print a code for one registration
    Invite,
    /// Print a new token for a player, in place of a lost one
    Token {
        player: String,
        /// Also remove the account's SSH keys, as after a theft
        #[arg(long)]
        remove_keys: bool,
    },
    /// Print the audit's warnings on the games that people have on leaderboards, or on one game
    Audit {
        #[arg(value_parser = game_id)]
        game: Option<Id>,
    },
    /// Take a game off the leaderboards and lists
    Hide {
        #[arg(value_parser = game_id)]
        game: Id,
        /// The reason, for the public record
        #[arg(long, value_name = "TEXT")]
        why: String,
    },
    /// Put a hidden game back
    Unhide {
        #[arg(value_parser = game_id)]
        game: Id,
        /// The reason, for the public record
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
    /// Stop a player from playing, and take them off the leaderboards
    Ban {
        player: String,
        /// The reason, for the public record
        #[arg(long, value_name = "TEXT")]
        why: String,
    },
    /// Let a banned player back
    Unban {
        player: String,
        /// The reason, for the public record
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
    /// Derive the leaderboards again from the logs
    Rebuild,
    /// Check every log, receipt and leaderboard; exit with 1 if one is wrong
    Verify,
    /// Write everything to a file, secrets included
    Backup { file: PathBuf },
    /// Read a backup into an empty database
    Restore {
        file: PathBuf,
        /// End its unfinished games, whose players may have seen what comes next since it was made
        #[arg(long)]
        end_games: bool,
    },
    /// Manage the keys that sign receipts
    #[command(subcommand)]
    Key(KeyCommand),
}

#[derive(Subcommand)]
pub(crate) enum ContestCommand {
    /// Announce a contest. A TIME is RFC 3339, a date (its start, in UTC), or a span from now such as 2h
    Create(NewContest),
}

#[derive(Subcommand)]
pub(crate) enum KeyCommand {
    /// Sign with a new key from now on; earlier keys stay published, and their receipts stay good
    Rotate,
}

#[derive(Args)]
pub(crate) struct NewContest {
    /// Letters, digits, - and _
    pub(crate) name: String,
    /// The game to play
    #[arg(long, value_parser = game_kind)]
    pub(crate) game: Kind,
    #[command(flatten)]
    pub(crate) options: GameOptions,
    /// From when games can start [default: now]
    #[arg(long, value_name = "TIME")]
    pub(crate) opens: Option<String>,
    /// When its games end
    #[arg(long, value_name = "TIME")]
    pub(crate) closes: String,
    /// How many games a player may start [default: any number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) attempts: Option<u32>,
    /// Repeat it every day or week, each round with its own attempts and leaderboard
    #[arg(long, value_name = "day|week", value_parser = period)]
    pub(crate) every: Option<Period>,
}

impl Location {
    pub(crate) fn database(&self) -> Result<Database> {
        if let Some(url) = self.database.as_ref().filter(|url| !url.is_empty()) {
            // No message quotes it, since it may hold a password.
            let known = url.starts_with("postgres://") || url.starts_with("postgresql://");
            ensure!(known, "--database takes a postgres:// address; for SQLite, use --data");
            return Ok(Database::Postgres(url.clone()));
        }
        let folder = self.data.clone().or_else(|| Some(tilereel_data()?.join("server")));
        folder.map(Database::Sqlite).context("there is no home folder; name a folder with --data")
    }
}

fn tilereel_data() -> Option<PathBuf> {
    match std::env::var_os("TILEREEL_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Some(home.into()),
        None => Some(ProjectDirs::from("", "", "tilereel")?.data_dir().into()),
    }
}

fn public_url(text: &str) -> Result<String> {
    let url: Uri = text.trim().parse()?;
    let is_web = matches!(url.scheme_str(), Some("http" | "https"));
    ensure!(is_web, "it must start with http:// or https://");
    // Every receipt names it for good, and the site adds paths to it.
    let is_plain = !text.contains(['?', '#']) && has_no_user(&url);
    ensure!(is_plain, "it must have no user name, password, ? or #");
    ensure!(text.len() <= 256, "it is longer than 256 bytes");
    Ok(text.trim().trim_end_matches('/').to_owned())
}

fn ssh_url(text: &str) -> Result<Uri> {
    let url: Uri = text.trim().parse()?;
    let is_plain = url.scheme_str() == Some("ssh") && has_no_user(&url) && url.path() == "/";
    ensure!(is_plain, "it must be ssh://HOST or ssh://HOST:PORT");
    Ok(url)
}

fn has_no_user(url: &Uri) -> bool {
    url.authority().is_some_and(|authority| !authority.as_str().contains('@'))
}

/// Takes a game's address too.
fn game_id(text: &str) -> Result<Id> {
    let last = text.trim().rsplit('/').next().unwrap_or_default();
    Id::parse(last).context("a game's ID is ten letters and digits")
}

fn game_kind(text: &str) -> Result<Kind> {
    let names: Vec<_> = Kind::all().into_iter().map(Kind::name).collect();
    Kind::named(text).with_context(|| format!("the games are {}", names.join(", ")))
}

fn period(text: &str) -> Result<Period> {
    serde_json::from_value(text.to_lowercase().into()).ok().context("it must be day or week")
}
