//! Stopping without cutting anybody off in the middle of a request.

use tokio::sync::watch;

/// Tells all parts of the server that it stops, and waits for those that ask it to.
#[derive(Clone, Default)]
pub(crate) struct Shutdown {
    has_begun: watch::Sender<bool>,
    /// Each of its receivers is a [`Hold`].
    holds: watch::Sender<()>,
}

/// The server waits, for a while, until all of these are dropped.
pub(crate) struct Hold {
    _receiver: watch::Receiver<()>,
}

impl Shutdown {
    pub(crate) fn begin(&self) {
        self.has_begun.send_replace(true);
    }

    pub(crate) fn has_begun(&self) -> bool {
        *self.has_begun.borrow()
    }

    /// Waits until the server begins to stop.
    pub(crate) async fn begun(&self) {
        // It cannot fail, since `self` is a sender.
        let _ = self.has_begun.subscribe().wait_for(|&has_begun| has_begun).await;
    }

    pub(crate) fn hold(&self) -> Hold {
        Hold { _receiver: self.holds.subscribe() }
    }

    /// Waits until there is no [`Hold`].
    pub(crate) async fn released(&self) {
        self.holds.closed().await;
    }
}

/// Starts to listen for SIGTERM and SIGINT, and gives what waits for one.
#[cfg(unix)]
pub(crate) fn signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Starts to listen for Ctrl-C, and gives what waits for it.
#[cfg(windows)]
pub(crate) fn signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
