//! Play over SSH, which `docs/ssh.md` describes.
//!
//! Each connection is one task. In it, `login` answers the protocol's questions, `request` finds out
//! what the client wants, and `play` carries a [`Visit`](crate::visit::Visit) to its `terminal`.
//! Nothing here starts a program, opens a file or makes a connection.

mod channel;
mod login;
mod play;
mod request;
mod terminal;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::{Config, start_stream};
use russh::{MethodKind, SshId};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::listener;
use crate::referee::Referee;
use crate::visit::{Admission, Visitor};
use channel::{Channel, Gone};
use login::{Arrival, Login};
use request::Request;

/// From connecting to asking for the game. A newcomer first reads a question about the host key.
const LOGIN_MS: u64 = 60_000;
/// How long a client gets to hang up by itself, which it then does without complaint.
const HANGING_UP: Duration = Duration::from_secs(2);
/// Routers and load balancers forget a silent connection.
const KEEPALIVE: Duration = Duration::from_secs(30);
/// The most input that waits to be read, in bytes.
const INPUT_WINDOW: u32 = 8192;

struct Server {
    config: Arc<Config>,
    referee: Arc<Referee>,
    /// The places that are shared with the site's visitors.
    visits: Admission,
    connections: Admission,
}

/// Answers on `listener` until the server stops.
pub(crate) async fn serve(
    listener: TcpListener,
    referee: Arc<Referee>,
    visits: Admission,
) -> anyhow::Result<()> {
    let host_key = PrivateKey::from(Ed25519Keypair::from_seed(&referee.ssh_host_key().await?));
    tracing::info!(fingerprint = %host_key.fingerprint(HashAlg::Sha256), "the SSH host key is ready");
    let connections = visits.for_connections();
    let server = Server { config: config(host_key).into(), referee, visits, connections };
    tokio::spawn(Arc::new(server).accept(listener));
    Ok(())
}

fn config(host_key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-tilereel".into());
    config.keys = vec![host_key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // There is nothing to guess, and every client is refused once as it asks for the methods.
    config.auth_rejection_time = Duration::ZERO;
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    // The game's, and one to refuse.
    config.max_channels = 2;
    (config.window_size, config.maximum_packet_size) = (INPUT_WINDOW, INPUT_WINDOW);
    config.keepalive_interval = Some(KEEPALIVE);
    // russh would hang up without restoring the terminal, so the timeouts are all ours.
    (config.keepalive_max, config.inactivity_timeout) = (0, None);
    config
}

impl Server {
    async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            let (stream, from) = tokio::select! {
                accepted = listener::accept(&listener) => accepted,
                () = self.referee.shutdown.begun() => return,
            };
            let Ok(place) = self.connections.admit(&self.referee, from) else { continue };
            let (server, hold) = (self.clone(), self.referee.shutdown.hold());
            tokio::spawn(async move {
                let _held = (place, hold, server.referee.metrics.connection("ssh"));
                // A connection that breaks is the client's concern.
                let _ = server.answer(stream, from).await;
            });
        }
    }

    async fn answer(&self, stream: TcpStream, from: IpAddr) -> Result<(), Gone> {
        let deadline = self.referee.clock.now() + LOGIN_MS;
        let (login, arrival) = Login::new();
        let start = async { Ok(start_stream(self.config.clone(), stream, login).await?) };
        let (_, protocol) = self.before(deadline, start).await?;
        let mut protocol = std::pin::pin!(protocol);
        tokio::select! {
            ended = &mut protocol => return Ok(ended?),
            attended = self.attend(arrival, from, deadline) => attended?,
        }
        Ok(timeout(HANGING_UP, protocol).await.map_err(|_| Gone)??)
    }

    /// Gives the client the game, or says why not.
    async fn attend(
        &self,
        arrival: oneshot::Receiver<Arrival>,
        from: IpAddr,
        deadline: u64,
    ) -> Result<(), Gone> {
        let asking = async {
            let Arrival { channel, key } = arrival.await.map_err(|_| Gone)?;
            let mut channel = Channel::new(channel, self.referee.clock.clone());
            Ok((Request::read(&mut channel).await?, channel, key))
        };
        let (request, channel, key) = self.before(deadline, asking).await?;
        let window = match request {
            Request::Game(window) => window,
            Request::NoTerminal => {
                return channel
                    .refuse("tilereel needs a terminal. Connect from one, or with ssh -tt.")
                    .await;
            }
            Request::Command => {
                return channel
                    .refuse("tilereel is a game, and runs no commands. Connect without one.")
                    .await;
            }
        };
        let visitor = Visitor::with_key(self.referee.clone(), from, key);
        play::play(channel, window, visitor, &self.visits, &self.referee).await
    }

    /// Gives up on a step of logging in at the `deadline`, or when the server stops.
    async fn before<T>(
        &self,
        deadline: u64,
        step: impl Future<Output = Result<T, Gone>>,
    ) -> Result<T, Gone> {
        tokio::select! {
            done = step => done,
            () = self.referee.clock.reach(deadline) => Err(Gone),
            () = self.referee.shutdown.begun() => Err(Gone),
        }
    }
}
