//! A server inside a test's own process, with a clock that the test turns.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches};
use tokio::runtime::{Builder, Runtime};

use crate::arguments::Arguments;
pub use crate::clock::Clock;
use crate::command::{self, Running};
pub use crate::listener::allow_many_connections;
use crate::operator;

/// A server on a free port of 127.0.0.1. Dropping it cuts its connections, as a kill would.
pub struct TestServer {
    address: SocketAddr,
    ssh_address: Option<SocketAddr>,
    flags: Vec<OsString>,
    clock: Clock,
    runtime: Runtime,
}

impl TestServer {
    /// Starts one with its data in `folder`, and with more `flags` of the command.
    pub fn start(folder: &Path, flags: &[&str]) -> Result<Self> {
        Self::with_clock(folder, flags, Clock::default())
    }

    /// The same on another clock.
    pub fn with_clock(folder: &Path, flags: &[&str], clock: Clock) -> Result<Self> {
        let fixed = ["tilereel-server", "--listen", "127.0.0.1:0"].iter();
        let mut flags: Vec<OsString> = fixed.chain(flags).map(OsString::from).collect();
        flags.extend(["--data".into(), folder.into()]);
        let runtime = Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let Running { address, ssh_address, .. } =
            runtime.block_on(command::start(parse(&flags, &[])?, clock.clone()))?;
        Ok(Self { address, ssh_address, flags, clock, runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The same as `http://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Where it listens for SSH. It must have been started with `--ssh`.
    pub fn ssh_address(&self) -> SocketAddr {
        self.ssh_address.expect("it has the flag --ssh")
    }

    /// Its clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Runs an operator's command, such as `["invite"]`, on its database. Gives what it prints.
    pub fn operate(&self, words: &[&str]) -> Result<String> {
        let Arguments { command, location, .. } = parse(&self.flags, words)?;
        let command = command.context("no command was given")?;
        let mut printed = Vec::new();
        let done = operator::run(command, &location, &self.clock, &mut printed);
        let done = self.runtime.block_on(done);
        let printed = String::from_utf8(printed)?;
        done.with_context(|| printed.clone()).map(|()| printed)
    }
}

/// Leaves the environment out, which may name a real server's database.
fn parse(flags: &[OsString], words: &[&str]) -> Result<Arguments> {
    let parser = Arguments::command().mut_args(|flag| flag.env(None));
    let line = flags.iter().cloned().chain(words.iter().map(OsString::from));
    Ok(Arguments::from_arg_matches(&parser.try_get_matches_from(line)?)?)
}
