//! The app's online ports.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use tilereel_app::ports::{
    Competition, Failure, Lobby, Member, Membership, OpenGame, Referee, Refereed, Watched,
};
use tilereel_app::remote::{Follower, Outbox, so_far};
use tilereel_engine::{Id, Log, verify};
use tilereel_protocol::{Code, Contests, History, Leaderboard, Listing, NewPlayer, State};

use crate::accounts::{Accounts, Credentials};
use crate::address::{Address, GameAddress};
use crate::api::Api;
use crate::error::Error;
use crate::evidence::Evidence;
use crate::files;
use crate::follow::OnlineFeed;
use crate::play::OnlineJournal;

/// The most of an answer's delay that is added to the referee's clock. It is less than a player may
/// be ahead, so a wrong guess of the delay is never refused.
const MOST_DELAY_MS: u128 = 80;

/// Puts a finished game into the local store.
type Store = dyn Fn(Log) -> Result<(), Failure> + Send + Sync;

/// One home's dealings with referees. It uses the network only when it is asked something.
#[derive(Clone)]
pub struct Client {
    accounts: Accounts,
    /// Holds the evidence of each game that was opened here and is not yet in the local store.
    open_games: PathBuf,
    store: Arc<Store>,
}

impl Client {
    /// The client whose files are in `folder`, and which gives each finished game to `store`.
    pub fn new(
        folder: &Path,
        store: impl Fn(Log) -> Result<(), Failure> + Send + Sync + 'static,
    ) -> Self {
        Self {
            accounts: Accounts(folder.into()),
            open_games: folder.join("games"),
            store: Arc::new(store),
        }
    }

    /// Its accounts and trusted keys.
    pub fn accounts(&self) -> &Accounts {
        &self.accounts
    }

    /// The games that were played here after `ms` since 1970, and may be unfinished. It needs no
    /// network.
    pub fn played_since(&self, ms: u64) -> Vec<Id> {
        let time = |id| fs::metadata(self.evidence_file(id)).and_then(|it| it.modified()).ok();
        let mut ids = self.open_ids();
        ids.retain(|&id| time(id) > Some(UNIX_EPOCH + Duration::from_millis(ms)));
        ids
    }

    /// Removes any evidence that is left of these games, by which they would be fetched again.
    pub fn forget(&self, ids: &[Id]) {
        for &id in ids {
            let _ = fs::remove_file(self.evidence_file(id));
        }
    }

    /// Has the referee erase the current account, and forgets the games that were open there.
    pub fn leave(&self) -> Result<(), Error> {
        let api = self.api()?;
        self.accounts.leave()?;
        let mut ids = self.open_ids();
        ids.retain(|&id| self.evidence(id, &api).is_some());
        self.forget(&ids);
        Ok(())
    }

    fn open_ids(&self) -> Vec<Id> {
        let files = fs::read_dir(&self.open_games).into_iter().flatten().flatten();
        files
            .filter_map(|file| Id::parse(file.file_name().to_str()?.strip_suffix(".json")?))
            .collect()
    }

    fn evidence_file(&self, id: Id) -> PathBuf {
        self.open_games.join(format!("{id}.json"))
    }

    /// A damaged file must not keep a game from being played, or from being stored.
    fn evidence(&self, id: Id, api: &Api) -> Option<Evidence> {
        let kept = files::read::<Evidence>(&self.evidence_file(id)).ok()??;
        (kept.address == *api.address()).then_some(kept)
    }

    fn evidence_or_new(&self, game: &Listing, api: &Api) -> Evidence {
        self.evidence(game.id, api).unwrap_or_else(|| Evidence::new(api.address(), game))
    }

    /// It may fail: the referee keeps the game, so that can be played from a home that cannot be
    /// written.
    pub(crate) fn keep_evidence(&self, id: Id, evidence: &Evidence) {
        let _ = files::write(&self.evidence_file(id), evidence);
    }

    /// Gives the log to keep, and a warning if the referee was not fair. It then has no receipt.
    pub(crate) fn check_finished(
        &self,
        api: &Api,
        log: Log,
        evidence: &Evidence,
    ) -> Result<(Log, Option<String>), Error> {
        if !verify(&log).map_err(|invalid| api.garbled(invalid))?.outcome().over {
            return Err(api.garbled("it sent an unfinished game"));
        }
        let receipt = match evidence.check(&log) {
            Ok(receipt) => receipt,
            Err(unfair) => {
                let warning = format!(
                    "The referee's log of this game cannot be believed: {unfair}. \
                     It is kept without a receipt."
                );
                return Ok((log.with_receipt(None), Some(warning)));
            }
        };
        // The referee may have a newer key than when it was joined. If that fails, `trust` adds it.
        if let Ok(trusted) = self.accounts.trusted()
            && !trusted.contains_key(&receipt.kid)
            && trusted.values().any(|from| from == api.address())
        {
            let _ = api.keys().and_then(|keys| self.accounts.add_keys(api.address(), keys));
        }
        Ok((log, None))
    }

    pub(crate) fn store_finished(&self, id: Id, log: Log) -> Result<(), Failure> {
        (self.store)(log)?;
        // If it stays, the game is only fetched once more.
        self.forget(&[id]);
        Ok(())
    }

