//! The web frontend's server, and exported pages, as far as they need no browser.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tilereel_engine::json;

use crate::support::games::{Chance, cornered, header};
use crate::support::home::Home;

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Served {
    child: Child,
    output: BufReader<ChildStdout>,
    /// With the port.
    host: String,
    secret: String,
}

impl Served {
    fn new(home: &Home, browser: &str) -> Self {
        let mut command = home.command("play --daily --frontend web");
        let mut child = command.env("BROWSER", browser).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut served = Self { child, output, host: String::new(), secret: String::new() };
        let line = served.line();
        let (host, secret) = line.strip_prefix("Play at http://").unwrap().split_once('/').unwrap();
        (served.host, served.secret) = (host.into(), secret.into());
        assert_eq!(served.line(), "Ctrl-C here stops it.");
        served
    }

    fn line(&mut self) -> String {
        (&mut self.output).lines().next().unwrap().unwrap()
    }

    /// The status line and the headers of the answer.
    fn get(&self, path: &str, host: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n").unwrap();
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn status(&self, path: &str, host: &str, headers: &str) -> u16 {
        self.get(path, host, headers).split(' ').nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn only_the_players_own_page_is_served() {
    let home = Home::new();
    let mut served = Served::new(&home, "no-such-browser");
    assert!(served.line().starts_with("Open that address yourself"));
    let (host, page) = (&served.host, &format!("/{}", served.secret));
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    assert_eq!(served.secret.len(), 32);
    assert_ne!(served.secret, Served::new(&home, "no-such-browser").secret);

    let answer = served.get(page, host, "");
    assert!(answer.starts_with("HTTP/1.1 200") && answer.contains("policy: default-src 'none'"));
    assert!(!answer.contains("unsafe"), "{answer}");
    assert_eq!(served.status(page, &format!("localhost:{port}"), ""), 200);
    for path in ["/", "/socket", &page[..32], &format!("{page}0"), "/assets/Cargo.toml"] {
        assert_eq!(served.status(path, host, ""), 404, "{path}");
    }
    for other in [&format!("other.test:{port}"), "127.0.0.1", "127.0.0.1:1"] {
        assert_eq!(served.status(page, other, ""), 403, "{other}");
    }

    let socket = &format!("{page}/socket");
    let from = |origin: &str| format!("{UPGRADE}Origin: {origin}\r\n");
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{host}0")] {
        assert_eq!(served.status(socket, host, &from(origin)), 403, "{origin}");
    }
    assert_eq!(served.status(socket, host, UPGRADE), 403);
    let renamed = format!("other.test:{port}");
    assert_eq!(served.status(socket, &renamed, &from(&format!("http://{renamed}"))), 403);
    let own = from(&format!("http://{host}"));
    assert_eq!(served.status(&format!("/{}/socket", "0".repeat(32)), host, &own), 404);
    assert_eq!(served.status(socket, host, &own), 101);
}

#[cfg(unix)]
#[test]
fn the_first_browser_that_starts_gets_the_address() {
    let home = Home::new();
    let pipe = home.folder().join("opened");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    home.write("browser.sh", "echo \"$@\" >opened");
    let served = Served::new(&home, "no-such-browser:sh browser.sh --app=%s last:false");
    let expected = format!("--app=http://{}/{} last\n", served.host, served.secret);
    assert_eq!(std::fs::read_to_string(pipe).unwrap(), expected);
}

#[cfg(unix)]
#[test]
fn a_signal_before_any_page_spends_no_daily_attempt() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let home = Home::new();
        let mut served = Served::new(&home, "true");
        kill_process(Pid::from_child(&served.child), signal).unwrap();
        assert_eq!(served.child.wait().unwrap().code(), Some(2));
        assert_eq!(home.run("export --all").ok().out, "");
    }
}

fn exported(home: &Home, log: &Value, flags: &str) -> String {
    home.write("game.json", log.to_string());
    home.run(&format!("export game.json --format html -o - {flags}")).ok().out
}

fn sliding_game(game: &str, size: &str, moves: usize) -> Value {
    let log = cornered(header(game, size, "page"), moves, &mut Chance(1));
    serde_json::from_str(&json::encode(&log)).unwrap()
}

#[test]
fn a_page_holds_the_log_whatever_its_texts_are() {
    let home = Home::new();
    let mut log = sliding_game("2048", "4x4", 30);
    log["player"] = json!("</script><script id=tilereel-log>{}<!--");
    let page = exported(&home, &log, "--from 10 --to 20");
    assert_eq!(page.matches("<script").count(), 3);

    let original = home.run("export game.json").ok().out;
    let saved_again = format!("\u{feff}<!-- saved -->\r\n{}", page.replace('\n', "\r\n"));
    for copy in [&page, &saved_again] {
        home.write("game.html", copy);
        assert_eq!(home.run("export game.html").ok().out, original);
    }
    home.run("import game.html").ok();
    assert_eq!(home.one("list")["score"], home.one("verify game.json")["score"]);
}

#[test]
fn a_page_that_is_edited_cut_or_foreign_is_refused() {
    let home = Home::new();
    let mut log = sliding_game("2048", "4x4", 30);
    let score = home.pipe("verify - --json", &log.to_string()).ok().objects()[0]["score"].clone();
    log["claim"] = json!({"score": score});
    let page = exported(&home, &log, "");
    home.pipe("verify -", &page).ok();

    let edited = page.replace(&format!("\"score\":{score}"), "\"score\":99999");
    assert_eq!(home.pipe("verify -", &edited).status, Some(1));
    assert_eq!(home.pipe("verify -", &page[..page.find("\"moves\"").unwrap()]).status, Some(1));
    home.pipe("verify -", "<!DOCTYPE html><p>tilereel-log").fails(2, "the page holds no log");
    home.run("export --all -o all.html").fails(2, "a page shows one game");
}

#[test]
fn a_thousand_moves_take_at_most_300_kb() {
    let home = Home::new();
    // A slow sprint has the most frames: the pieces fall, and the clock shows tenths.
    home.run("bot blocks --mode sprint --seed page").ok();
    let mut sprint = home.run("export --all").ok().objects().remove(0);
    sprint["ms"].as_array_mut().unwrap().fill(json!(900));
    sprint.as_object_mut().unwrap().remove("claim");

    for log in [sliding_game("2048", "10x10", 1000), sliding_game("1024", "10x10", 1000), sprint] {
        let moves = log["moves"].as_str().unwrap().len();
        let [fixed, whole] = ["--to 0", ""].map(|flags| exported(&home, &log, flags).len());
        let size = fixed + (whole - fixed) * 1000 / moves;
        assert!(moves >= 300 && size <= 300_000, "{}: {moves} moves, {size} bytes", log["game"]);
    }
}

#[test]
fn the_lines_of_a_pointer_highlight_and_seek() {
    let home = Home::new();
    let lines = "highlight 6\nhighlight 0\nhighlight 99999999999\nopen\n";
    home.pipe("--frontend line", lines).ok().prints("1. Theme: dark");

    // With an undo in the log, a place on the bar is not the number of a move.
    home.pipe("play --seed page --frontend line", "left\ndown\nundo\nright\nup\n").ok();
    let replay = home.pipe("replay last --frontend line", "seek 2\nseek 3\nquit\n").ok().out;
    let moves: Vec<&str> = replay.split("\nmove ").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(moves, ["0", "2", "1"], "{replay}");
}
