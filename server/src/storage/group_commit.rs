//! The moves that arrive during one commit share the next, and so share its wait for the disk.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use tilereel_engine::Id;
use tokio::sync::{mpsc, oneshot};

use super::{Append, Storage};
use crate::error::{Error, Result};
use crate::metrics::Metrics;

const LARGEST_GROUP: usize = 256;
/// Past this many waiting requests, more are refused at once.
const LONGEST_QUEUE: usize = 8192;
/// Recent moves leave the rows of so many games at a time, or of fewer after so long.
const TIDY_GAMES: usize = 32;
const TIDY_AFTER: Duration = Duration::from_millis(250);

type Job = (Append, oneshot::Sender<bool>);

pub(crate) struct GroupCommit(mpsc::Sender<Job>);

impl GroupCommit {
    pub(crate) fn start(storage: Storage, metrics: Metrics) -> Self {
        let (sender, queue) = mpsc::channel(LONGEST_QUEUE);
        let committer = Committer { storage, metrics, grown: BTreeSet::new() };
        tokio::spawn(committer.run(queue));
        Self(sender)
    }

    /// Returns once the moves are durable, or with `false` if they were judged on what is no
    /// longer so.
    pub(crate) async fn append(&self, append: Append) -> Result<bool> {
        let (reply, outcome) = oneshot::channel();
        self.0.try_send((append, reply)).map_err(|_| Error::Busy)?;
        // A failed commit is in the log already, once for all who shared it.
        outcome.await.map_err(|_| Error::Busy)
    }
}

struct Committer {
    storage: Storage,
    metrics: Metrics,
    /// The games whose rows hold many moves.
    grown: BTreeSet<Id>,
}

impl Committer {
    async fn run(mut self, mut queue: mpsc::Receiver<Job>) {
        let (mut group, mut tidied) = (Vec::new(), Instant::now());
        while queue.recv_many(&mut group, LARGEST_GROUP).await > 0 {
            let (appends, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
            self.commit(&appends, replies).await;
            if self.grown.len() >= TIDY_GAMES || tidied.elapsed() > TIDY_AFTER {
                self.tidy().await;
                tidied = Instant::now();
            }
        }
    }

    async fn commit(&mut self, appends: &[Append], replies: Vec<oneshot::Sender<bool>>) {
        let began = Instant::now();
        match self.storage.append_all(appends).await {
            Ok(appended) => {
                self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
                self.metrics.commit_requests.inc_by(appends.len() as u64);
                for (reply, added) in replies.into_iter().zip(appended.added) {
                    // A client that has gone learns of its moves when it returns.
                    let _ = reply.send(added);
                }
                self.grown.extend(appended.grown);
            }
            Err(error) => {
                self.metrics.commit_failures.inc();
                let (requests, error) = (appends.len(), format!("{error:#}"));
                tracing::error!(requests, error, "cannot store moves");
            }
        }
    }

    /// A game that is left out here is found again at its next move.
    async fn tidy(&mut self) {
        let games: Vec<Id> = std::mem::take(&mut self.grown).into_iter().collect();
        for games in games.chunks(TIDY_GAMES) {
            if let Err(error) = self.storage.move_out_recent(games).await {
                tracing::warn!(error = format!("{error:#}"), "cannot tidy recent moves");
                return;
            }
        }
    }
}
