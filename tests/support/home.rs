//! The real binary, in a home of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_tilereel");

pub(crate) struct Home(TempDir);

pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The working directory of its commands.
    pub(crate) fn folder(&self) -> &Path {
        self.0.path()
    }

    /// What `TILEREEL_HOME` names.
    pub(crate) fn data(&self) -> PathBuf {
        self.folder().join("home")
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.folder().join(name)).unwrap()
    }

    /// `line` is the arguments, parted by spaces.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(line.split_whitespace()).env("TILEREEL_HOME", self.data());
        command.current_dir(self.folder()).stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    pub(crate) fn pipe(&self, line: &str, input: &str) -> Ran {
        Ran::of(&mut self.command(line), input)
    }

    /// The objects that a command prints with `--json`. It must succeed.
    pub(crate) fn json(&self, line: &str) -> Vec<Value> {
        self.run(&format!("{line} --json")).ok().objects()
    }

    pub(crate) fn one(&self, line: &str) -> Value {
        let [object] = self.json(line).try_into().unwrap();
        object
    }
}

impl Ran {
    pub(crate) fn of(command: &mut Command, input: &str) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn fails(self, status: i32, message: &str) -> Self {
        assert!(self.err.contains(message), "no {message:?} in: {}", self.err);
        assert_eq!(self.status, Some(status), "{}", self.err);
        self
    }

    pub(crate) fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The number after the last `label` in `text`.
pub(crate) fn figure(text: &str, label: &str) -> Option<u64> {
    let (_, after) = text.rsplit_once(label)?;
    let after = after.trim_start_matches([' ', ':']);
    after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
