//! A program on a pseudo-terminal, and the screen that its output makes.

use std::io::{Read, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{self, Pty};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal, kill_process};

use super::home::{Home, figure};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// What sets and what resets each mode that vt100 does not know: kitty's keys, focus, the wheel
/// and wrapping.
const UNTRACKED_MODES: [(&str, &str); 4] = [
    ("\x1b[>31u", "\x1b[<u"),
    ("\x1b[?1004h", "\x1b[?1004l"),
    ("\x1b[?1007s", "\x1b[?1007r"),
    ("\x1b[?7l", "\x1b[?7h"),
];

pub(crate) struct Terminal {
    pty: Option<Pty>,
    child: Child,
    parser: vt100::Parser,
    usual_modes: String,
    /// Every byte that the program has written.
    pub(crate) written: Vec<u8>,
}

impl Terminal {
    /// tilereel at 80x24, once it shows `text`.
    #[track_caller]
    pub(crate) fn showing(home: &Home, line: &str, text: &str) -> Self {
        let mut terminal = Self::start(&home.command(line), (80, 24));
        terminal.shows(text);
        terminal
    }

    pub(crate) fn start(command: &Command, (columns, rows): (u16, u16)) -> Self {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(Size::new(rows, columns)).unwrap();
        let usual_modes = modes(&pty);
        let mut spawning = blocking::Command::new(command.get_program()).args(command.get_args());
        spawning =
            spawning.env("TERM", "xterm-256color").env("LANG", "C.UTF-8").env_remove("LC_ALL");
        spawning = spawning
            .env_remove("NO_COLOR")
            .env_remove("COLORTERM")
            .env_remove("STY")
            .env_remove("TMUX");
        spawning =
            spawning.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let child = spawning.current_dir(command.get_current_dir().unwrap()).spawn(pts).unwrap();
        let parser =
            if rows == 0 { vt100::Parser::default() } else { vt100::Parser::new(rows, columns, 0) };
        Self { pty: Some(pty), child, parser, usual_modes, written: Vec::new() }
    }

    pub(crate) fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub(crate) fn types(&mut self, keys: &str) -> &mut Self {
        self.pty.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in what is written within `wait`, and gives whether anything was.
    pub(crate) fn read(&mut self, wait: Duration) -> bool {
        let mut bytes = [0; 1 << 14];
        let count = self.pty.as_ref().map_or(0, |mut pty| {
            let ready =
                poll(&mut [PollFd::new(pty, PollFlags::IN)], Some(&wait.try_into().unwrap()));
            if ready == Ok(1) { pty.read(&mut bytes).unwrap_or(0) } else { 0 }
        });
        self.parser.process(&bytes[..count]);
        self.written.extend(&bytes[..count]);
        count > 0
    }

    /// Waits until nothing has been written for `quiet`.
    pub(crate) fn settle(&mut self, quiet: Duration) -> &mut Self {
        while self.read(quiet) {}
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub(crate) fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub(crate) fn until(
        &mut self,
        what: &str,
        mut holds: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what} on:\n{}", self.text());
            if !self.read(Duration::from_millis(5)) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self
    }

    #[track_caller]
    pub(crate) fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    #[track_caller]
    pub(crate) fn shows_figure(&mut self, label: &str, value: u64) -> &mut Self {
        self.until(&format!("{label} {value}"), |terminal| {
            figure(&terminal.text(), label) == Some(value)
        })
    }

    pub(crate) fn resize(&mut self, (columns, rows): (u16, u16)) -> &mut Self {
        self.parser.screen_mut().set_size(rows, columns);
        self.pty.as_ref().unwrap().resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    pub(crate) fn hang_up(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    /// Waits for the end, and gives the exit status.
    #[track_caller]
    pub(crate) fn ends(&mut self) -> Option<i32> {
        self.until("the end", |terminal| terminal.child.try_wait().unwrap().is_some());
        self.settle(Duration::ZERO).child.wait().unwrap().code()
    }

    pub(crate) fn is_given_back(&self) -> bool {
        let screen = self.screen();
        modes(self.pty.as_ref().unwrap()) == self.usual_modes
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.mouse_protocol_encoding() == vt100::MouseProtocolEncoding::Default
            && UNTRACKED_MODES.iter().all(|(set, reset)| self.count(set) <= self.count(reset))
    }

    /// How often the program has written `text`.
    pub(crate) fn count(&self, text: &str) -> usize {
        self.written.windows(text.len()).filter(|part| *part == text.as_bytes()).count()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn modes(pty: &Pty) -> String {
    let modes = rustix::termios::tcgetattr(pty).unwrap();
    format!("{:?}", (modes.input_modes, modes.output_modes, modes.local_modes))
}
