//! The game's own screens, run here for somebody who has nothing installed.
//!
//! A visit takes input and gives views, and knows nothing of what carries them. It has no thread of
//! its own, and holds no game: each move goes through the same calls of the referee as the API's,
//! so any instance can go on with it. Its ports reach no file and no settings.

mod account;
mod admission;
mod feed;
mod journal;
mod local;
mod online;
mod visitor;

use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tilereel_app::{App, Launch};
use tilereel_plugin::{Input, View};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};

pub(crate) use admission::Admission;
pub(crate) use visitor::{Shown, Visitor};

use crate::error::Result;
use crate::metrics::Counted;

/// A visit ends when for this long nothing has been done or shown.
const IDLE_MS: u64 = 10 * 60 * 1000;
/// It also ends after this long without input, whatever is being watched.
const UNATTENDED_MS: u64 = 2 * 60 * 60 * 1000;
/// More than any hands make. Further input waits its turn.
const INPUTS: Quota = Quota::per_second(std::num::NonZero::new(200).unwrap());

/// One visitor's screens. To drop it is to lose the line: the moves that were made are still stored,
/// and the game is left for another visit to go on with.
pub(crate) struct Visit {
    app: App,
    visitor: Visitor,
    opened: Instant,
    inputs: DefaultDirectRateLimiter,
    /// By the referee's clock.
    last_input: u64,
    last_change: u64,
    view: Option<View>,
    /// Whether the view may have changed since it was given.
    is_stale: bool,
    _place: (admission::Place, Counted),
}

/// Why a visit gives no more views.
pub(crate) enum Stop {
    /// Its last screen has closed, or the first did not open.
    Closed,
    /// Its game takes no more moves from it, for this reason.
    Broken(String),
    Idle,
    /// This instance is stopping. Another, or the next, can go on with the game.
    ServerStopping,
}

impl Visit {
    /// Opens the screen that `launch` names, if there is room for one more visitor.
    pub(crate) async fn open(
        admission: &Admission,
        visitor: Visitor,
        launch: Launch,
    ) -> Result<Self> {
        let place = (
            admission.admit(&visitor.referee, visitor.address)?,
            Counted::among(&visitor.referee.metrics.visits),
        );
        let ports = visitor.ports();
        let app = spawn_blocking(|| App::hosted(launch, ports)).await?;
        let now = visitor.referee.clock.now();
        Ok(Self {
            app,
            visitor,
            opened: Instant::now(),
            inputs: RateLimiter::direct(INPUTS),
            last_input: now,
            last_change: now,
            view: None,
            is_stale: true,
            _place: place,
        })
    }

    /// Takes what the visitor has sent, which counts against their rate even if it is no input.
    pub(crate) async fn take(&mut self, input: Option<Input>) {
        while self.inputs.check().is_err() {
            tokio::time::sleep(INPUTS.replenish_interval()).await;
        }
        if input.is_some() {
            self.last_input = self.visitor.referee.clock.now();
            self.update(input);
        }
    }

    /// Waits until there is something else to show. It may be cancelled at any time.
    pub(crate) async fn next_view(&mut self) -> Result<View, Stop> {
        loop {
            if let Some(view) = self.changed_view()? {
                return Ok(view);
            }
            self.wait().await;
        }
    }

    /// What to show, unless it is what was given last.
    pub(crate) fn changed_view(&mut self) -> Result<Option<View>, Stop> {
        if self.visitor.referee.shutdown.has_begun() {
            return Err(Stop::ServerStopping);
        }
        if let Some(why) = self.visitor.broken.get() {
            return Err(Stop::Broken(why.clone()));
        }
        let now = self.visitor.referee.clock.now();
        if now >= self.idle_at() {
            return Err(Stop::Idle);
        }
        if std::mem::take(&mut self.is_stale) {
            let view = self.app.view().ok_or(Stop::Closed)?;
            if self.view.as_ref() != Some(&view) {
                self.last_change = now;
                return Ok(Some(self.view.insert(view).clone()));
            }
        }
        Ok(None)
    }

    /// Waits until the view may have changed without input. It may be cancelled at any time.
    pub(crate) async fn wait(&mut self) {
        let (referee, due_ms, idle_at) =
            (&self.visitor.referee, self.app.deadline(), self.idle_at());
        let due = self.opened + Duration::from_millis(due_ms.unwrap_or(0));
        tokio::select! {
            () = self.visitor.news() => {}
            () = sleep_until(due), if due_ms.is_some() => {}
            () = referee.clock.reach(idle_at) => {}
            () = referee.shutdown.begun() => {}
        }
        self.update(None);
    }

    fn idle_at(&self) -> u64 {
        let last_sign = self.last_input.max(self.last_change);
        (last_sign + IDLE_MS).min(self.last_input + UNATTENDED_MS)
    }

    /// The game that was opened last.
    pub(crate) fn game(&self) -> Option<Shown> {
        self.visitor.shown()
    }

    /// Closes the screens, and waits until every move is stored. Gives what went wrong, if anything.
    pub(crate) async fn finish(self) -> Result<Option<String>> {
        let exit = spawn_blocking(|| self.app.finish(|_| {})).await?;
        Ok(exit.failure.map(|failure| failure.to_string()))
    }

    fn update(&mut self, input: Option<Input>) {
        self.app.update(input, self.opened.elapsed().as_millis() as u64);
        self.is_stale = true;
    }
}
