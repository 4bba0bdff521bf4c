//! A visit over a WebSocket: views go to the page, and its input comes back.

use axum::extract::WebSocketUpgrade;
use axum::response::Response;
use tilereel_app::Launch;
use tilereel_app::words::capitalised;
use tilereel_engine::Id;
use tilereel_plugin::Input;
use tilereel_web::{Gone, Message, Socket};

use super::links::with;
use super::media::has_recording;
use super::session::Session;
use crate::error::Error;
use crate::http::extract::GameId;
use crate::visit::{Stop, Visit, Visitor};

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Play,
    Watch,
}

struct Connection {
    socket: Socket,
    session: Session,
    purpose: Purpose,
    /// The game that the page's address names.
    game: Id,
}

pub(super) async fn play(session: Session, GameId(id): GameId, to: WebSocketUpgrade) -> Response {
    connect(session, id, Purpose::Play, to)
}

pub(super) async fn watch(session: Session, GameId(id): GameId, to: WebSocketUpgrade) -> Response {
    connect(session, id, Purpose::Watch, to)
}

fn connect(session: Session, game: Id, purpose: Purpose, to: WebSocketUpgrade) -> Response {
    Socket::accept(to, move |socket| Connection { socket, session, purpose, game }.run())
}

impl Connection {
    async fn run(mut self) {
        let _hold = self.session.site.referee.shutdown.hold();
        // A page cannot read why a socket was refused, so a refusal is the socket's one message.
        let last = match self.open().await {
            Ok(visit) => self.relay(visit).await,
            Err(error) => Ok(Some(refusal(error))),
        };
        if let Ok(Some(last)) = last
            && self.socket.send(&last).await.is_ok()
        {
            self.socket.close().await;
        }
    }

    async fn open(&mut self) -> Result<Visit, Error> {
        let Session { site, address, known } = &self.session;
        let (launch, token) = match self.purpose {
            Purpose::Play => (Launch::ContinueOnline(self.game), known.as_ref().map(|it| &*it.1)),
            Purpose::Watch => (Launch::watch_online(self.game), None),
        };
        let visitor = Visitor::new(site.referee.clone(), *address, token);
        let mut visit = Visit::open(&site.admission, visitor, launch).await?;
        visit.take(Some(Input::ReleasesReported)).await;
        Ok(visit)
    }

    /// Gives the last thing to tell the page, if there is one. A page that has gone does not end
    /// its game, since it may be loading again.
    async fn relay(&mut self, mut visit: Visit) -> Result<Option<Message>, Gone> {
        let mut is_following = self.purpose == Purpose::Watch;
        loop {
            let view = tokio::select! {
                input = self.socket.receive() => {
                    visit.take(input?).await;
                    continue;
                }
                view = visit.next_view() => view,
            };
            if let Some(shown) = visit.game() {
                if shown.is_played && shown.id != self.game {
                    self.move_to(shown.id).await?;
                }
                if shown.is_over
                    && std::mem::take(&mut is_following)
                    && let Some(page) = self.finished_page().await
                {
                    return Ok(Some(Message::Go(page)));
                }
            }
            match view {
                Ok(view) => self.socket.send(&Message::View(view.into())).await?,
                Err(stop) => return Ok(self.farewell(visit, stop).await),
            }
        }
    }

    /// Each game is played at an address of its own, so that a reload finds it.
    async fn move_to(&mut self, game: Id) -> Result<(), Gone> {
        self.game = game;
        let [page, socket] =
            ["/play", "/play/socket"].map(|it| self.session.links().game(game, it));
        self.socket.send(&Message::Moved { page, socket }).await
    }

    /// The end of the game's replay, unless its page would only open this socket again.
    async fn finished_page(&mut self) -> Option<String> {
        let game = self.session.site.referee.listing(self.game).await.ok().filter(has_recording)?;
        // Without the query, a browser would only scroll.
        let page = with(&self.session.links().game(game.id, ""), "moves", game.at);
        Some(format!("{page}#move={}", game.at))
    }

    async fn farewell(&mut self, visit: Visit, stop: Stop) -> Option<Message> {
        let links = self.session.links();
        let has_finished =
            self.purpose == Purpose::Play && visit.game().is_some_and(|it| it.is_over);
        Some(match stop {
            // A page that is told nothing connects again.
            Stop::ServerStopping => return None,
            Stop::Idle => closed("nothing has happened for a while; reload the page to go on"),
            Stop::Broken(why) => closed(&why),
            Stop::Closed => match visit.finish().await {
                _ if has_finished => Message::Go(links.game(self.game, "")),
                Ok(None) => Message::Go(links.to("/")),
                Ok(Some(failure)) => closed(&failure),
                Err(error) => refusal(error),
            },
        })
    }
}

fn refusal(error: Error) -> Message {
    closed(&error.into_failure().message)
}

fn closed(why: &str) -> Message {
    Message::Closed(format!("{}.", capitalised(why)))
}
