//! OpenSSH's own client on a pseudo-terminal, with none of this machine's settings, keys or agent.

use std::io::{Read, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{self, Pty};
use tempfile::TempDir;

use crate::site::Site;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
pub(super) const ENTER: &str = "\r";
/// As the kitty protocol sends it, which needs no wait for more.
pub(super) const ESCAPE: &str = "\x1b[27u";

/// A player's machine, with its keys and the hosts that it knows.
pub(super) struct Machine {
    folder: TempDir,
}

impl Machine {
    pub(super) fn without_key() -> Self {
        let machine = Self { folder: TempDir::new().unwrap() };
        // Every server has one name, so a host key that differs from the first is refused.
        let config = format!(
            "HostKeyAlias referee\nStrictHostKeyChecking accept-new\nGlobalKnownHostsFile none\n\
             UserKnownHostsFile \"{}\"\nIdentityFile \"{}\"\nIdentitiesOnly yes\nIdentityAgent none\n\
             User player\nLogLevel ERROR\nSendEnv LANG COLORTERM NO_COLOR\n",
            machine.path("known_hosts").display(),
            machine.path("key").display(),
        );
        std::fs::write(machine.path("config"), config).unwrap();
        machine
    }

    pub(super) fn with_key(kind: &str) -> Self {
        let machine = Self::without_key();
        machine.keygen(&["-q", "-t", kind, "-N", "", "-C", "", "-f", "key"]);
        machine
    }

    pub(super) fn keygen(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("ssh-keygen");
        let output = command.args(arguments).current_dir(self.folder.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn arguments(&self, server: SocketAddr, more: &[&str]) -> Vec<String> {
        let (config, port) = (self.path("config").display().to_string(), server.port().to_string());
        let fixed = ["-F", &config, "-p", &port, "127.0.0.1"];
        fixed.iter().chain(more).map(|word| word.to_string()).collect()
    }

    /// Runs the client without a terminal, until it ends.
    pub(super) fn run(&self, server: SocketAddr, more: &[&str]) -> Output {
        let mut command = Command::new("ssh");
        command.args(self.arguments(server, more)).env_clear().envs(search_path());
        command.stdin(Stdio::null()).output().expect("OpenSSH's client is installed")
    }

    pub(super) fn connect(&self, site: &Site) -> Session {
        self.connect_with(site.server.ssh_address(), &[], &[], (80, 24))
    }

    pub(super) fn connect_with(
        &self,
        server: SocketAddr,
        more: &[&str],
        variables: &[(&str, &str)],
        (columns, rows): (u16, u16),
    ) -> Session {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(Size::new(rows, columns)).unwrap();
        let command = blocking::Command::new("ssh").args(self.arguments(server, more));
        let command = command.env_clear().envs(search_path()).env("TERM", "xterm-256color");
        let child = command
            .envs(variables.iter().copied())
            .spawn(pts)
            .expect("OpenSSH's client is installed");
        let parser = vt100::Parser::new(rows.clamp(24, 100), columns.clamp(80, 300), 0);
        let (pty, shown) =
            (Arc::new(pty), Arc::new(Mutex::new(Shown { parser, bytes: Vec::new() })));
        let (source, target) = (pty.clone(), shown.clone());
        Session {
            child,
            pty,
            shown,
            reader: Some(thread::spawn(move || emulate(&source, &target))),
        }
    }
}

fn search_path() -> Option<(&'static str, std::ffi::OsString)> {
    Some(("PATH", std::env::var_os("PATH")?))
}

struct Shown {
    parser: vt100::Parser,
    bytes: Vec<u8>,
}

/// Shows what comes, and answers the query for the device attributes as a terminal does.
fn emulate(mut pty: &Pty, shown: &Mutex<Shown>) {
    let mut buffer = [0; 4096];
    while let Ok(count @ 1..) = pty.read(&mut buffer) {
        let mut shown = shown.lock().unwrap();
        shown.parser.process(&buffer[..count]);
        for &byte in &buffer[..count] {
            shown.bytes.push(byte);
            if shown.bytes.ends_with(b"\x1b[c") {
                // The client may have gone.
                let _ = pty.write_all(b"\x1b[?62c");
            }
        }
    }
}

/// A running client. Dropping it cuts the line.
pub(super) struct Session {
    child: Child,
    pty: Arc<Pty>,
    shown: Arc<Mutex<Shown>>,
    reader: Option<JoinHandle<()>>,
}

impl Session {
    pub(super) fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(super) fn answer(&self, text: &str) -> &Self {
        self.press(text).press(ENTER)
    }

    pub(super) fn resize(&self, columns: u16, rows: u16) -> &Self {
        self.shown.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub(super) fn screen(&self) -> vt100::Screen {
        self.shown.lock().unwrap().parser.screen().clone()
    }

    pub(super) fn text(&self) -> String {
        self.screen().contents()
    }

    /// Everything that the terminal has been sent.
    pub(super) fn received(&self) -> String {
        String::from_utf8_lossy(&self.shown.lock().unwrap().bytes).into()
    }

    #[track_caller]
    pub(super) fn sees(&self, words: &str) -> &Self {
        assert!(eventually(|| self.text().contains(words)), "no {words:?} in\n{}", self.text());
        self
    }

    /// Answers the first question that a new key is asked.
    #[track_caller]
    pub(super) fn picks_name(&self, name: &str) -> &Self {
        self.sees("Pick a name").press(ENTER).sees("Your name?").answer(name)
    }

    #[track_caller]
    pub(super) fn gives_token(&self, token: &str) -> &Self {
        self.sees("Token?").press(&format!("\x1b[200~{token}\n\x1b[201~")).press(ENTER)
    }

    /// Waits for the client to exit, and gives its status.
    #[track_caller]
    pub(super) fn status(&mut self) -> Option<i32> {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "{}", self.text());
        if let Some(reader) = self.reader.take() {
            reader.join().unwrap();
        }
        self.child.wait().unwrap().code()
    }

    /// Checks that the client exits with `status`, on a terminal that is as it was but for `words`.
    #[track_caller]
    pub(super) fn ends(&mut self, status: i32, words: &str) {
        assert_eq!(self.status(), Some(status), "{}", self.text());
        let (screen, received) = (self.sees(words).screen(), self.received());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        for (on, off) in
            [("\x1b[>31u", "\x1b[<u"), ("\x1b[?1004h", "\x1b[?1004l"), ("\x1b[?7l", "\x1b[?7h")]
        {
            assert!(received.rfind(on) < received.rfind(off), "{off:?} is missing");
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Gives whether `is_so` has come true in time.
pub(super) fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_so() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(20));
    }
    true
}
