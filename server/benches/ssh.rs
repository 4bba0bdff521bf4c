//! What a player over SSH costs the server, with real connections and games against the real binary.
//!
//! Each player has a key, picks a name, and plays through the screens with animation on. The server's
//! memory and processor time are read from `/proc`, so this runs on Linux.

#[path = "../tests/support/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
#[path = "../tests/support/process.rs"]
mod process;
#[path = "../tests/support/ssh_client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod ssh_client;

use std::net::SocketAddr;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use client::Client;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use process::{Process, command};
use russh::ChannelMsg;
use ssh_client::SshClient;
use tokio::runtime::Builder;
use tokio::time::{Instant, timeout_at};

const KEYS_A_SECOND: u32 = 3;
/// How many players log in, or start their first game, at the same time.
const ARRIVING: usize = 16;
/// No screen is waited for longer.
const PATIENCE: Duration = Duration::from_secs(60);
/// As OpenSSH has it.
const WINDOW: u32 = 1 << 20;
/// Linux gives processor time in hundredths of a second.
const TICK_MS: f64 = 10.0;

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";

#[derive(Parser, Clone, Copy)]
struct Load {
    #[arg(long, default_value_t = 200)]
    players: u32,
    /// How long they play
    #[arg(long, default_value_t = 30)]
    seconds: u32,
    #[arg(long, default_value = "2048")]
    game: Game,
    #[arg(long, default_value_t = 80)]
    columns: u16,
    #[arg(long, default_value_t = 24)]
    rows: u16,
    /// `cargo bench` passes it
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Game {
    #[value(name = "2048")]
    Tiles,
    Blocks,
}

impl Game {
    /// The keys that start it from the title menu.
    fn start(self) -> String {
        format!("1{}\r", RIGHT.repeat(if self == Self::Blocks { 2 } else { 0 }))
    }

    /// The keys that its players press, round and round.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Tiles => &[LEFT, DOWN, RIGHT, UP],
            Self::Blocks => &[LEFT, LEFT, LEFT, " ", UP, " ", RIGHT, RIGHT, RIGHT, " "],
        }
    }
}

struct Player {
    client: SshClient,
    terminal: vt100::Parser,
    received: usize,
    /// From when each key was due, to the first bytes after it.
    waits: Vec<Duration>,
}

impl Player {
    async fn join(server: SocketAddr, number: u32, load: Load) -> Self {
        let client = SshClient::open(server, number, WINDOW).await;
        client.ask_for_game((load.columns, load.rows)).await;
        let terminal = vt100::Parser::new(load.rows, load.columns, 0);
        let mut player = Self { client, terminal, received: 0, waits: Vec::new() };
        player.wait_for("Pick a name").await;
        player.press(&format!("\r{}\r", name(number))).await;
        player.wait_for("Playing as").await;
        player
    }

    async fn press(&self, keys: &str) {
        self.client.channel.data_bytes(keys.to_owned()).await.unwrap();
    }

    /// Gives whether anything has come by the `deadline`.
    async fn read(&mut self, deadline: Instant) -> bool {
        loop {
            let Ok(message) = timeout_at(deadline, self.client.channel.wait()).await else {
                return false;
            };
            let message = message.unwrap_or_else(|| panic!("cut off at\n{}", self.text()));
            if let ChannelMsg::Data { data } = message {
                self.received += data.len();
                self.terminal.process(&data);
                return true;
            }
        }
    }

    fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    async fn wait_for(&mut self, words: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.text().contains(words) {
            assert!(self.read(deadline).await, "no {words:?} in\n{}", self.text());
        }
    }

    async fn start(&mut self, game: Game) {
        self.press(&game.start()).await;
        self.wait_for("Score").await;
    }

    async fn play(&mut self, first: Instant, load: Load) {
        let period = Duration::from_secs(1) / KEYS_A_SECOND;
        self.received = 0;
        let mut due = first;
        while self.read(due).await {}
        for key in load.game.keys().iter().cycle().take((load.seconds * KEYS_A_SECOND) as usize) {
            self.press(if self.text().contains("Refereed") { "r" } else { key }).await;
            // A slide that is impossible changes nothing.
            if self.read(due + period).await {
                self.waits.push(due.elapsed());
            }
            due += period;
            while self.read(due).await {}
        }
    }
}

