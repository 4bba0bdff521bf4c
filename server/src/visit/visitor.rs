//! Who is visiting, and how their screens reach the referee.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tilereel_app::ports::{Executor, Failure};
use tilereel_engine::Id;
use tilereel_protocol::{Code, Listing, Player};
use tokio::runtime::Handle;
use tokio::sync::Notify;

use crate::error::{Error, Result};
use crate::referee::{Bearer, Referee, signed_out};

/// The screens keep a whole log in memory, and replay it as they open.
const LONGEST_GAME: usize = 100_000;

/// It is each of the app's ports.
#[derive(Clone)]
pub(crate) struct Visitor {
    pub(super) referee: Arc<Referee>,
    pub(super) address: IpAddr,
    /// An account's or a guest's. Without one, they can only watch.
    token: Option<Arc<str>>,
    pub(super) runtime: Handle,
    news: Arc<Notify>,
    shown: Arc<Mutex<Option<Shown>>>,
    /// Why their moves are no longer taken.
    pub(super) broken: Arc<OnceLock<String>>,
}

/// The game that a visitor plays or watches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shown {
    pub(crate) id: Id,
    pub(crate) is_played: bool,
    pub(crate) is_over: bool,
}

impl Visitor {
    pub(crate) fn new(referee: Arc<Referee>, address: IpAddr, token: Option<&str>) -> Self {
        Self {
            referee,
            address,
            token: token.map(Arc::from),
            runtime: Handle::current(),
            news: Arc::default(),
            shown: Arc::default(),
            broken: Arc::default(),
        }
    }

    /// It is asked anew for each call, so that a ban or a new token takes effect at once.
    pub(super) async fn viewer(&self) -> Result<Option<Player>> {
        match &self.token {
            Some(token) => self.referee.identify(token).await,
            None => Ok(None),
        }
    }

    pub(super) async fn player(&self) -> Result<Player> {
        self.referee.player_of(self.bearer()?).await
    }

    pub(super) fn bearer(&self) -> Result<Bearer<'_>> {
        self.token.as_deref().map(Bearer::AccountOrGuest).ok_or_else(signed_out)
    }

    /// Waits for a call of the referee. It is for the app's jobs, which run where waiting is allowed.
    pub(super) fn ask<T: Send + 'static, Call: Future<Output = Result<T>> + Send + 'static>(
        &self,
        call: impl FnOnce(Self) -> Call,
    ) -> Result<T> {
        // As a task, it is cancelled if the server stops meanwhile.
        self.runtime.block_on(self.runtime.spawn(call(self.clone())))?
    }

    /// Waits until a job has ended, or the referee has answered.
    pub(super) async fn news(&self) {
        self.news.notified().await;
    }

    pub(super) fn wake(&self) {
        self.news.notify_one();
    }

    pub(super) fn shown(&self) -> Option<Shown> {
        *self.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note that a `game` is opening, unless it is too long for that.
    pub(super) fn show(&self, game: &Listing, is_played: bool) -> Result<()> {
        refuse_if_too_long(game.at)?;
        let shown = Shown { id: game.id, is_played, is_over: game.over };
        *self.shown.lock().unwrap_or_else(PoisonError::into_inner) = Some(shown);
        Ok(())
    }

    /// Takes note that a game has ended. Another may have been opened since.
    pub(super) fn show_as_over(&self, id: Id) {
        if let Some(shown) = &mut *self.shown.lock().unwrap_or_else(PoisonError::into_inner) {
            shown.is_over |= shown.id == id;
        }
    }
}

impl Executor for Visitor {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        let news = self.news.clone();
        self.runtime.spawn_blocking(move || {
            job();
            news.notify_one();
        });
    }
}

pub(super) fn refuse_if_too_long(moves: usize) -> Result<()> {
    if moves > LONGEST_GAME {
        let message = format!("a game of over {LONGEST_GAME} moves opens only in tilereel itself");
        return Err(Error::refused(Code::TooLarge, message));
    }
    Ok(())
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        error.into_failure().message.into()
    }
}
