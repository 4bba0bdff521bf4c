//! From a command line to a running server, or to an operator's command.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::arguments::{Arguments, Registration, Switch};
use crate::clock::Clock;
use crate::referee::{Policy, Referee};
use crate::storage::Storage;
use crate::visit::Admission;
use crate::{http, listener, logging, operator, shutdown, ssh};

/// How long a stop waits for the requests that are being answered.
const GRACE: Duration = Duration::from_secs(10);

/// A server that has started.
pub(crate) struct Running {
    pub(crate) address: SocketAddr,
    pub(crate) ssh_address: Option<SocketAddr>,
    metrics_address: Option<SocketAddr>,
    referee: Arc<Referee>,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    logging::start(arguments.serving.log_format, arguments.serving.log_level);
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tilereel-server: {error:#}");
            ExitCode::from(if error.is::<operator::Unsound>() { 1 } else { 2 })
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let (runtime, clock) = (Runtime::new()?, Clock::default());
    let done = runtime.block_on(async {
        match arguments.command {
            Some(command) => {
                operator::run(command, &arguments.location, &clock, &mut io::stdout()).await
            }
            None => serve(arguments, clock).await,
        }
    });
    // A review that nobody waits for any more is not waited for.
    runtime.shutdown_background();
    done
}

/// Serves until a signal comes.
async fn serve(arguments: Arguments, clock: Clock) -> Result<()> {
    listener::allow_many_connections();
    let running = start(arguments, clock).await?;
    let signal = shutdown::signal()?;
    let mut lines = format!("listening on http://{}\n", running.address);
    if let Some(address) = running.ssh_address {
        lines += &format!("listening on ssh://{address}\n");
    }
    if let Some(address) = running.metrics_address {
        lines += &format!("metrics on http://{address}/metrics\n");
    }
    // At once, since whoever waits for the first line may close the pipe after it.
    io::stdout().write_all(lines.as_bytes())?;

    signal.await;
    tracing::info!("stopping");
    // Whatever was answered is durable, so nothing is lost by not waiting.
    let again = shutdown::signal()?;
    tokio::select! {
        () = running.referee.stop() => tracing::info!("stopped"),
        () = tokio::time::sleep(GRACE) => tracing::warn!("stopped with requests unanswered"),
        () = again => tracing::warn!("stopped at a second signal"),
    }
    Ok(())
}

/// Starts serving, until the referee stops or the runtime ends.
pub(crate) async fn start(arguments: Arguments, clock: Clock) -> Result<Running> {
    let Arguments { location, serving, .. } = arguments;
    let listener = listener::bind(&serving.listen).await?;
    let ssh_listener = bind_if_given(serving.ssh.as_deref()).await?;
    let metrics_listener = bind_if_given(serving.metrics.as_deref()).await?;
    let address = listener.local_addr()?;
    let policy = Policy {
        is_url_given: serving.url.is_some(),
        url: serving.url.clone().unwrap_or_else(|| format!("http://{address}")),
        needs_invite: serving.registration == Registration::Invite,
        admits_guests: serving.guests == Switch::On,
        limits_rates: serving.rate_limits == Switch::On,
    };
    let database = location.database()?;
    let storage = Storage::open(&database).await?;
    let version = env!("CARGO_PKG_VERSION");
    tracing::info!(version, %address, url = policy.url, %database, "serving");
    let referee = Referee::start(storage, policy, clock).await?;
    let admission = Admission::new(serving.visitors);
    let mut ssh_address = None;
    if let Some(listener) = ssh_listener {
        ssh_address = Some(listener.local_addr()?);
        ssh::serve(listener, referee.clone(), admission.clone()).await?;
    }
    http::serve(listener, referee.clone(), admission, &serving, ssh_address)?;
    let mut metrics_address = None;
    if let Some(listener) = metrics_listener {
        metrics_address = Some(listener.local_addr()?);
        http::serve_metrics(listener, referee.clone());
    }
    Ok(Running { address, ssh_address, metrics_address, referee })
}

/// An empty address, as an empty environment variable gives, is none.
async fn bind_if_given(address: Option<&str>) -> Result<Option<TcpListener>> {
    match address.filter(|address| !address.is_empty()) {
        Some(address) => Ok(Some(listener::bind(address).await?)),
        None => Ok(None),
    }
}
