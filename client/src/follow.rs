//! Watching a game while a referee deals it.

use std::time::Instant;

use tilereel_app::ports::{Failure, Feed, News};
use tilereel_app::remote::Follower;
use tilereel_engine::Id;

use crate::api::Api;
use crate::error::Result;

/// It asks again and again, which passes any proxy, where a stream may be held back.
pub(crate) struct OnlineFeed {
    api: Api,
    id: Id,
    follower: Follower,
    is_over: bool,
    next_look: Instant,
}

impl OnlineFeed {
    pub(crate) fn new(api: Api, id: Id, follower: Follower) -> Self {
        Self { api, id, follower, is_over: false, next_look: Instant::now() }
    }

    fn look(&mut self) -> Result<Vec<News>> {
        let history = self.api.history(self.id, self.follower.at())?;
        if history.over {
            let log = self.api.log(self.id)?;
            tilereel_receipt::check(&log).map_err(|misfit| self.api.garbled(misfit))?;
            self.is_over = true;
            return Ok(vec![News::Finished(log)]);
        }
        self.follower.take(history).map_err(|why| self.api.garbled(why))
    }
}

impl Feed for OnlineFeed {
    fn news(&mut self) -> std::result::Result<Option<Vec<News>>, Failure> {
        if self.is_over {
            return Ok(None);
        }
        if Instant::now() < self.next_look {
            return Ok(Some(Vec::new()));
        }
        self.next_look = Instant::now() + Follower::INTERVAL;
        match self.look() {
            Err(error) if error.is_passing() => {
                self.next_look = Instant::now() + Follower::AFTER_TROUBLE;
                Ok(Some(vec![error.as_trouble()]))
            }
            news => Ok(Some(news?)),
        }
    }
}
