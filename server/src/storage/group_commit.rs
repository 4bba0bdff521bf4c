//! The moves that arrive during one commit share the next, and so share its wait for the disk.

use anyhow::{Context, Result, anyhow};
use tokio::sync::{mpsc, oneshot};

use super::{Append, Storage};

/// Each size has two statements of its own, and a connection keeps 100 prepared.
const LARGEST_GROUP: usize = 32;
/// Past this many waiting requests, more are refused at once.
const LONGEST_QUEUE: usize = 4096;

type Job = (Append, oneshot::Sender<bool>);

pub(crate) struct GroupCommit(mpsc::Sender<Job>);

impl GroupCommit {
    pub(crate) fn start(storage: Storage) -> Self {
        let (sender, queue) = mpsc::channel(LONGEST_QUEUE);
        tokio::spawn(commit_groups(storage, queue));
        Self(sender)
    }

    /// Returns once the moves are durable, or with `false` if other moves came first.
    pub(crate) async fn append(&self, append: Append) -> Result<bool> {
        let (reply, outcome) = oneshot::channel();
        self.0
            .try_send((append, reply))
            .map_err(|_| anyhow!("too many moves wait for the disk"))?;
        outcome.await.context("the commit of some moves failed")
    }
}

async fn commit_groups(storage: Storage, mut queue: mpsc::Receiver<Job>) {
    let mut group = Vec::new();
    while queue.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        let (appends, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
        match storage.append_all(&appends).await {
            Ok(outcomes) => {
                for (reply, added) in replies.into_iter().zip(outcomes) {
                    // A client that has gone learns of its moves when it returns.
                    let _ = reply.send(added);
                }
            }
            Err(error) => tracing::error!("cannot store moves: {error:#}"),
        }
    }
}
