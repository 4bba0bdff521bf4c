//! A PostgreSQL that nothing else uses, so that it can be stopped or timed.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// Dropping it stops it, and deletes its data.
pub(crate) struct Postgres {
    script: Child,
    printed: BufReader<ChildStdout>,
    pub(crate) url: String,
}

impl Postgres {
    pub(crate) fn start() -> Self {
        let mut script =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/with-postgres"));
        let mut script = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(script.stdout.take().unwrap());
        let mut postgres = Self { script, printed, url: String::new() };
        postgres.url = postgres.line();
        postgres
    }

    /// Runs `pg_ctl` with these `words`.
    pub(crate) fn control(&mut self, words: &str) {
        writeln!(self.script.stdin.as_ref().unwrap(), "{words}").unwrap();
        assert_eq!(self.line(), "done");
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.printed.read_line(&mut line).unwrap() > 0, "scripts/with-postgres failed");
        line.trim_end().into()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // This closes its input first.
        self.script.wait().unwrap();
    }
}
