//! From a command line to a running server, or to an operator's command.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::arguments::{Arguments, Registration, Switch};
use crate::clock::Clock;
use crate::referee::{Policy, Referee};
use crate::storage::Storage;
use crate::visit::Admission;
use crate::{http, operator};

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tilereel-server: {error:#}");
            ExitCode::from(if error.is::<operator::Unsound>() { 1 } else { 2 })
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let clock = Clock::default();
    Runtime::new()?.block_on(async {
        if let Some(command) = arguments.command {
            return operator::run(command, &arguments.location, &clock, &mut io::stdout()).await;
        }
        let address = start(arguments, clock).await?;
        writeln!(io::stdout(), "listening on http://{address}")?;
        // Whatever was answered is durable, so any signal may stop the process.
        std::future::pending().await
    })
}

/// Starts serving, for as long as the runtime lasts.
pub(crate) async fn start(arguments: Arguments, clock: Clock) -> Result<SocketAddr> {
    let Arguments { location, serving, .. } = arguments;
    let listener = TcpListener::bind(&serving.listen)
        .await
        .with_context(|| format!("cannot listen on {}", serving.listen))?;
    let address = listener.local_addr()?;
    let policy = Policy {
        is_url_given: serving.url.is_some(),
        url: serving.url.unwrap_or_else(|| format!("http://{address}")),
        needs_invite: serving.registration == Registration::Invite,
        admits_guests: serving.guests == Switch::On,
        limits_rates: serving.rate_limits == Switch::On,
    };
    let database = location.database()?;
    let storage = Storage::open(&database).await?;
    tracing::info!("serving as {} from {database}", policy.url);
    let referee = Referee::start(storage, policy, clock).await?;
    http::serve(listener, referee, Admission::new(serving.visitors), serving.trusted_proxy)?;
    Ok(address)
}
