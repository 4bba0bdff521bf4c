//! Sending a game's moves to its referee, on a thread of their own.
//!
//! One request is on its way at a time, with all the moves that are waiting. Each names how many
//! came before it, so sending it again is always safe.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tilereel_app::ports::{Failure, Journal, News};
use tilereel_engine::{Dealt, Event, Id, Move};
use tilereel_protocol::{Code, Moves, State, limits};

use crate::api::Api;
use crate::client::{Client, so_far};
use crate::error::{Error, Result};
use crate::evidence::Evidence;

/// Short enough that a real-time game survives a few lost requests.
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);
/// How long the last moves are tried for, once the player has left.
const GRACE: Duration = Duration::from_secs(3);

/// The app's end of the line.
pub(crate) struct OnlineJournal {
    /// Each move goes with the number of times that the game had diverged when it was made.
    moves: Sender<(u32, Move)>,
    divergences: u32,
    news: Receiver<News>,
    sender: JoinHandle<std::result::Result<(), Failure>>,
}

impl OnlineJournal {
    pub(crate) fn start(
        client: Client,
        api: Api,
        id: Id,
        real_time: bool,
        evidence: Evidence,
    ) -> Self {
        let ((moves, incoming), (outgoing, news)) = (mpsc::channel(), mpsc::channel());
        let sender = MoveSender {
            client,
            api,
            id,
            real_time,
            evidence,
            incoming,
            outgoing,
            unsent: VecDeque::new(),
            divergences: 0,
            is_over: false,
            left_at: None,
        };
        Self { moves, divergences: 0, news, sender: thread::spawn(|| sender.run()) }
    }
}

impl Journal for OnlineJournal {
    fn append(&mut self, event: &Event) -> std::result::Result<(), Failure> {
        if let Event::Move(step) = event {
            // If the thread has ended, its news say why.
            let _ = self.moves.send((self.divergences, *step));
        }
        Ok(())
    }

    fn sync(&mut self) -> std::result::Result<(), Failure> {
        Ok(())
    }

    fn poll(&mut self) -> Option<News> {
        let news = self.news.try_recv().ok()?;
        self.divergences += u32::from(matches!(news, News::Diverged(..)));
        Some(news)
    }

    fn close(self: Box<Self>) -> std::result::Result<(), Failure> {
        drop(self.moves);
        self.sender.join().map_err(|_| "a fault in tilereel stopped the sending of moves")??;
        // A warning that came after the last screen must still be heard.
        match self.news.try_iter().find(|news| matches!(news, News::Warning(_))) {
            Some(News::Warning(warning)) => Err(warning.into()),
            _ => Ok(()),
        }
    }
}

/// The thread's end.
struct MoveSender {
    client: Client,
    api: Api,
    id: Id,
    real_time: bool,
    evidence: Evidence,
    incoming: Receiver<(u32, Move)>,
    outgoing: Sender<News>,
    /// The moves that the referee has not acknowledged.
    unsent: VecDeque<Move>,
    divergences: u32,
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
            if self.unsent.is_empty() {
                let Ok(first) = self.incoming.recv() else { break };
                self.queue(first);
            }
            self.retrying(Self::send)?;
        }
        Ok(())
    }

    fn queue(&mut self, (divergences, step): (u32, Move)) {
        if divergences == self.divergences {
            self.unsent.push_back(step);
        }
    }

    fn has_given_up(&self) -> bool {
        self.left_at.is_some_and(|at| at.elapsed() > GRACE)
    }

    fn take_incoming(&mut self) {
        loop {
            match self.incoming.try_recv() {
                Ok(step) => self.queue(step),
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
        let batch: Vec<Move> = self.unsent.iter().copied().take(limits::BATCH_MOVES).collect();
        if batch.is_empty() {
            return Ok(());
        }
        let request = Moves {
            at: self.evidence.moves(),
            moves: batch.iter().map(|step| char::from(step.code)).collect(),
            ms: self.real_time.then(|| batch.iter().map(|step| step.gap_ms).collect()),
        };
        // A line that has gone silent must show soon, and in real time be given up before the referee
        // ends the game. The next try is patient, so that a line that is only slow works too.
        let seconds = if is_retry {
            8
        } else if self.real_time {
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
        let State { listing, .. } = &state;
        let standing = listing.at.checked_sub(request.at).filter(|&count| count <= batch.len());
        match (standing, refusal) {
            (Some(count), None) if count == batch.len() && !listing.over => {
                self.acknowledge(count, state.revealed())?;
            }
            // A slide that was typed ahead could not be made. The app finds the same.
            (Some(count), Some(Code::ImpossibleMove)) if !listing.over && !self.real_time => {
                self.acknowledge(count, state.revealed())?;
                self.unsent.pop_front();
            }
            (Some(0), Some(Code::AheadOfClock)) if self.has_given_up() => {
                return Err(self.api.garbled("its clock has fallen behind"));
            }
            (Some(count), Some(Code::AheadOfClock)) if !listing.over => {
                self.acknowledge(count, state.revealed())?;
                thread::sleep(Duration::from_millis(limits::AHEAD_MS));
            }
            _ => self.catch_up()?,
        }
        Ok(())
    }

    fn acknowledge(&mut self, count: usize, dealt: Dealt) -> Result<()> {
        let slid =
            !self.real_time && self.unsent.iter().take(count).any(|step| step.code != Move::END);
        if slid && dealt.spawns.is_empty() {
            return Err(self.api.garbled("it dealt no tile"));
        }
        let moves: String = self.unsent.drain(..count).map(|step| char::from(step.code)).collect();
        self.evidence.add(&moves, &dealt);
        self.tell(News::Dealt(dealt));
        Ok(())
    }

    /// Finds out what the referee has, after an answer was lost, or the game has ended or gone on
    /// at another machine.
    fn catch_up(&mut self) -> Result<()> {
        let history =
            match self.api.history_after(self.id, self.evidence.moves(), self.evidence.spawns()) {
                Err(error) if error.code() == Some(Code::Invalid) => return self.diverge(),
                history => history?,
            };
        let ours = self.unsent.iter().map(|step| step.code).take(history.moves.len());
        let is_ours = !history.moves.is_empty() && history.moves.bytes().eq(ours);
        if is_ours {
            self.acknowledge(history.moves.len(), history.revealed())?;
        }
        self.is_over = history.over;
        if is_ours || history.over { Ok(()) } else { self.diverge() }
    }

    fn diverge(&mut self) -> Result<()> {
        let (listing, history) = (self.api.state(self.id)?.listing, self.api.history(self.id, 0)?);
        self.evidence.start_over(&history.moves, &history.revealed());
        (self.divergences, self.is_over) = (self.divergences + 1, history.over);
        self.unsent.clear();
        self.tell(News::Diverged(so_far(&listing, &history), history.revealed()));
        Ok(())
    }

    fn tell(&self, news: News) {
        // The app may have gone, and the moves are still to be sent.
        let _ = self.outgoing.send(news);
    }
}
