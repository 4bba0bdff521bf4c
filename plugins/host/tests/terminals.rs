//! Real libraries in a real process, the `echo` example, on pipes and pseudo-terminals.
#![cfg(unix)]

mod support;

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use support::{built, built_library, compile_example};

fn ours(name: &str) -> PathBuf {
    built_library("deps", &format!("tilereel_{name}"))
}

fn echo(library: &Path) -> Command {
    let mut command = Command::new(built("examples/echo"));
    // In a group of its own the process can be stopped, as under a shell.
    command.arg(library).process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// The inputs that the last frame lists.
fn piped(library: &Path, input: &str) -> Vec<String> {
    let mut child = echo(library).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && !output.stdout.contains(&0x1B));
    let text = String::from_utf8(output.stdout).unwrap();
    let frame = &text[text.rfind("Piped").unwrap()..];
    frame.lines().filter(|line| !line.is_empty()).map(|line| line.replace(", Press", "")).collect()
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > Duration::from_secs(20) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    true
}

fn ends_well(child: &mut Child) -> bool {
    assert!(eventually(|| child.try_wait().unwrap().is_some()), "it never exited");
    child.wait().unwrap().success()
}

/// The terminal is not the process's controlling one, so a hang-up sends no signal, as under nohup.
struct Session {
    child: Child,
    master: Option<File>,
    slave: File,
    written: Vec<u8>,
}

impl Session {
    /// The window reports 0x0 until it is resized.
    fn start(library: &Path, term: &str) -> Self {
        // Until it is marked, the master must not leak into a process that another test starts.
        #[cfg(target_os = "linux")]
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        #[cfg(not(target_os = "linux"))]
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
        let master = openpt(flags).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let name = ptsname(&master, []).unwrap();
        let slave = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
        let end = || slave.try_clone().unwrap();
        let child =
            echo(library).env("TERM", term).stdin(end()).stdout(end()).stderr(end()).spawn();
        Self { child: child.unwrap(), master: Some(master.into()), slave, written: Vec::new() }
    }

    fn raw() -> Self {
        let mut session = Self::start(&ours("raw"), "xterm");
        session.shows("Inputs");
        session
    }

    fn screen(&mut self) -> vt100::Screen {
        let _ = self.master.as_ref().unwrap().read_to_end(&mut self.written);
        let mut terminal = vt100::Parser::new(24, 200, 0);
        terminal.process(&self.written);
        terminal.screen().clone()
    }

    fn shows(&mut self, text: &str) {
        let shown = eventually(|| self.screen().contents().contains(text));
        assert!(shown, "no {text} in\n{}", self.screen().contents());
    }

