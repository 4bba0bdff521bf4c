//! One page's WebSocket: the latest message goes out, and input comes in.

use std::time::Duration;

use axum::extract::ws::{self, WebSocket, WebSocketUpgrade};
use tilereel_plugin::Input;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::wire::{self, Message};

const LONGEST_MESSAGE: usize = 4096;
/// A page that does not answer a ping or take a message in this time is gone.
const PATIENCE: Duration = Duration::from_secs(20);

/// Refuses messages that are longer than any input.
pub fn limited(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .max_message_size(LONGEST_MESSAGE)
}

/// Runs until the page leaves or the sender of `shown` is dropped. A slow page skips views.
pub async fn bridge(
    mut socket: WebSocket,
    shown: watch::Receiver<Message>,
    inputs: mpsc::Sender<Input>,
) {
    // Nobody may be left to take these two, and the last message must go out all the same.
    let _ = inputs.send(Input::ReleasesReported).await;
    relay(&mut socket, shown, &inputs).await;
    let _ = inputs.send(Input::FocusLost).await;
    send(&mut socket, ws::Message::Close(None)).await;
}

async fn relay(
    socket: &mut WebSocket,
    mut shown: watch::Receiver<Message>,
    inputs: &mpsc::Sender<Input>,
) -> Option<()> {
    let mut pings = interval_at(Instant::now() + PATIENCE, PATIENCE);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut owes_answer = false;
    shown.mark_changed();
    loop {
        tokio::select! {
            biased;
            changed = shown.changed() => {
                changed.ok()?;
                let text = shown.borrow_and_update().to_text();
                send(socket, ws::Message::text(text)).await?;
            }
            received = socket.recv() => {
                owes_answer = false;
                if let ws::Message::Text(text) = received?.ok()?
                    && let Some(input) = wire::input(&text)
                {
                    let _ = inputs.send(input).await;
                }
            }
            _ = pings.tick() => {
                if std::mem::replace(&mut owes_answer, true) {
                    return None;
                }
                send(socket, ws::Message::Ping(Default::default())).await?;
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: ws::Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}
