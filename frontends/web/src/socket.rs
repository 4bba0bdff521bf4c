//! One page's WebSocket: messages go out, and input comes in.

use std::time::Duration;

use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use tilereel_plugin::Input;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

use crate::wire::{self, Message};

const LONGEST_INPUT: usize = 4096;
/// A page that does not answer a ping or take a message in this time is gone. Pings come as often,
/// which also keeps a proxy from closing the socket.
const PATIENCE: Duration = Duration::from_secs(20);
const CLOSING: Duration = Duration::from_secs(2);

/// The page has hung up, broken the protocol or stopped answering.
pub struct Gone;

/// The connection to one page.
pub struct Socket {
    inner: WebSocket,
    pings: Interval,
    owes_answer: bool,
}

impl Socket {
    /// Answers a page's request for a socket, and hands that socket to `run` in a task of its own.
    pub fn accept<Running: Future<Output = ()> + Send + 'static>(
        request: WebSocketUpgrade,
        run: impl FnOnce(Self) -> Running + Send + 'static,
    ) -> Response {
        request
            .read_buffer_size(LONGEST_INPUT)
            .max_frame_size(LONGEST_INPUT)
            .max_message_size(LONGEST_INPUT)
            .on_upgrade(|inner| run(Self::new(inner, PATIENCE)))
    }

    fn new(inner: WebSocket, between_pings: Duration) -> Self {
        let mut pings = interval_at(Instant::now() + between_pings, between_pings);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { inner, pings, owes_answer: false }
    }

    /// Waits for the page's next message, which may hold no input. It may be cancelled at any time.
    pub async fn receive(&mut self) -> Result<Option<Input>, Gone> {
        loop {
            tokio::select! {
                // An answer that was waiting is not late.
                biased;
                received = self.inner.recv() => {
                    self.owes_answer = false;
                    return match received {
                        Some(Ok(ws::Message::Text(text))) => Ok(wire::input(&text)),
                        Some(Ok(_)) => Ok(None),
                        Some(Err(_)) | None => Err(Gone),
                    };
                }
                _ = self.pings.tick() => {
                    if self.owes_answer {
                        return Err(Gone);
                    }
                    self.write(ws::Message::Ping(Default::default())).await?;
                    self.owes_answer = true;
                }
            }
        }
    }

    /// Sends a message, unless the page has stopped reading.
    pub async fn send(&mut self, message: &Message) -> Result<(), Gone> {
        let text = serde_json::to_string(message).expect("a view has only text, numbers and lists");
        self.write(ws::Message::text(text)).await
    }

    /// Hangs up.
    pub async fn close(mut self) {
        let _ = timeout(CLOSING, async {
            if self.write(ws::Message::Close(None)).await.is_ok() {
                // Input that is left unread would reset the connection, and lose the last message.
                while let Some(Ok(_)) = self.inner.recv().await {}
            }
        })
        .await;
    }

    async fn write(&mut self, message: ws::Message) -> Result<(), Gone> {
        timeout(PATIENCE, self.inner.send(message)).await.map_err(|_| Gone)?.map_err(|_| Gone)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use axum::routing::get;
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_page_that_answers_no_ping_is_gone() {
        let listen = async |request: WebSocketUpgrade| {
            request.on_upgrade(async |inner| {
                let mut socket = Socket::new(inner, Duration::from_millis(10));
                while socket.receive().await.is_ok() {}
            })
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut page = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let router = axum::Router::new().route("/", get(listen));
        tokio::spawn(axum::serve(listener, router).into_future());

        let heard = tokio::task::spawn_blocking(move || {
            let request = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\n\
                Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
            page.write_all(request.as_bytes()).unwrap();
            page.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
            let mut heard = Vec::new();
            page.take(1000).read_to_end(&mut heard).unwrap();
            heard
        });
        // One empty ping follows the head of the answer, and then the connection ends.
        assert!(heard.await.unwrap().ends_with(b"\r\n\r\n\x89\0"));
    }
}
