//! The real binary as an operator runs it, with its metrics and its log.

use std::fs::{self, File};
use std::process::Command;
use std::thread;

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::client::Client;
use crate::process::{Process, command};
use crate::site::Database;

pub(crate) struct Instance {
    pub(crate) process: Process,
    /// It has no token.
    pub(crate) visitor: Client,
    /// At the address of the metrics.
    pub(crate) monitor: Client,
    log: NamedTempFile,
}

impl Instance {
    pub(crate) fn start(database: &Database, flags: &[&str]) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut binary = binary(database);
        binary.args(["--rate-limits", "off", "--metrics", "127.0.0.1:0"]).args(flags);
        let mut process = Process::start(binary.stderr(File::create(&log).unwrap()));
        let monitor = Client::new(process.printed("metrics on ").trim_end_matches("/metrics"));
        Self { visitor: Client::new(&process.url), process, monitor, log }
    }

    /// Two that start at the same moment.
    pub(crate) fn pair(database: &Database) -> [Self; 2] {
        thread::scope(|scope| {
            [(); 2]
                .map(|()| scope.spawn(|| Self::start(database, &[])))
                .map(|it| it.join().unwrap())
        })
    }

    pub(crate) fn url(&self) -> &str {
        &self.process.url
    }

    /// The value of one `series`, named without `tilereel_`. One that has not appeared yet is 0.
    pub(crate) fn metric(&self, series: &str) -> u64 {
        let (text, start) = (self.monitor.get("/metrics").text, format!("tilereel_{series} "));
        text.lines().find_map(|line| line.strip_prefix(&start)).map_or(0, |it| it.parse().unwrap())
    }

    pub(crate) fn log(&self) -> Vec<Value> {
        let text = fs::read_to_string(&self.log).unwrap();
        text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("{} logged:\n{}", self.url(), fs::read_to_string(&self.log).unwrap());
        }
    }
}

fn binary(database: &Database) -> Command {
    let mut binary = command(database.folder());
    binary.args(database.flags());
    binary
}

/// Runs an operator's command, which must succeed. Gives what it prints.
pub(crate) fn operate(database: &Database, words: &[&str]) -> String {
    let output = binary(database).args(words).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
