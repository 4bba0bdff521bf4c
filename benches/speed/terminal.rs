//! On a pseudo-terminal of 80x24, beside Debian's `2048` package if it is installed.
//!
//! `TILEREEL_OTHER` may name the binary of another build, which is then measured as well.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use tilereel_engine::{Log, Start, reel, verify};

use super::median;
use super::support::games::{Chance, cornered, header};
use super::support::home::{BINARY, Home, Ran, figure};
use super::support::terminal::Terminal;

const RIVAL: &str = "/usr/games/2048";
const ARROWS: [&str; 4] = ["\x1b[D", "\x1b[B", "\x1b[C", "\x1b[A"];
/// Longer than any pause within an animation.
const QUIET: Duration = Duration::from_millis(250);

fn ms(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

/// One binary, in a home that only it has written.
struct Build<'a> {
    binary: &'a Path,
    home: Home,
}

impl<'a> Build<'a> {
    fn new(binary: &'a Path, animation: bool) -> Self {
        let home = Home::new();
        home.write("home/settings.toml", format!("animation = {animation}"));
        Self { binary, home }
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(self.binary);
        command.args(line.split(' ')).current_dir(self.home.folder());
        command.env("TILEREEL_HOME", self.home.data()).env("COLORTERM", "truecolor");
        command
    }

    fn showing(&self, line: &str, text: &str) -> Terminal {
        let mut terminal = Terminal::start(&self.command(line), (80, 24));
        terminal.shows(text);
        terminal
    }
}

/// From starting the program until the screen shows `text`.
pub(super) fn first_frame_ms(command: impl Fn() -> Command, text: &str) -> f64 {
    let run = |_| {
        let mut command = command();
        command.current_dir("/");
        let start = Instant::now();
        let mut terminal = Terminal::start(&command, (80, 24));
        terminal.shows(text);
        let taken = ms(start);
        terminal.types("\x03").ends();
        taken
    };
    median((0..21).map(run).collect())
}

/// The nanoseconds of CPU that all its threads have had, and how often they were woken.
fn activity(terminal: &Terminal) -> (u64, u64) {
    let threads =
        std::fs::read_dir(format!("/proc/{}/task", terminal.pid().as_raw_nonzero())).unwrap();
    threads.fold((0, 0), |(ns, wakes), thread| {
        let text = std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
        let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        (ns + numbers[0], wakes + numbers[2])
    })
}

fn watch(terminal: &mut Terminal, seconds: f64) -> String {
    let (start, before) = (Instant::now(), activity(terminal));
    while start.elapsed().as_secs_f64() < seconds {
        terminal.read(QUIET);
    }
    let after = activity(terminal);
    let percent = after.0.saturating_sub(before.0) as f64 / ms(start) / 1e4;
    format!("{percent:.3}% of a core, {} wake-ups in {seconds} s", after.1.saturating_sub(before.1))
}

/// Sixty arrows: the median ms to the first byte and to the last, and the mean bytes of a move.
fn arrows(terminal: &mut Terminal) -> (f64, f64, usize) {
    terminal.settle(QUIET);
    let (mut first_byte, mut settled, mut bytes) = (Vec::new(), Vec::new(), 0);
    for arrow in ARROWS.iter().cycle().take(60) {
        let (before, start) = (terminal.written.len(), Instant::now());
        if terminal.types(arrow).read(QUIET) {
            first_byte.push(ms(start));
            let mut last = ms(start);
            while terminal.read(QUIET) {
                last = ms(start);
            }
            settled.push(last);
            bytes += terminal.written.len() - before;
        }
    }
    let bytes_a_move = bytes / settled.len();
    (median(first_byte), median(settled), bytes_a_move)
}

