//! Taking a visitor's moves to the referee, in a task of their own.

use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::Context;
use tilereel_app::ports::{Failure, Journal, News};
use tilereel_app::remote::{Inbox, Outbox, Outgoing};
use tilereel_engine::{Event, Id};
use tilereel_protocol::{self as api, Code, Player, limits};
use tokio::runtime::Handle;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use super::visitor::{Visitor, refuse_if_too_long};
use crate::error::{Error, Result};
use crate::referee::signed_out;

/// Short enough that a real-time game survives a few failed tries.
const RETRY: Duration = Duration::from_millis(250);
/// How long the last moves are tried for, once the visitor has left.
const GRACE: Duration = Duration::from_secs(3);

/// The app's end.
pub(super) struct HostedJournal {
    /// The app stops taking moves when too many are unanswered, which bounds this.
    moves: UnboundedSender<Outgoing>,
    inbox: Inbox,
    runtime: Handle,
    sender: JoinHandle<Result<(), String>>,
}

impl HostedJournal {
    pub(super) fn start(visitor: Visitor, id: Id, outbox: Outbox) -> Self {
        let ((moves, incoming), (news, inbox)) = (unbounded_channel(), Inbox::new());
        let runtime = visitor.runtime.clone();
        let sender =
            MoveSender { visitor, id, outbox, incoming, news, has_played: false, is_over: false };
        Self { moves, inbox, sender: runtime.spawn(sender.run()), runtime }
    }
}

impl Journal for HostedJournal {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        if let Some(step) = self.inbox.outgoing(event) {
            // If the task has ended, its news say why.
            let _ = self.moves.send(step);
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    fn poll(&mut self) -> Option<News> {
        self.inbox.poll()
    }

    fn wakes_the_app(&self) -> bool {
        true
    }

    fn close(self: Box<Self>) -> Result<(), Failure> {
        drop(self.moves);
        Ok(self.runtime.block_on(self.sender).map_err(Error::from)??)
    }
}

/// The task's end.
struct MoveSender {
    visitor: Visitor,
    id: Id,
    outbox: Outbox,
    incoming: UnboundedReceiver<Outgoing>,
    news: Sender<News>,
    /// Whether the referee has taken a real-time move from here.
    has_played: bool,
    is_over: bool,
}

impl MoveSender {
    /// Sends moves until the game is over, or the visitor has left and all are sent.
    async fn run(mut self) -> Result<(), String> {
        let _hold = self.visitor.referee.shutdown.hold();
        let mut is_in_trouble = false;
        let mut left_at = None;
        loop {
            if self.outbox.is_empty() && !self.is_over && !is_in_trouble {
                let Some(first) = self.incoming.recv().await else { return Ok(()) };
                self.outbox.queue(first);
            }
            while let Ok(step) = self.incoming.try_recv() {
                self.outbox.queue(step);
            }
            if self.incoming.is_closed() {
                left_at.get_or_insert_with(Instant::now);
            }
            let has_given_up = left_at.is_some_and(|at| at.elapsed() > GRACE);
            match self.advance().await {
                Ok(true) => return Ok(()),
                Ok(false) if has_given_up => return Err("its last moves were refused".into()),
                Ok(false) if std::mem::take(&mut is_in_trouble) => self.tell(News::Trouble(None)),
                Ok(false) => {}
                Err(error) if error.is_passing() && !has_given_up => {
                    let why = error.into_failure().message;
                    self.tell(News::Trouble(Some(format!("Your moves are waiting: {why}."))));
                    is_in_trouble = true;
                    sleep(RETRY).await;
                }
                Err(error) => {
                    let why = error.into_failure().message;
                    self.visitor.broken.get_or_init(|| why.clone());
                    self.tell(News::Broken(why.clone()));
                    return Err(why);
                }
            }
        }
    }

    /// Sends the moves that are waiting, and the log once the game is over. Gives whether it is.
    async fn advance(&mut self) -> Result<bool> {
        if !self.is_over {
            self.send().await?;
        }
        if self.is_over {
            let log = self.visitor.referee.read_log(self.id, |log| log).await?;
            self.visitor.show_as_over(self.id);
            self.tell(News::Finished(log));
        }
        Ok(self.is_over)
    }

    async fn send(&mut self) -> Result<()> {
        let Some(request) = self.outbox.request() else { return Ok(()) };
        let credential = self.visitor.credential().ok_or_else(signed_out)?;
        let bearer = credential.bearer();
        let (state, refusal) = match self.visitor.referee.play(bearer, self.id, &request).await {
            Ok(state) => (state, None),
            Err(Error::Refused(api::Failure { state: Some(state), error, .. })) => {
                (*state, Some(error))
            }
            Err(error) => return Err(error),
        };
        match self.outbox.settle(&request, &state, refusal).context("cannot settle moves")? {
            Some(accepted) => {
                self.has_played |= request.ms.is_some() && !accepted.moves.is_empty();
                self.tell(News::Dealt(accepted.dealt));
            }
            None => self.catch_up(&self.visitor.player().await?).await?,
        }
        if refusal == Some(Code::AheadOfClock) {
            sleep(Duration::from_millis(limits::AHEAD_MS)).await;
        }
        Ok(())
    }

    /// Finds out what the referee has, after the game has ended or gone on elsewhere.
    async fn catch_up(&mut self, player: &Player) -> Result<()> {
        let (referee, id) = (&self.visitor.referee, self.id);
        let history = referee.history(id, self.outbox.at(), Some(player)).await?;
        self.is_over = history.over;
        if let Some(accepted) = self.outbox.recognise(history).context("cannot settle moves")? {
            self.tell(News::Dealt(accepted.dealt));
        } else if !self.is_over {
            // A real-time game plays itself, also where the line has silently gone. If the older of
            // two visits did not give way, they would undo each other's moves until the end.
            if self.has_played {
                return Err(Error::refused(Code::OutOfStep, "this game goes on in another window"));
            }
            let game = referee.listing(id).await?;
            refuse_if_too_long(game.at)?;
            let whole = referee.history(id, 0, Some(player)).await?;
            self.is_over = whole.over;
            let news = self.outbox.diverge(&game, &whole);
            self.tell(news);
        }
        Ok(())
    }

    fn tell(&self, news: News) {
        // The app may have gone, and the moves are still to be sent.
        let _ = self.news.send(news);
        self.visitor.wake();
    }
}