    fn types(&mut self, keys: &str) {
        self.master.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn stop(&mut self) {
        self.types("\x1a");
        assert!(eventually(|| {
            self.screen();
            String::from_utf8_lossy(&self.written).contains("FocusLost")
        }));
        let (pid, options) = (Pid::from_child(&self.child), WaitOptions::UNTRACED);
        assert!(waitpid(Some(pid), options).unwrap().unwrap().1.stopped());
    }

    fn resize(&self, ws_col: u16, ws_row: u16) {
        tcsetwinsize(&self.slave, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        self.signal(Signal::WINCH);
    }

    fn is_given_back(&mut self) -> bool {
        let usual = LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        tcgetattr(&self.slave).unwrap().local_modes.contains(usual) && !self.screen().hide_cursor()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn piped_bytes_are_keys_in_raw_and_in_the_c_example() {
    let folder = tempfile::tempdir().unwrap();
    for library in [ours("raw"), compile_example(folder.path().join("tiny.so"), &[])] {
        let keys = ["Char('w')", "Enter", "Up", "Up", "Char('d')", "Escape"];
        let inputs = piped(&library, "\u{FEFF}w\r\n\x1bOA\x1b[A\x1bq\x1b\x1b[D\x1b]0;q\x07d\x1b");
        assert_eq!(inputs[1..7], keys.map(|key| format!("Key({key})")));
        assert_eq!(inputs[7..], ["Ended"]);
        assert_eq!(piped(&library, ""), ["Piped", "Ended"]);
    }
}

#[test]
fn piped_lines_are_lines() {
    let inputs = piped(&ours("line"), "\u{FEFF}Left \r\nup");
    assert_eq!(inputs, ["Piped", "Line(\"Left\")", "Line(\"up\")", "Ended"]);
}

#[test]
fn empty_input_a_closed_output_pipe_and_a_hang_up_each_end_it_well() {
    for library in ["raw", "line"].map(ours) {
        assert!(ends_well(&mut echo(&library).stdin(Stdio::null()).spawn().unwrap()));

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = echo(&library).stdout(writer).spawn().unwrap();
        let _ = child.stdin.as_ref().unwrap().write_all(&[b'\n'; 4000]);
        assert!(ends_well(&mut child));

        let mut session = Session::start(&library, "xterm");
        session.shows("Inputs");
        session.master = None;
        assert!(ends_well(&mut session.child));
    }
}

#[test]
fn raw_draws_only_what_changed_and_knows_a_lone_escape() {
    let mut session = Session::raw();
    session.types("\x1b");
    session.shows("Escape");
    session.types("é");
    session.shows("Char('é')");
    let written = String::from_utf8_lossy(&session.written);
    assert_eq!((written.matches("Inputs").count(), written.matches("Escape").count()), (1, 1));
    assert!(!written.contains("J"), "something erased the screen");
}

#[test]
fn a_dumb_terminal_gets_single_keys_and_no_escape_codes() {
    let mut session = Session::start(&ours("raw"), "dumb");
    session.shows("Inputs");
    session.types("w");
    session.shows("\nKey(Char('w')");
    assert!(!session.written.contains(&0x1B));
}

#[test]
fn a_small_window_gets_a_notice_and_then_a_clean_frame() {
    let mut session = Session::raw();
    session.types("abc");
    session.shows("'c'");
    session.resize(20, 3);
    session.shows("too small");
    session.resize(80, 24);
    session.shows("columns: 80, rows: 24, fits: true");
    session.shows("columns: 20, rows: 3, fits: false");
    assert!(!session.screen().contents().contains("small"));
}

#[test]
fn ctrl_c_and_signals_give_the_terminal_back() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM), Some(Signal::HUP)] {
        let mut session = Session::raw();
        assert!(!session.is_given_back());
        match signal {
            Some(signal) => session.signal(signal),
            None => session.types("\x03"),
        }
        session.shows("Closed");
        assert!(ends_well(&mut session.child) && session.is_given_back());
    }
}

#[test]
fn ctrl_z_pauses_then_gives_the_terminal_back_until_it_resumes() {
    let mut session = Session::raw();
    for key in ["a", "b"] {
        session.stop();
        assert!(session.is_given_back());
        session.signal(Signal::CONT);
        assert!(eventually(|| session.screen().hide_cursor()));
        session.types(key);
        session.shows(&format!("Char('{key}')"));
    }
}

#[test]
fn killed_while_stopped_it_ends_without_taking_the_terminal_again() {
    for name in ["raw", "tui"] {
        let mut session = Session::start(&ours(name), "xterm");
        session.shows("Inputs");
        session.stop();
        assert!(session.is_given_back(), "{name}");
        let stopped_at = session.written.len();
        session.signal(Signal::TERM);
        session.signal(Signal::CONT);
        assert!(ends_well(&mut session.child) && session.is_given_back(), "{name}");
        let since = String::from_utf8_lossy(&session.written[stopped_at..]);
        assert!(since.is_empty(), "{name}: {since:?}");
    }
}

#[test]
fn a_panic_drops_the_frontend_and_becomes_one_printable_line() {
    let output =
        echo(&built_library("examples", "panicky")).stderr(Stdio::piped()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"dropped\n"[..]));
    assert!(
        message.contains("panicky.rs:") && message.contains(": out of cheese?[2J."),
        "{message}"
    );
    assert_eq!(message.lines().count(), 1);
}

#[test]
fn the_host_gives_the_terminal_back_if_a_failed_frontend_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let edits = [
        ("if (terminal) tcsetattr(STDIN_FILENO, TCSANOW, &usual);", ""),
        ("\"\\n%s\", frame->text) < 0 || fflush(stdout)", "\"\\033[?25l\") > fflush(stdout)"),
    ];
    let mut session =
        Session::start(&compile_example(folder.path().join("rude.so"), &edits), "xterm");
    session.shows("\"tiny\" failed");
    assert!(!ends_well(&mut session.child) && session.is_given_back());
}
