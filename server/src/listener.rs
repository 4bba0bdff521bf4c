//! Listening for a crowd.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};

/// With the usual 128, some of a crowd that arrives at once would wait a second or more.
const BACKLOG: u32 = 4096;

pub(crate) async fn bind(address: &str) -> Result<TcpListener> {
    let bound = async {
        let mut failure = io::ErrorKind::AddrNotAvailable.into();
        for address in lookup_host(address).await? {
            match listen(address) {
                Ok(listener) => return Ok(listener),
                Err(error) => failure = error,
            }
        }
        Err::<_, io::Error>(failure)
    };
    bound.await.with_context(|| format!("cannot listen on {address}"))
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart need not wait for the old connections. On Windows, others could take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// The next connection, and where it comes from. It may be cancelled at any time.
pub(crate) async fn accept(listener: &TcpListener) -> (TcpStream, IpAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                // It fails only on a connection that has broken, as its first read will show.
                let _ = stream.set_nodelay(true);
                return (stream, peer.ip());
            }
            // Mostly the limit of open files, which passes as connections close.
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Each connection is an open file, and a process usually starts with a limit of 1,024.
pub fn allow_many_connections() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
        // macOS names no maximum, but refuses more than this.
        let current = maximum.or(Some(10_240));
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current, maximum }) {
            tracing::warn!(%error, "cannot raise the limit of open files");
        }
    }
}
