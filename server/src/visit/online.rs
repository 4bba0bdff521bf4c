//! The app's online ports, as calls of the referee in this process.

use tilereel_app::ports::{
    Competition, Failure, HostedAccount, Lobby, Member, Membership, OpenGame, Referee, Refereed,
    Watched,
};
use tilereel_app::remote::{self, Follower, Outbox, so_far};
use tilereel_engine::Id;
use tilereel_protocol::limits::PAGE_ROWS;
use tilereel_protocol::{Code, Contests, History, Leaderboard, Listing, State};

use super::feed::HostedFeed;
use super::journal::HostedJournal;
use super::visitor::Visitor;
use crate::error::{Error, Result};
use crate::referee::BoardChoice;
use crate::storage::Page;

const WHOLE_PAGE: Page = Page { offset: 0, limit: PAGE_ROWS };

impl Visitor {
    /// The latest first.
    pub(super) async fn own_games(&self, only_unfinished: bool) -> Result<Vec<Listing>> {
        let Some(player) = self.viewer().await? else { return Ok(Vec::new()) };
        let games = self.referee.games_of(&player.name, Some(&player), only_unfinished, WHOLE_PAGE);
        Ok(games.await?.games)
    }

    /// A new game has no `history`.
    fn open(self, state: State, history: Option<History>) -> Result<OpenGame> {
        let game = &state.listing;
        self.show(game, true)?;
        let dealt = history.as_ref().map_or_else(|| state.revealed(), History::revealed);
        let log = so_far(game, &history.unwrap_or_default());
        let outbox = Outbox::new(game, log.len(), &dealt);
        let (contest, clock_ms) = (game.contest.clone(), state.clock_ms.unwrap_or(0));
        Ok(OpenGame {
            log,
            journal: Box::new(HostedJournal::start(self, game.id, outbox)),
            refereed: Some(Refereed { dealt, contest, clock_ms }),
            unsaved: None,
        })
    }
}

impl Referee for Visitor {
    fn begin(&self, competition: &Competition) -> Result<OpenGame, Failure> {
        let request = remote::new_game(competition);
        Ok(self.ask(async move |visitor| {
            let player = visitor.player_for(&request).await?;
            let state = visitor.referee.start_game(&player, visitor.address, request).await?;
            visitor.open(state, None)
        })?)
    }

    fn resume(&self, id: Id) -> Result<OpenGame, Failure> {
        Ok(self.ask(async move |visitor| {
            let (referee, player) = (&visitor.referee, visitor.player().await?);
            let game = referee.listing(id).await?;
            if game.player != player.name {
                return Err(Error::refused(Code::NotYours, "that is another player's game"));
            }
            visitor.show(&game, true)?;
            let history = referee.history(id, 0, Some(&player)).await?;
            if history.over {
                visitor.show_as_over(id);
                return Err(Error::invalid("that game is over"));
            }
            // It is asked last, since its clock runs on.
            let state = referee.state(id, Some(&player)).await?;
            visitor.open(state, Some(history))
        })?)
    }

    fn watch(&self, game: &str) -> Result<Watched, Failure> {
        let id = Id::parse(game).ok_or_else(|| Error::not_found("game"))?;
        Ok(self.ask(async move |visitor| {
            let game = visitor.referee.listing(id).await?;
            visitor.show(&game, false)?;
            if game.over {
                let log = visitor.referee.read_log(id, |log| log).await?;
                return Ok(Watched { log, live: None });
            }
            // As nobody, so that even its player sees no more than anybody may.
            let history = visitor.referee.history(id, 0, None).await?;
            let feed = Box::new(HostedFeed::new(visitor, id, Follower::new(&history)));
            Ok(Watched { log: so_far(&game, &history), live: Some((history.revealed(), feed)) })
        })?)
    }
}

impl Lobby for Visitor {
    fn collect_finished(&self) -> Vec<Failure> {
        Vec::new()
    }

    fn unfinished(&self) -> Result<Vec<Listing>, Failure> {
        Ok(self.ask(async |visitor| visitor.own_games(true).await)?)
    }

    fn live(&self) -> Result<Vec<Listing>, Failure> {
        Ok(self.ask(async |visitor| visitor.referee.live_games(WHOLE_PAGE).await)?.games)
    }

    fn contests(&self) -> Result<Contests, Failure> {
        Ok(self.ask(async |visitor| {
            visitor.referee.contests(visitor.viewer().await?.as_ref(), WHOLE_PAGE).await
        })?)
    }

    fn leaderboard(
        &self,
        of: &Competition,
        bots: bool,
        top: usize,
    ) -> Result<Leaderboard, Failure> {
        let choice = match of {
            Competition::RuleSet(set) => BoardChoice::RuleSet {
                game: set.game(),
                rules: Some(set.rules()),
                options: set.options().clone(),
            },
            Competition::Contest(name) => BoardChoice::Contest { name: name.clone(), round: None },
        };
        let page = Page { offset: 0, limit: top.min(PAGE_ROWS as usize) as u32 };
        Ok(self.ask(async move |visitor| visitor.referee.leaderboard(choice, bots, page).await)?)
    }
}

impl Membership for Visitor {
    fn account(&self) -> Result<Option<Member>, Failure> {
        let player = self.ask(async |visitor| visitor.viewer().await)?;
        let address = self.referee.policy.url.clone();
        Ok(player.map(|player| Member { name: player.name, address }))
    }

    fn hosted(&self) -> Result<&dyn HostedAccount, Failure> {
        Ok(self)
    }

    /// The server must never call an address that a visitor gives it.
    fn join(&self, _: &str, _: &str, _: Option<&str>) -> Result<(), Failure> {
        Err("joining another referee needs tilereel on your own machine".into())
    }
}