fn name(number: u32) -> String {
    format!("Player{number}")
}

/// What a process has used.
struct Usage {
    at: Instant,
    processor_ms: f64,
    peak_kb: f64,
    resident_kb: f64,
    threads: f64,
}

impl Usage {
    fn of(server: &Process) -> Self {
        let read =
            |file| std::fs::read_to_string(format!("/proc/{}/{file}", server.child.id())).unwrap();
        let (status, stat) = (read("status"), read("stat"));
        let field = |name| {
            let rest = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
            rest.split_whitespace().next().unwrap().parse().unwrap()
        };
        let user_and_system = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        let ticks: f64 = user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum();
        Self {
            at: Instant::now(),
            processor_ms: ticks * TICK_MS,
            peak_kb: field("VmHWM:"),
            resident_kb: field("VmRSS:"),
            threads: field("Threads:"),
        }
    }

    fn millicores_since(&self, before: &Self) -> f64 {
        (self.processor_ms - before.processor_ms) / (self.at - before.at).as_secs_f64()
    }
}

fn main() {
    let load = Load::parse();
    // The database is under `target`, because a temporary folder may be in memory.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let flags =
        ["--ssh", "127.0.0.1:0", "--rate-limits", "off", "--visitors", &load.players.to_string()];
    let mut server = Process::start(command(home.path()).args(flags));
    let address = server.printed("listening on ssh://").parse().unwrap();
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let players = runtime.block_on(measure(&server, address, load));

    let api = Client::new(&server.url);
    let moves_of = |number| {
        let moves = api
            .get(&format!("players/{}/games", name(number)))
            .expect(200)
            .column("games", "moves");
        moves.as_array().unwrap().iter().map(|moves| moves.as_u64().unwrap()).sum::<u64>()
    };
    let moves: Vec<u64> = (0..load.players).map(moves_of).collect();
    assert!(!moves.contains(&0), "a player has stored no move");
    let player_seconds = f64::from(load.players * load.seconds);
    println!(
        "stored: {:.2} moves a second each",
        moves.iter().sum::<u64>() as f64 / player_seconds
    );
    let received: usize = players.iter().map(|player| player.received).sum();
    println!("sent: {:.1} KB a second each", received as f64 / 1000.0 / player_seconds);
    let mut waits: Vec<Duration> = players.iter().flat_map(|player| player.waits.clone()).collect();
    waits.sort_unstable();
    let at = |percent: usize| waits[(waits.len() - 1) * percent / 100];
    println!("from a key to the next frame: median {:.1?}, p99 {:.1?}", at(50), at(99));
    runtime.block_on(async { drop(players) });
}

async fn measure(server: &Process, address: SocketAddr, load: Load) -> Vec<Player> {
    let Load { players: count, columns, rows, seconds, .. } = load;
    let each = |total: f64| total / f64::from(count);
    println!("{count} players at {columns}x{rows}, {KEYS_A_SECOND} keys a second for {seconds} s");
    let empty = Usage::of(server);
    let arrivals = stream::iter(0..count).map(|number| Player::join(address, number, load));
    let mut players: Vec<Player> = arrivals.buffered(ARRIVING).collect().await;
    let arrived = Usage::of(server);
    println!(
        "logging in: {:.1} ms of processor time each",
        each(arrived.processor_ms - empty.processor_ms)
    );

    tokio::time::sleep(Duration::from_secs(5)).await;
    let rested = Usage::of(server);
    println!("at the menu: {:.2} millicores each", each(rested.millicores_since(&arrived)));

    stream::iter(&mut players).for_each_concurrent(ARRIVING, |it| it.start(load.game)).await;
    let started = Usage::of(server);
    let start = |number| started.at + Duration::from_secs(1) / KEYS_A_SECOND * number / count;
    join_all((0..).zip(&mut players).map(|(number, player)| player.play(start(number), load)))
        .await;
    let played = Usage::of(server);
    println!("playing: {:.2} millicores each", each(played.millicores_since(&started)));
    println!(
        "memory: {:.0} KiB each at the peak, beyond the {:.0} KiB of the empty server; {} threads",
        each(played.peak_kb - empty.resident_kb),
        empty.resident_kb,
        played.threads,
    );
    players
}