fn sliding(name: &str, command: impl Fn() -> Command, ready: &str) {
    let first_frame = first_frame_ms(&command, ready);
    let mut terminal = Terminal::start(command().current_dir("/"), (80, 24));
    let (first_byte, settled, bytes) = arrows(terminal.shows(ready));
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", terminal.pid().as_raw_nonzero()))
            .unwrap();
    let megabytes = figure(&status.replace('\t', " "), "VmHWM").unwrap() as f64 / 1e3;
    println!(
        "{name}: first frame {first_frame:.1} ms, first byte {first_byte:.2} ms, settled {settled:.0} ms, {bytes} bytes a move, {megabytes:.1} MB",
    );
    // The last move is synced to the disk within a second.
    println!("  idle: {}", watch(terminal.settle(Duration::from_millis(1500)), 5.0));
}

fn long_games(binary: &Path) {
    let game = |moves| cornered(header("2048", "10", "long"), moves, &mut Chance(1));
    let continuing = |log: &Log| {
        let build = Build::new(binary, false);
        build.home.write("long.reel", reel::encode(log));
        Ran::of(&mut build.command("import long.reel"), "").ok();
        build
    };
    // A late board has more tiles to draw, so it is also measured without its history.
    let (late, mut set_up) = (game(100_000), header("2048", "10", "long"));
    let board = serde_json::from_value(verify(&late).unwrap().position().1).unwrap();
    set_up.start = Some(Start::new(board, 0, 10));
    let [early, set_up, late] = [game(10), Log::new(set_up), late]
        .map(|log| arrows(&mut continuing(&log).showing("continue", "Moves")).0);
    println!(
        "first byte on 10x10: {early:.2} ms from move 10, {late:.2} ms from move 100,000, {:.2}x",
        late / early
    );
    println!("  from the same late board with no history: {set_up:.2} ms, {:.2}x", late / set_up);
    let build = continuing(&game(120_000));
    let first_frame = first_frame_ms(|| build.command("continue"), "Moves");
    println!("`continue` on 120,000 moves: first frame {first_frame:.1} ms");
}

fn blocks(binary: &Path) {
    let build = Build::new(binary, true);
    let mut terminal = build.showing("play blocks", "0:01");
    let (start, before) = (Instant::now(), activity(&terminal).0);
    let mut drops = Vec::new();
    for steering in ["aaaa", "a", "dd", "dddd"].iter().cycle().take(16) {
        for key in ["x", "z"].into_iter().chain(steering.split("").filter(|key| !key.is_empty())) {
            terminal.types(key).settle(Duration::from_millis(120));
        }
        let written = terminal.written.len();
        drops.push(terminal.types(" ").settle(QUIET).written.len() - written);
    }
    let percent = (activity(&terminal).0 - before) as f64 / ms(start) / 1e4;
    println!("blocks at level 1, 7 keys a second: {percent:.2}% of a core");
    println!("  the largest hard drop: {} bytes", drops.into_iter().max().unwrap());
    println!("  paused: {}", watch(terminal.types("p").settle(Duration::from_millis(1500)), 5.0));
    terminal.types("q").ends();
    let mut terminal = build.showing("continue", "Lines");
    terminal.types("p").settle(Duration::from_millis(1500));
    println!("  paused, once sled has been opened: {}", watch(&mut terminal, 5.0));
}

pub(super) fn run() {
    if Path::new(RIVAL).exists() {
        sliding("Debian's 2048", || Command::new(RIVAL), "pts");
    } else {
        println!("{RIVAL} is not installed, so there is no baseline");
    }
    let other = std::env::var_os("TILEREEL_OTHER").map(|path| std::path::absolute(path).unwrap());
    for binary in other.into_iter().chain([PathBuf::from(BINARY)]) {
        println!("\n{}", binary.display());
        for (animation, colours) in [(true, "truecolor"), (false, "truecolor"), (false, "256")] {
            let build = Build::new(&binary, animation);
            Ran::of(&mut build.command("play --player ada"), "asdxy").ok();
            let command = || {
                let mut command = build.command("play");
                command.env("COLORTERM", colours);
                command
            };
            sliding(&format!("animation {animation}, {colours}"), command, "Moves");
        }
        long_games(&binary);
        blocks(&binary);
    }
}
