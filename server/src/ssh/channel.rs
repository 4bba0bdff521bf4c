//! A client's channel, with a limit on every wait for it to read.

use russh::ChannelMsg;
use russh::server::Msg;

use crate::clock::Clock;

/// A client that takes nothing for this long has stopped reading. Until then one frame waits for it.
const PATIENCE_MS: u64 = 20_000;
const STANDARD_ERROR: u32 = 1;

/// The client has hung up, broken the protocol or run out of time, and is told nothing more.
pub(super) struct Gone;

impl From<russh::Error> for Gone {
    fn from(_: russh::Error) -> Self {
        Self
    }
}

pub(super) struct Channel {
    inner: russh::Channel<Msg>,
    clock: Clock,
    /// With a terminal, the client's own is in raw mode.
    pub(super) has_terminal: bool,
}

impl Channel {
    pub(super) fn new(inner: russh::Channel<Msg>, clock: Clock) -> Self {
        Self { inner, clock, has_terminal: false }
    }

    /// It may be cancelled at any time.
    pub(super) async fn receive(&mut self) -> Result<ChannelMsg, Gone> {
        self.inner.wait().await.filter(|message| !matches!(message, ChannelMsg::Close)).ok_or(Gone)
    }

    pub(super) async fn send(&self, bytes: impl Into<Vec<u8>>) -> Result<(), Gone> {
        self.patiently(self.inner.data_bytes(bytes.into())).await
    }

    /// Prints the `lines`, and has the client exit with `status`.
    pub(super) async fn close(self, lines: &[String], status: u32) -> Result<(), Gone> {
        let line_end = if self.has_terminal { "\r\n" } else { "\n" };
        let text: String = lines.iter().flat_map(|line| [line, line_end]).collect();
        self.patiently(async {
            if self.has_terminal {
                self.inner.data_bytes(text).await?;
            } else {
                self.inner.extended_data_bytes(STANDARD_ERROR, text).await?;
            }
            self.inner.exit_status(status).await?;
            self.inner.eof().await?;
            self.inner.close().await
        })
        .await
    }

    pub(super) async fn refuse(self, why: &str) -> Result<(), Gone> {
        self.close(&[why.into()], 1).await
    }

    async fn patiently(
        &self,
        sending: impl Future<Output = Result<(), russh::Error>>,
    ) -> Result<(), Gone> {
        tokio::select! {
            biased;
            sent = sending => Ok(sent?),
            () = self.clock.reach(self.clock.now() + PATIENCE_MS) => Err(Gone),
        }
    }
}
