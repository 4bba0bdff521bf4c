//! A visit on a terminal, from its first screen to its last words.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tilereel_app::Launch;
use tilereel_app::words::capitalised;
use tilereel_plugin::printable;

use super::channel::{Channel, Gone};
use super::request::Window;
use super::terminal::Terminal;
use crate::referee::Referee;
use crate::visit::{Admission, Stop, Visit, Visitor};

pub(super) async fn play(
    channel: Channel,
    window: Window,
    visitor: Visitor,
    admission: &Admission,
    referee: &Referee,
) -> Result<(), Gone> {
    let mut visit = match Visit::open(admission, visitor.clone(), Launch::Menu).await {
        Ok(visit) => visit,
        Err(error) => return channel.refuse(&sentence(&error.into_failure().message)).await,
    };
    let mut terminal = Terminal::open(channel, window).await?;
    // Even after a panic the player gets their terminal back.
    let stop = match AssertUnwindSafe(relay(&mut visit, &mut terminal)).catch_unwind().await {
        Ok(stop) => stop?,
        Err(_) => Stop::Broken("a fault in tilereel has stopped it".into()),
    };
    let channel = terminal.restore().await?;

    let game = visit.game().filter(|game| game.is_played);
    let trouble = match stop {
        Stop::Closed => visit.finish().await.unwrap_or_else(|it| Some(it.into_failure().message)),
        Stop::Broken(why) => Some(why),
        Stop::Idle => Some("nothing has happened for a while; connect again to go on".into()),
        Stop::ServerStopping => Some("the server is stopping; connect again to go on".into()),
    };
    let mut lines = vec![sentence(trouble.as_deref().unwrap_or("thank you for playing"))];
    lines.extend(
        game.map(|game| format!("Your last game: {}/games/{}", referee.policy.url, game.id)),
    );
    // On this screen it can be copied, which on the game's the mouse reports prevent.
    lines.extend(visitor.new_token().map(|token| format!("Your token: {token}")));
    channel.close(&lines, trouble.is_some().into()).await
}

/// Each input is answered with its view before the next is decoded, since it may open a prompt.
async fn relay(visit: &mut Visit, terminal: &mut Terminal) -> Result<Stop, Gone> {
    loop {
        match visit.changed_view() {
            Ok(Some(view)) => terminal.present(view),
            Ok(None) => {}
            Err(stop) => return Ok(stop),
        }
        terminal.draw_if_due().await?;
        if let Some(input) = terminal.next_input() {
            visit.take(Some(input)).await;
            continue;
        }
        tokio::select! {
            has_received = terminal.wait() => {
                if has_received? {
                    visit.take(terminal.next_input()).await;
                }
            }
            () = visit.wait() => {}
        }
    }
}

fn sentence(words: &str) -> String {
    format!("{}.", capitalised(&printable(words)))
}
