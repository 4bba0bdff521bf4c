//! Watching a game, as server-sent events.
//!
//! A stream asks the database, as any request does. So it shows only what is durable, and follows a
//! game that is played on another instance.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::http::{HeaderMap, StatusCode};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tilereel_engine::Id;
use tilereel_protocol::{Code, History};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::Shared;
use super::extract::{GameId, Parameters};
use super::guard::Client;
use crate::error::{Error, Result};
use crate::metrics::Counted;
use crate::referee::{Activity, Referee};

const POLL: Duration = Duration::from_millis(200);
/// With the rate at which an address may open streams, this bounds how many it can hold.
const LIFETIME: Duration = Duration::from_secs(600);

static PLACES: Semaphore = Semaphore::const_new(500);

struct Watcher {
    referee: Arc<Referee>,
    game: Id,
    /// How many moves have been sent.
    at: usize,
    over: bool,
    opened: Instant,
    _place: (SemaphorePermit<'static>, Counted),
}

impl Watcher {
    /// The next moves, or `None` when the stream ends.
    async fn next(mut self) -> Option<(History, Self)> {
        while !self.over && self.opened.elapsed() < LIFETIME && !self.referee.shutdown.has_begun() {
            tokio::time::sleep(POLL).await;
            let news = self.referee.history(self.game, self.at, None).await.ok()?;
            if news.at > self.at {
                (self.at, self.over) = (news.at, news.over);
                return Some((news, self));
            }
        }
        None
    }
}

/// Watch a game.
///
/// The first event comes at once, and another whenever there are more moves. The stream ends with
/// the game, after ten minutes or when its instance stops, and `Last-Event-ID` takes it up again.
#[utoipa::path(get, path = "/api/v1/games/{id}/stream", operation_id = "watch_game",
    params(("id" = String, Path), ("from" = Option<usize>, Query, description = "How many moves to pass over")),
    responses(
        (status = 200, description = "Events", body = History, content_type = "text/event-stream"),
        (status = 204, description = "The game is over, and `Last-Event-ID` names its last event"),
    ),
)]
pub(super) async fn watch(
    referee: Shared,
    Extension(Client(client)): Extension<Client>,
    GameId(game): GameId,
    headers: HeaderMap,
    mut parameters: Parameters,
) -> Result<Response> {
    referee.rate_limits.check_address(Activity::Watching, client)?;
    let place = PLACES.try_acquire();
    let place =
        place.map_err(|_| Error::refused(Code::Unavailable, "too many people are watching"))?;
    let place = (place, Counted::among(&referee.metrics.streams));
    let resumed = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let from = resumed.or(parameters.number("from")?).unwrap_or(0);

    let first = referee.history(game, from, None).await?;
    let (at, over) = (first.at, first.over);
    // Only this status stops a browser from connecting again.
    if over && resumed == Some(at) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let watcher =
        Watcher { referee: referee.0, game, at, over, opened: Instant::now(), _place: place };
    let events = stream::iter([first])
        .chain(stream::unfold(watcher, Watcher::next))
        .map(|history| Event::default().id(history.at.to_string()).json_data(history));
    // Without that header, nginx holds the events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new()))
        .into_response())
}
