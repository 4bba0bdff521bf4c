//! Sending a game's moves to its referee, on a thread of their own.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tilereel_app::ports::{Failure, Journal, News};
use tilereel_app::remote::{Accepted, Inbox, Outbox, Outgoing};
use tilereel_engine::{Event, Id};
use tilereel_protocol::{Code, limits};

use crate::api::Api;
use crate::client::Client;
use crate::error::{Error, Result};
use crate::evidence::Evidence;

/// Short enough that a real-time game survives a few lost requests.
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// How long the last moves are tried for, once the player has left.
const GRACE: Duration = Duration::from_secs(3);

/// The journal of an online game. It hands each move to the thread that sends it.
pub(crate) struct OnlineJournal {
    moves: Sender<Outgoing>,
    inbox: Inbox,
    sender: JoinHandle<std::result::Result<(), Failure>>,
}

impl OnlineJournal {
    pub(crate) fn start(
        client: Client,
        api: Api,
        id: Id,
        outbox: Outbox,
        evidence: Evidence,
    ) -> Self {
        let ((moves, incoming), (outgoing, inbox)) = (mpsc::channel(), Inbox::new());
        let sender = MoveSender {
            client,
            api,
            id,
            outbox,
            evidence,
            incoming,
            outgoing,
            is_over: false,
            left_at: None,
        };
        Self { moves, inbox, sender: thread::spawn(|| sender.run()) }
    }
}

impl Journal for OnlineJournal {
    fn append(&mut self, event: &Event) -> std::result::Result<(), Failure> {
        if let Some(step) = self.inbox.outgoing(event) {
            // If the thread has ended, its news say why.
            let _ = self.moves.send(step);
        }
        Ok(())
    }

    fn sync(&mut self) -> std::result::Result<(), Failure> {
        Ok(())
    }

    fn poll(&mut self) -> Option<News> {
        self.inbox.poll()
    }

    fn close(mut self: Box<Self>) -> std::result::Result<(), Failure> {
        drop(self.moves);
        self.sender.join().map_err(|_| "a fault in tilereel stopped the sending of moves")??;
        // A warning that came after the last screen must still be heard.
        match std::iter::from_fn(|| self.inbox.poll()).find(|news| matches!(news, News::Warning(_)))
        {
            Some(News::Warning(warning)) => Err(warning.into()),
            _ => Ok(()),
        }
    }
}

/// That thread. It tells the app what the referee has answered.
struct MoveSender {
    client: Client,
    api: Api,
    id: Id,
    outbox: Outbox,
    evidence: Evidence,
    incoming: Receiver<Outgoing>,
    outgoing: Sender<News>,
    is_over: bool,
    left_at: Option<Instant>,
}

impl MoveSender {
    fn run(mut self) -> std::result::Result<(), Failure> {
        let sent = self.send_all();
        if sent.is_err() || !self.is_over {
            self.client.keep_evidence(self.id, &self.evidence);
            let Err(error) = sent else { return Ok(()) };
            self.tell(News::Broken(error.to_string()));
            let advice = "`tilereel continue` goes on from the last that did";
            return Err(
                format!("its last moves did not reach the referee ({error}); {advice}").into()
            );
        }
        let fetched = self.retrying(|sender, _| sender.api.log(sender.id));
        let checked =
            fetched.and_then(|log| self.client.check_finished(&self.api, log, &self.evidence));
        let (log, warning) = checked.inspect_err(|error| {
            self.tell(News::Broken(format!("its log did not arrive ({error})")));
        })?;
        warning.into_iter().for_each(|warning| self.tell(News::Warning(warning)));
        self.tell(News::Finished(log.clone()));
        self.client.store_finished(self.id, log)
    }

    /// Sends moves until the game is over, or the player has left and all are sent.
    fn send_all(&mut self) -> Result<()> {
        while !self.is_over {
            if self.outbox.is_empty() {
                let Ok(first) = self.incoming.recv() else { break };
                self.outbox.queue(first);
            }
            self.retrying(Self::send)?;
        }
        Ok(())
    }

    fn has_given_up(&self) -> bool {
        self.left_at.is_some_and(|at| at.elapsed() > GRACE)
    }

    fn take_incoming(&mut self) {
        loop {
            match self.incoming.try_recv() {
                Ok(step) => self.outbox.queue(step),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        self.left_at.get_or_insert_with(Instant::now);
    }

    /// `attempt` is told whether it has been tried before.
    fn retrying<T>(&mut self, attempt: impl Fn(&mut Self, bool) -> Result<T>) -> Result<T> {
        let mut pause = FIRST_RETRY;
        loop {
            self.take_incoming();
            let has_given_up = self.has_given_up();
            match attempt(self, pause > FIRST_RETRY) {
                Err(error) if error.is_passing() && !has_given_up => {
                    self.tell(error.as_trouble());
                    thread::sleep(pause);
                    pause = SLOWEST_RETRY.min(2 * pause);
                }
                result => {
                    if pause > FIRST_RETRY {
                        self.tell(News::Trouble(None));
                    }
                    return result;
                }
            }
        }
    }

    fn send(&mut self, is_retry: bool) -> Result<()> {
        let Some(request) = self.outbox.request() else { return Ok(()) };
        // A lost connection must be noticed soon, and in real time before the referee ends the
        // game. The next try waits longer, so that a connection that is only slow works too.
        let seconds = if is_retry {
            8
        } else if request.ms.is_some() {
            1
        } else {
            2
        };
        let (state, refusal) = match self.api.play(self.id, &request, seconds) {
            Ok(state) => (state, None),
            Err(Error::Refused(failure)) if failure.state.is_some() => {
                (*failure.state.expect("it was just seen"), Some(failure.error))
            }
            Err(error) => return Err(error),
        };
        let settled = self.outbox.settle(&request, &state, refusal);
        let Some(accepted) = settled.map_err(|why| self.api.garbled(why))? else {
            return self.catch_up();
        };
        let is_ahead = refusal == Some(Code::AheadOfClock);
        if is_ahead && accepted.moves.is_empty() && self.has_given_up() {
            return Err(self.api.garbled("its clock has fallen behind"));
        }
        self.acknowledge(accepted);
        if is_ahead {
            thread::sleep(Duration::from_millis(limits::AHEAD_MS));
        }
        Ok(())
    }

    fn acknowledge(&mut self, Accepted { moves, dealt }: Accepted) {
        self.evidence.add(&moves, &dealt);
        self.tell(News::Dealt(dealt));
    }

    /// Finds out what the referee has, after an answer was lost, or the game has ended or gone on
    /// at another machine.
    fn catch_up(&mut self) -> Result<()> {
        let history = match self.api.history(self.id, self.outbox.at()) {
            Err(error) if error.code() == Some(Code::Invalid) => return self.diverge(),
            history => history?,
        };
        let is_over = history.over;
        match self.outbox.recognise(history).map_err(|why| self.api.garbled(why))? {
            Some(accepted) => self.acknowledge(accepted),
            None if is_over => {}
            None => return self.diverge(),
        }
        self.is_over = is_over;
        Ok(())
    }

    fn diverge(&mut self) -> Result<()> {
        let (listing, history) = (self.api.state(self.id)?.listing, self.api.history(self.id, 0)?);
        self.evidence.start_over(&history.moves, &history.revealed());
        self.is_over = history.over;
        let news = self.outbox.diverge(&listing, &history);
        self.tell(news);
        Ok(())
    }

    fn tell(&self, news: News) {
        // The app may have gone, and the moves are still to be sent.
        let _ = self.outgoing.send(news);
    }
}
