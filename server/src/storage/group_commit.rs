//! The moves that arrive during one commit share the next, and so share its wait for the disk.

use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::{Append, Storage};
use crate::error::{Error, Result};
use crate::metrics::Metrics;

const LARGEST_GROUP: usize = 256;
/// Past this many waiting requests, more are refused at once.
const LONGEST_QUEUE: usize = 8192;
/// A connection is kept for the next group for this long.
const LINGER: Duration = Duration::from_millis(50);

type Job = (Append, oneshot::Sender<bool>);

pub(crate) struct GroupCommit(mpsc::Sender<Job>);

impl GroupCommit {
    pub(crate) fn start(storage: Storage, metrics: Metrics) -> Self {
        let (sender, queue) = mpsc::channel(LONGEST_QUEUE);
        tokio::spawn(Committer { storage, metrics, queue, group: Vec::new() }.run());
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
    queue: mpsc::Receiver<Job>,
    group: Vec<Job>,
}

impl Committer {
    async fn run(mut self) {
        while self.queue.recv_many(&mut self.group, LARGEST_GROUP).await > 0 {
            if let Err(error) = self.commit_until_idle().await {
                self.group.clear();
                // Otherwise each group in the queue would wait for a lost database in its turn.
                while self.queue.try_recv().is_ok() {}
                self.metrics.commit_failures.inc();
                tracing::error!(error = format!("{error:#}"), "cannot store moves");
            }
        }
    }

    async fn commit_until_idle(&mut self) -> anyhow::Result<()> {
        let mut appender = self.storage.appender().await?;
        while !self.group.is_empty() {
            let (appends, replies): (Vec<_>, Vec<_>) = self.group.drain(..).unzip();
            let began = Instant::now();
            let added = appender.append_all(&appends).await?;
            self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
            self.metrics.commit_requests.inc_by(appends.len() as u64);
            for (reply, added) in replies.into_iter().zip(added) {
                // A client that has gone learns of its moves when it returns.
                let _ = reply.send(added);
            }
            let _ = timeout(LINGER, self.queue.recv_many(&mut self.group, LARGEST_GROUP)).await;
        }
        Ok(())
    }
}
