//! The real binary.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

/// It sees no setting of the machine's, and keeps its data in `home` unless it is told otherwise.
pub(crate) fn command(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilereel-server"));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("TILEREEL_") {
            command.env_remove(name);
        }
    }
    command.env("TILEREEL_HOME", home).env("TILEREEL_SERVER_LISTEN", "127.0.0.1:0");
    command
}

/// A running server. Dropping it kills it.
pub(crate) struct Process {
    pub(crate) child: Child,
    printed: BufReader<ChildStdout>,
    pub(crate) url: String,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(child.stdout.take().unwrap());
        let mut process = Self { child, printed, url: String::new() };
        process.url = process.printed("listening on ");
        process
    }

    /// The rest of the next line that begins with `start`.
    pub(crate) fn printed(&mut self, start: &str) -> String {
        let mut lines = (&mut self.printed).lines().map(Result::unwrap);
        lines.find_map(|line| Some(line.strip_prefix(start)?.to_owned())).expect("it says so")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
