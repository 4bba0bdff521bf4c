//! The ways into the program, and the headers of new games.

use std::num::NonZero;

use tilereel_engine::projection::{BoardQuery, Summary};
use tilereel_engine::{Event, Header, Id, Kind, Log, Mark, Note, Options, RuleSet};

use crate::context::Context;
use crate::screens::{self, Screen};
use crate::session::Session;
use crate::{Failure, World};

/// What the seed of a daily game starts with. The UTC day follows.
const DAILY: &str = "daily-";

/// The first screen.
#[derive(Debug)]
#[non_exhaustive]
pub enum Launch {
    /// The title menu.
    Menu,
    /// A new game.
    Play(NewGame),
    /// An unfinished game.
    Continue(Id),
    /// A new game that goes on after so many moves of a log.
    Fork(Log, usize),
    /// The replay player.
    Replay(Watching),
    /// A game that the engine plays, at this depth and for at most so many moves.
    Bot(NewGame, Option<u8>, NonZero<u64>),
}

/// What to watch.
#[derive(Debug)]
#[non_exhaustive]
pub struct Watching {
    /// The game.
    pub log: Log,
    /// Whether it is from the store rather than from a file.
    pub stored: bool,
    /// The move to start after.
    pub at: Option<usize>,
    /// How many times faster than it was played.
    pub speed: f64,
}

/// The choices that make a new game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NewGame {
    /// Which game.
    pub game: Kind,
    /// Its options.
    pub options: Options,
    /// Where its dice come from.
    pub seed: Seed,
}

/// Where a game's dice come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seed {
    /// A seed that nobody knows.
    #[default]
    Random,
    /// The player's own text.
    Chosen(String),
    /// The same for everyone on one UTC day.
    Daily,
}

impl Launch {
    pub(crate) fn screen(self, context: &mut Context) -> Result<Box<dyn Screen>, Failure> {
        match self {
            Self::Menu => Ok(Box::new(screens::Title::default())),
            Self::Play(new) => {
                let header = new.header(&*context.world, player(context))?;
                Ok(screens::play(Session::begin(Log::new(header), context)?, context))
            }
            Self::Continue(id) => Ok(screens::play(Session::resume(id, context)?, context)),
            Self::Fork(log, at) => {
                let fresh = NewGame::default().header(&*context.world, player(context))?;
                Ok(screens::play(Session::begin(log.fork(at, fresh), context)?, context))
            }
            Self::Replay(watching) => Ok(Box::new(screens::Replay::new(watching, context)?)),
            Self::Bot(new, depth, most_moves) => {
                let session = Session::begin(Log::new(new.bot_header(&*context.world)?), context)?;
                Ok(Box::new(screens::BotPlay::new(session, depth, most_moves.get(), context)))
            }
        }
    }
}

fn player(context: &Context) -> Option<String> {
    context.player.clone().or_else(|| context.settings.name.clone())
}

impl Watching {
    /// `log` from its start, at the speed at which it was played.
    pub fn new(log: Log, stored: bool) -> Self {
        Self { log, stored, at: None, speed: 1.0 }
    }
}

impl NewGame {
    /// A game with those choices.
    pub fn new(game: Kind, options: Options, seed: Seed) -> Self {
        Self { game, options, seed }
    }

    /// Another game with the choices that made the one in `header`.
    pub(crate) fn like(header: &Header) -> Self {
        let chosen = header.seed.clone().filter(|_| header.marks.has(Mark::Seeded));
        Self::new(header.game, header.options.clone(), chosen.map_or(Seed::Random, Seed::Chosen))
    }

    /// The header of such a game that starts now, played by the engine.
    pub fn bot_header(&self, world: &dyn World) -> Result<Header, Failure> {
        let mut header = self.header(world, Some("bot".into()))?;
        header.marks = header.marks.with(Mark::Bot);
        Ok(header)
    }

    /// The leaderboard that such a game is on.
    pub fn board(&self, world: &dyn World) -> Result<BoardQuery, Failure> {
        let rule_set = RuleSet::new(self.game, &self.game.complete(&self.options)?);
        Ok(board(rule_set, self.seed.text(world)))
    }

    fn header(&self, world: &dyn World, player: Option<String>) -> Result<Header, Failure> {
        let mut header = Header::new(self.game);
        header.options = self.game.complete(&self.options)?;
        let random = || format!("{:016x}{:016x}", world.random(), world.random());
        header.seed = Some(self.seed.text(world).unwrap_or_else(random));
        if self.seed != Seed::Random {
            header.marks = header.marks.with(Mark::Seeded);
        }
        header.id = Some(Id::from_bits(world.random()));
        header.player = player;
        header.started = Some(world.wall_ms());
        header.check_limits()?;
        Ok(header)
    }
}

impl Seed {
    fn text(&self, world: &dyn World) -> Option<String> {
        match self {
            Self::Random => None,
            Self::Chosen(text) => Some(text.clone()),
            Self::Daily => Some(format!("{DAILY}{}", world.utc_day())),
        }
    }
}

/// The main leaderboard of a rule set, or that of one seed.
pub(crate) fn board(rule_set: RuleSet, seed: Option<String>) -> BoardQuery {
    let mut query = BoardQuery::new(rule_set);
    query.first_attempts = seed.as_deref().is_some_and(is_daily);
    query.seed = seed;
    query
}

pub(crate) fn is_daily(seed: &str) -> bool {
    seed.starts_with(DAILY)
}

/// What to tell the player before a stored game is forked or reviewed, if that would mark it.
pub fn look_ahead_warning(game: &Summary) -> Option<&'static str> {
    (!game.outcome.over && !game.marks.has(Mark::Hint)).then_some(
        "This game is unfinished, so looking ahead marks it \"hint\" and takes it off the leaderboard.",
    )
}

/// Gives a stored game the hint mark.
pub fn mark_look_ahead(world: &dyn World, id: Id) -> Result<(), Failure> {
    let (mut journal, _) = world.resume(id)?;
    journal.append(&Event::Note(Note::Hint))?;
    journal.close()
}
