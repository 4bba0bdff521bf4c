//! A referee in memory, which answers when the test says so. Its seed is always 42.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use tilereel_app::ports::{
    Competition, Failure, Feed, Journal, Lobby, Member, Membership, News, OpenGame, Referee,
    Refereed, Watched,
};
use tilereel_engine::{Event, Header, Id, Log, Move, verify};
use tilereel_protocol::{Contests, Leaderboard, Listing};

#[derive(Default)]
pub(crate) struct Desk {
    pub(crate) log: Option<Log>,
    pub(crate) on_their_way: VecDeque<Move>,
    pub(crate) news: VecDeque<News>,
}

#[derive(Clone, Default)]
pub(crate) struct SlowReferee(Arc<Mutex<Desk>>);

impl SlowReferee {
    pub(crate) fn desk(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap()
    }

    /// Judges the oldest move that is on its way, and gives whether there was one.
    pub(crate) fn answer(&self) -> bool {
        let desk = &mut *self.desk();
        let Some(step) = desk.on_their_way.pop_front() else { return false };
        let log = desk.log.as_mut().unwrap();
        let mut game = verify(log).unwrap();
        if game.play(step).is_ok() {
            log.append(Event::Move(step));
            if step.code != Move::END {
                desk.news.push_back(News::Dealt(game.dealt()));
            }
            if game.outcome().over {
                desk.news.push_back(News::Finished(log.clone()));
            }
        }
        true
    }
}

impl Referee for SlowReferee {
    fn begin(&self, competition: &Competition) -> Result<OpenGame, Failure> {
        let Competition::RuleSet(rule_set) = competition else { return Err("no contest".into()) };
        let mut header = Header::new(rule_set.game());
        header.options = rule_set.options().clone();
        let log = Log::new(header.clone());
        header.seed = Some("42".into());
        let dealt = verify(self.desk().log.insert(Log::new(header)))?.dealt();
        let refereed = Some(Refereed { dealt, contest: None, clock_ms: -3000 });
        Ok(OpenGame { log, journal: Box::new(self.clone()), refereed, unsaved: None })
    }

    fn resume(&self, _: Id) -> Result<OpenGame, Failure> {
        Err("no game".into())
    }

    fn watch(&self, _: &str) -> Result<Watched, Failure> {
        let log = self.desk().log.clone().ok_or("no game")?;
        let dealt = log.dealt_by(log.len()).ok_or("an impossible move")?;
        Ok(Watched { log, live: Some((dealt, Box::new(self.clone()))) })
    }
}

impl Feed for SlowReferee {
    fn news(&mut self) -> Result<Option<Vec<News>>, Failure> {
        Ok(Some(self.desk().news.drain(..).collect()))
    }
}

impl Journal for SlowReferee {
    fn append(&mut self, event: &Event) -> Result<(), Failure> {
        let Event::Move(step) = event else { panic!("a referee takes only moves: {event:?}") };
        self.desk().on_their_way.push_back(*step);
        Ok(())
    }

    fn sync(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    fn poll(&mut self) -> Option<News> {
        self.desk().news.pop_front()
    }

    fn close(self: Box<Self>) -> Result<(), Failure> {
        Ok(())
    }
}

impl Membership for SlowReferee {
    fn account(&self) -> Result<Option<Member>, Failure> {
        Ok(None)
    }

    fn join(&self, address: &str, name: &str, _: Option<&str>) -> Result<(), Failure> {
        Err(format!("{name} is taken at {address}").into())
    }
}

impl Lobby for SlowReferee {
    fn collect_finished(&self) -> Vec<Failure> {
        Vec::new()
    }

    fn unfinished(&self) -> Result<Vec<Listing>, Failure> {
        Ok(Vec::new())
    }

    fn live(&self) -> Result<Vec<Listing>, Failure> {
        Ok(Vec::new())
    }

    fn contests(&self) -> Result<Contests, Failure> {
        Err("no contests".into())
    }

    fn leaderboard(&self, _: &Competition, _: bool, _: usize) -> Result<Leaderboard, Failure> {
        Err("no leaderboard".into())
    }
}
