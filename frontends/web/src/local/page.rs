//! One open page: it shows the latest message, and its input goes to the host.

use tilereel_plugin::Input;
use tokio::sync::{mpsc, watch};

use crate::{Gone, Message, Socket};

/// Runs until the page leaves or the host stops. A slow page skips views.
pub(super) async fn attend(
    mut socket: Socket,
    shown: watch::Receiver<Message>,
    inputs: mpsc::Sender<Input>,
) {
    // Nobody may be left to take an input, and the last message must go out all the same.
    let _ = inputs.send(Input::ReleasesReported).await;
    let _ = relay(&mut socket, shown, &inputs).await;
    let _ = inputs.send(Input::FocusLost).await;
    socket.close().await;
}

async fn relay(
    socket: &mut Socket,
    mut shown: watch::Receiver<Message>,
    inputs: &mpsc::Sender<Input>,
) -> Result<(), Gone> {
    shown.mark_changed();
    loop {
        tokio::select! {
            biased;
            changed = shown.changed() => {
                if changed.is_err() {
                    return Ok(());
                }
                let message = shown.borrow_and_update().clone();
                socket.send(&message).await?;
            }
            input = socket.receive() => {
                if let Some(input) = input? {
                    let _ = inputs.send(input).await;
                }
            }
        }
    }
}