    /// Fetches and stores a game that has ended while it was not open here.
    fn collect(&self, api: &Api, id: Id, evidence: &Evidence) -> Result<(), Failure> {
        let (log, warning) = self.check_finished(api, api.log(id)?, evidence)?;
        self.store_finished(id, log)?;
        warning.map_or(Ok(()), |warning| Err(format!("game {id}: {warning}").into()))
    }

    fn api(&self) -> Result<Api, Error> {
        self.accounts.current()?.api()
    }

    /// `asked` is when the request for `state` was sent, and `answered` when its answer came.
    fn open(
        &self,
        api: Api,
        state: State,
        history: Option<History>,
        (asked, answered): (Instant, Instant),
    ) -> Result<OpenGame, Failure> {
        let listing = &state.listing;
        let dealt = history.as_ref().map_or_else(|| state.revealed(), History::revealed);
        let history = history.unwrap_or_default();
        let mut evidence = self.evidence_or_new(listing, &api);
        evidence.start_over(&history.moves, &dealt);
        self.keep_evidence(listing.id, &evidence);

        let delay_ms = ((answered - asked).as_millis() / 2).min(MOST_DELAY_MS)
            + answered.elapsed().as_millis();
        let clock_ms =
            state.clock_ms.unwrap_or(0).clamp(-60_000, u32::MAX.into()) + delay_ms as i64;
        let outbox = Outbox::new(listing, history.moves.len(), &dealt);
        let journal = OnlineJournal::start(self.clone(), api, listing.id, outbox, evidence);
        Ok(OpenGame {
            log: so_far(listing, &history),
            journal: Box::new(journal),
            refereed: Some(Refereed { dealt, contest: listing.contest.clone(), clock_ms }),
            unsaved: None,
        })
    }
}

impl Membership for Client {
    fn account(&self) -> Result<Option<Member>, Failure> {
        match self.accounts.current() {
            Ok(account) => Ok(Some(Member { name: account.name, address: account.address.into() })),
            Err(Error::NotJoined) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn join(&self, address: &str, name: &str, invite: Option<&str>) -> Result<(), Failure> {
        let player = NewPlayer { name: name.into(), bot: false, invite: invite.map(String::from) };
        self.accounts.join(Address::parse(address)?, Credentials::New(player), false)?;
        Ok(())
    }
}

impl Referee for Client {
    fn begin(&self, competition: &Competition) -> Result<OpenGame, Failure> {
        let (api, asked) = (self.api()?, Instant::now());
        let state = api.begin(competition)?;
        self.open(api, state, None, (asked, Instant::now()))
    }

    fn resume(&self, id: Id) -> Result<OpenGame, Failure> {
        let (api, asked) = (self.api()?, Instant::now());
        let (state, answered) = (api.state(id)?, Instant::now());
        let history = api.history(id, 0)?;
        if history.over {
            self.collect(&api, id, &self.evidence_or_new(&state.listing, &api))?;
            return Err(format!("game {id} is over; watch it with `tilereel replay {id}`").into());
        }
        self.open(api, state, Some(history), (asked, answered))
    }

    fn watch(&self, game: &str) -> Result<Watched, Failure> {
        let GameAddress { referee, id } = match Id::parse(game) {
            Some(id) => GameAddress { referee: self.accounts.current()?.address, id },
            None => GameAddress::parse(game)?,
        };
        // Without the token, so that even its player sees no more than anybody may.
        let api = Api::new(referee);
        let listing = api.state(id)?.listing;
        if listing.over {
            let log = api.log(id)?;
            tilereel_receipt::check(&log)?;
            return Ok(Watched { log, live: None });
        }
        let history = api.history(id, 0)?;
        let (log, dealt) = (so_far(&listing, &history), history.revealed());
        let feed = OnlineFeed::new(api, id, Follower::new(&history));
        Ok(Watched { log, live: Some((dealt, Box::new(feed))) })
    }
}

impl Lobby for Client {
    fn collect_finished(&self) -> Vec<Failure> {
        let Ok(api) = self.api() else { return Vec::new() };
        let mut failures = Vec::new();
        for id in self.open_ids() {
            let Some(evidence) = self.evidence(id, &api) else { continue };
            match api.state(id) {
                Ok(state) if state.listing.over => {
                    failures.extend(self.collect(&api, id, &evidence).err())
                }
                Ok(_) => {}
                Err(error) if error.code() == Some(Code::NotFound) => self.forget(&[id]),
                // Whatever is asked next will tell of it.
                Err(_) => break,
            }
        }
        failures
    }

    fn unfinished(&self) -> Result<Vec<Listing>, Failure> {
        let mut games = self.api()?.unfinished()?.games;
        games.retain(|game| !game.over);
        games.sort_by_key(|game| std::cmp::Reverse(game.played));
        Ok(games)
    }

    fn live(&self) -> Result<Vec<Listing>, Failure> {
        Ok(self.api()?.live()?.games)
    }

    fn contests(&self) -> Result<Contests, Failure> {
        Ok(self.api()?.contests()?)
    }

    fn leaderboard(
        &self,
        of: &Competition,
        bots: bool,
        top: usize,
    ) -> Result<Leaderboard, Failure> {
        let api = self.api()?;
        let mut board = api.leaderboard(of, bots, 0, top)?;
        while board.next.is_some() && board.rows.len() < top {
            let page = api.leaderboard(of, bots, board.rows.len(), top - board.rows.len())?;
            board.next = page.next.filter(|_| !page.rows.is_empty());
            board.rows.extend(page.rows);
        }
        board.rows.truncate(top);
        Ok(board)
    }
}
