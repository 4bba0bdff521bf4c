//! Who is visiting, and how their screens reach the referee.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use tilereel_app::ports::{Executor, Failure};
use tilereel_engine::Id;
use tilereel_protocol::{Code, Listing, NewGame, Player, SshKey, is_guest};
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
    /// An account's or a guest's. It comes before the key.
    token: Arc<Mutex<Option<Arc<str>>>>,
    /// The SSH key that they have signed with, which may have no account yet.
    pub(super) key: Option<Arc<SshKey>>,
    /// Whether they become a guest by starting a game. Otherwise somebody unknown can only watch.
    may_become_guest: bool,
    /// The token that they have had made.
    new_token: Arc<Mutex<Option<String>>>,
    pub(super) runtime: Handle,
    news: Arc<Notify>,
    shown: Arc<Mutex<Option<Shown>>>,
    /// Why their moves are no longer taken.
    pub(super) broken: Arc<OnceLock<String>>,
}

/// What a visitor is known by at one moment.
pub(super) enum Credential {
    Token(Arc<str>),
    Key(Arc<SshKey>),
}

impl Credential {
    pub(super) fn bearer(&self) -> Bearer<'_> {
        match self {
            Self::Token(token) => Bearer::AccountOrGuest(token),
            Self::Key(key) => Bearer::SshKey(key),
        }
    }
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
            token: Arc::new(token.map(Arc::from).into()),
            key: None,
            may_become_guest: false,
            new_token: Arc::default(),
            runtime: Handle::current(),
            news: Arc::default(),
            shown: Arc::default(),
            broken: Arc::default(),
        }
    }

    /// Somebody who comes over SSH.
    pub(crate) fn with_key(referee: Arc<Referee>, address: IpAddr, key: Option<SshKey>) -> Self {
        Self { key: key.map(Arc::new), may_become_guest: true, ..Self::new(referee, address, None) }
    }

    pub(super) fn credential(&self) -> Option<Credential> {
        let token = locked(&self.token).clone();
        token.map(Credential::Token).or_else(|| self.key.clone().map(Credential::Key))
    }

    pub(super) fn hold_token(&self, token: Option<&str>) {
        *locked(&self.token) = token.map(Arc::from);
    }

    pub(crate) fn new_token(&self) -> Option<String> {
        locked(&self.new_token).clone()
    }

    pub(super) fn note_new_token(&self, token: Option<&str>) {
        *locked(&self.new_token) = token.map(String::from);
    }

    /// It is asked anew for each call, so that a ban, a new token or a removed key takes effect at once.
    pub(super) async fn viewer(&self) -> Result<Option<Player>> {
        match self.credential() {
            Some(Credential::Token(token)) => self.referee.identify(&token).await,
            Some(Credential::Key(key)) => self.referee.owner_of(&key).await,
            None => Ok(None),
        }
    }

    pub(super) async fn player(&self) -> Result<Player> {
        self.viewer().await?.ok_or_else(signed_out)
    }

    /// The player, unless that is a guest.
    pub(super) async fn account_holder(&self) -> Result<Player> {
        self.viewer().await?.filter(|player| !is_guest(&player.name)).ok_or_else(signed_out)
    }

    /// Who is to play `game`. A guest is made only now, so that one who only looks leaves nothing.
    pub(super) async fn player_for(&self, game: &NewGame) -> Result<Player> {
        match self.viewer().await? {
            Some(player) => Ok(player),
            None if self.may_become_guest => {
                let (guest, token) = self.referee.admit_guest(self.address, game).await?;
                self.hold_token(Some(&token));
                Ok(guest)
            }
            None => Err(signed_out()),
        }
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
        *locked(&self.shown)
    }

    /// Takes note that a `game` is opening, unless it is too long for that.
    pub(super) fn show(&self, game: &Listing, is_played: bool) -> Result<()> {
        refuse_if_too_long(game.at)?;
        let shown = Shown { id: game.id, is_played, is_over: game.over };
        *locked(&self.shown) = Some(shown);
        Ok(())
    }

    /// Takes note that a game has ended. Another may have been opened since.
    pub(super) fn show_as_over(&self, id: Id) {
        if let Some(shown) = &mut *locked(&self.shown) {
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

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
