//! Following a game. It asks the database, so the game may be played on any instance.

use std::time::Instant;

use tilereel_app::ports::{Failure, Feed, News};
use tilereel_app::remote::Follower;
use tilereel_app::words::capitalised;
use tilereel_engine::Id;

use super::visitor::{Visitor, refuse_if_too_long};
use crate::error::Result;

pub(super) struct HostedFeed {
    visitor: Visitor,
    id: Id,
    follower: Follower,
    /// `None` once the game is over.
    next_look: Option<Instant>,
}

impl HostedFeed {
    pub(super) fn new(visitor: Visitor, id: Id, follower: Follower) -> Self {
        Self { visitor, id, follower, next_look: Some(Instant::now()) }
    }

    fn look(&mut self) -> Result<Vec<News>> {
        let (visitor, id, at) = (&self.visitor, self.id, self.follower.at());
        let history = visitor.ask(async move |it| it.referee.history(id, at, None).await)?;
        refuse_if_too_long(history.at)?;
        if history.over {
            let log = visitor.ask(async move |it| it.referee.read_log(id, |log| log).await)?;
            visitor.show_as_over(id);
            self.next_look = None;
            return Ok(vec![News::Finished(log)]);
        }
        Ok(self.follower.take(history).map_err(anyhow::Error::from)?)
    }
}

impl Feed for HostedFeed {
    fn news(&mut self) -> Result<Option<Vec<News>>, Failure> {
        let Some(next_look) = self.next_look else { return Ok(None) };
        if Instant::now() < next_look {
            return Ok(Some(Vec::new()));
        }
        self.next_look = Some(Instant::now() + Follower::INTERVAL);
        match self.look() {
            Err(error) if error.is_passing() => {
                self.next_look = Some(Instant::now() + Follower::AFTER_TROUBLE);
                Ok(Some(vec![News::Trouble(Some(capitalised(&error.into_failure().message)))]))
            }
            news => Ok(Some(news?)),
        }
    }
}
