//! Accepting connections, with the bounds that `axum::serve` does not set.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::CONNECTION;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_io_timeout::TimeoutStream;

use crate::error::Error;
use crate::listener;
use crate::metrics::Metrics;
use crate::shutdown::Shutdown;

/// So many more are taken only to be told that the server is busy, each for so long.
const MOST_REFUSALS: usize = 1000;
const REFUSAL: Duration = Duration::from_secs(5);
const LARGEST_HEAD: usize = 16 << 10;
/// A connection is closed if for this long no whole head arrives, or the client reads nothing.
const IDLE: Duration = Duration::from_secs(75);

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

/// What answers on one address.
pub(super) struct Acceptor {
    pub(super) router: Router,
    pub(super) most_connections: usize,
    pub(super) shutdown: Shutdown,
    pub(super) metrics: Metrics,
    /// What the metrics call its connections.
    pub(super) protocol: &'static str,
}

impl Acceptor {
    pub(super) fn spawn(self, listener: TcpListener) {
        tokio::spawn(async move {
            tokio::select! {
                () = self.accept(listener) => {}
                () = self.shutdown.begun() => {}
            }
        });
    }

    async fn accept(&self, listener: TcpListener) {
        let places = Arc::new(Semaphore::new(self.most_connections + MOST_REFUSALS));
        let welcome = Arc::new(Semaphore::new(self.most_connections));
        let busy = Router::new().fallback(async || ([(CONNECTION, "close")], Error::Busy));
        while let Ok(place) = places.clone().acquire_owned().await {
            let (stream, from) = listener::accept(&listener).await;
            let welcome = welcome.clone().try_acquire_owned();
            let router = if welcome.is_ok() { self.router.clone() } else { busy.clone() };
            let answering = answer(stream, Peer(from), router, self.shutdown.clone());
            let held = (place, self.shutdown.hold(), self.metrics.connection(self.protocol));
            tokio::spawn(async move {
                if welcome.is_ok() {
                    answering.await;
                } else {
                    let _ = timeout(REFUSAL, answering).await;
                }
                drop((welcome, held));
            });
        }
    }
}

async fn answer(stream: TcpStream, peer: Peer, router: Router, shutdown: Shutdown) {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(IDLE));
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE)
            .max_buf_size(LARGEST_HEAD)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
            .with_upgrades()
    );
    // A connection that breaks is the client's concern.
    tokio::select! {
        _ = connection.as_mut() => return,
        () = shutdown.begun() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}
