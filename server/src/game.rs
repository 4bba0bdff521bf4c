//! A game as the server keeps it.

use serde_json::{Map, Value};
use tilereel_engine::{
    Event, Game, Header, Id, Kind, Log, Move, Options, Outcome, Ranking, RuleSet, Spawn,
};
use tilereel_protocol::{Listing, commitment};

/// All of a game but its moves. It holds the seed, so it can be neither printed nor serialised:
/// an answer is made from its [`listing`](Self::listing).
#[derive(Clone)]
pub(crate) struct GameRecord {
    pub(crate) id: Id,
    pub(crate) player: String,
    pub(crate) bot: bool,
    pub(crate) game: Kind,
    pub(crate) rules: u32,
    pub(crate) options: Options,
    pub(crate) seed: String,
    pub(crate) started: u64,
    pub(crate) attempt: Option<Attempt>,
    pub(crate) hidden: bool,
    pub(crate) progress: Progress,
}

/// A game's part in a contest.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub(crate) contest: String,
    pub(crate) round: Option<u32>,
    pub(crate) closes: u64,
}

/// What changes with each move.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Progress {
    /// How many moves the log has.
    pub(crate) length: usize,
    /// When it last changed; so, once it is over, when it finished.
    pub(crate) played: u64,
    pub(crate) outcome: Outcome,
    /// The first moment at which it takes no more moves, until it is over.
    pub(crate) expires: Option<u64>,
    pub(crate) ranked_ms: Option<u64>,
    pub(crate) receipt: Option<String>,
}

/// One move of a log, with the tiles that followed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) step: Move,
    pub(crate) spawns: Vec<Spawn>,
}

impl GameRecord {
    pub(crate) fn is_over(&self) -> bool {
        self.progress.receipt.is_some()
    }

    pub(crate) fn is_due(&self, now: u64) -> bool {
        self.progress.expires.is_some_and(|expires| expires <= now)
    }

    pub(crate) fn ranking(&self) -> Ranking {
        RuleSet::new(self.game, &self.options).ranking()
    }

    pub(crate) fn header(&self) -> Header {
        let mut header = self.listing().header();
        header.seed = Some(self.seed.clone());
        header
    }

    /// Its log, given all of its `entries`.
    pub(crate) fn log(&self, entries: &[Entry]) -> Log {
        let mut log = Log::new(self.header());
        for entry in entries {
            log.append(Event::Move(entry.step));
        }
        log.with_receipt(self.progress.receipt.clone())
    }

    /// What anybody may know of it.
    pub(crate) fn listing(&self) -> Listing {
        let Progress { length, played, ref outcome, expires, ranked_ms, .. } = self.progress;
        Listing {
            id: self.id,
            game: self.game,
            rules: self.rules,
            options: self.options.clone(),
            player: self.player.clone(),
            bot: self.bot,
            contest: self.attempt.as_ref().map(|attempt| attempt.contest.clone()),
            round: self.attempt.as_ref().and_then(|attempt| attempt.round),
            commitment: commitment(&self.seed),
            started: self.started,
            played,
            expires,
            hidden: self.hidden,
            at: length,
            score: outcome.score,
            moves: outcome.moves,
            ms: outcome.ms,
            won: outcome.won,
            over: self.is_over(),
            ranked_ms,
            results: figures(self.game, outcome),
        }
    }
}

/// The results that only this kind of game has.
pub(crate) fn figures(game: Kind, outcome: &Outcome) -> Map<String, Value> {
    let figures = game.figures().iter().zip(&outcome.figures);
    figures.map(|(figure, &value)| (figure.name.to_owned(), value.into())).collect()
}

/// `given`, complete, unless it sets a position up or no game can start with it.
pub(crate) fn fair_options(game: Kind, given: &Options) -> Result<Options, String> {
    let options = game.complete(given).map_err(|error| error.to_string())?;
    let mut practice = game.options().iter().filter(|spec| spec.is_practice());
    if let Some(spec) = practice.find(|spec| options.get(spec.name).is_some()) {
        return Err(format!("a refereed game cannot be set up with \"{}\"", spec.name));
    }
    let mut trial = Header::new(game);
    (trial.options, trial.seed) = (options, Some(String::new()));
    Game::start(&trial).map_err(|error| error.to_string())?;
    Ok(trial.options)
}
