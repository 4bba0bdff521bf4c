//! The ways into the program, which the screens also use to open each other.

use std::num::NonZero;

use tilereel_coach::Question;
use tilereel_engine::{Id, Kind, Log};

use super::analysis::Analysing;
use super::bot::BotPlay;
use super::real_time::RealTimePlay;
use super::replay::Replay;
use super::review::Reviewing;
use super::turns::TurnPlay;
use super::{Next, Screen, hosted, title};
use crate::bot::Bot;
use crate::context::Context;
use crate::new_game::NewGame;
use crate::ports::{Competition, Failure, OpenGame, Ports};
use crate::session::Session;

/// A screen to open.
#[derive(Clone, Debug)]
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
    /// A new game with the referee.
    PlayOnline(Competition),
    /// An unfinished game that the referee keeps.
    ContinueOnline(Id),
    /// A referee's game, live or finished.
    WatchOnline {
        /// Its address or its ID.
        game: String,
        /// The move to start after. Without one, a live game opens at its latest move.
        at: Option<usize>,
        /// How many times faster than it was played.
        speed: f64,
    },
    /// The replay player.
    Replay(Watching),
    /// The review of a game.
    Review(Watching),
    /// The analysis of a position.
    Analyse(Question),
    /// The same for the position that a game has come to.
    AnalyseGame(Watching),
    /// A new game that the engine plays, at this depth and for at most so many moves.
    Bot(Log, Option<u8>, NonZero<u64>),
    /// The same as [`Launch::Fork`], with new tiles or pieces from there on.
    Drill(Log, usize),
}

/// What to watch.
#[derive(Clone, Debug)]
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

/// What a job must know of the player to open a screen.
pub(super) struct Launcher {
    /// The name from the command line, which also goes on a continued game.
    given_name: Option<String>,
    usual_name: Option<String>,
    real_time: bool,
}

impl Launch {
    /// Watches a referee's `game` as it is played, or from its start if it is over.
    pub fn watch_online(game: impl ToString) -> Self {
        Self::WatchOnline { game: game.to_string(), at: None, speed: 1.0 }
    }

    /// Another game like that of `log`: for a drill, the same position with new tiles.
    pub(super) fn again(log: &Log) -> Self {
        match log.dealt_anew_after() {
            Some(at) => Self::Drill(log.clone(), at),
            None => Self::Play(NewGame::like(log.header())),
        }
    }

    /// Makes its screen, and then goes where `next` says.
    pub(crate) fn then(self, next: fn(Box<dyn Screen>) -> Next, context: &Context) -> Next {
        let launcher = Launcher::new(context);
        let job = |launch| move |ports: &Ports| launcher.screen(launch, ports).map(next);
        match self {
            Self::Menu if context.is_hosted => hosted::start(next, context),
            // A new game starts even while an earlier one is waiting to be stored.
            Self::Menu | Self::Play(_) => Next::Await(context.at_once(job(self))),
            Self::PlayOnline(_) => Next::AwaitOnline(context.start(job(self))),
            Self::ContinueOnline(_) | Self::WatchOnline { .. } => {
                Next::AwaitOnline(context.read(job(self)))
            }
            _ => Next::Await(context.read(job(self))),
        }
    }
}

impl Launcher {
    pub(super) fn new(context: &Context) -> Self {
        Self {
            given_name: context.player.clone(),
            usual_name: context.settings.name.clone(),
            real_time: context.frontend.real_time,
        }
    }

    pub(super) fn screen(self, launch: Launch, ports: &Ports) -> Result<Box<dyn Screen>, Failure> {
        let calendar = &*ports.calendar;
        let player = match &launch {
            // A program is not the person who usually plays here.
            Launch::Play(new) if new.by_bot => self.given_name.clone(),
            _ => self.given_name.clone().or(self.usual_name),
        };
        let begin = |log: Log| {
            check_showable(log.header().game, self.real_time)?;
            Session::begin(log, ports)
        };
        let online = |open: OpenGame| {
            check_showable(open.log.header().game, self.real_time)?;
            Session::open(open).map(play)
        };
        Ok(match launch {
            Launch::Menu => Box::new(title::menu()),
            Launch::Play(new) => play(begin(Log::new(new.header(calendar, player)?))?),
            Launch::Continue(id) => {
                let check = |game| check_showable(game, self.real_time);
                play(Session::resume(id, self.given_name, check, ports)?)
            }
            Launch::Fork(log, at) => {
                play(begin(log.fork(at, NewGame::default().header(calendar, player)?))?)
            }
            Launch::Drill(log, at) => {
                let fresh = NewGame::default().header(calendar, player)?;
                play(begin(log.fork_with_new_tiles(at, fresh)?)?)
            }
            Launch::PlayOnline(competition) => {
                // Asked first, since starting a game may use up an attempt.
                if !self.real_time {
                    check_showable(game_of(&competition, ports)?, self.real_time)?;
                }
                online(ports.referee.begin(&competition)?)?
            }
            Launch::ContinueOnline(id) => online(ports.referee.resume(id)?)?,
            Launch::WatchOnline { game, at, speed } => {
                let watched = ports.referee.watch(&game)?;
                check_showable(watched.log.header().game, self.real_time)?;
                Box::new(Replay::online(watched, at, speed)?)
            }
            Launch::Replay(watching) => {
                check_showable(watching.log.header().game, self.real_time)?;
                Box::new(Replay::load(watching, ports)?)
            }
            Launch::Review(watching) => Box::new(Reviewing::new(watching)),
            Launch::Analyse(question) => Box::new(Analysing::new(question)),
            Launch::AnalyseGame(watching) => Box::new(Analysing::of_a_game(watching)?),
            Launch::Bot(log, depth, most_moves) => {
                let session = begin(log)?;
                Box::new(BotPlay::new(session, Bot::new(depth, most_moves, ports.tables.clone())))
            }
        })
    }
}

fn game_of(competition: &Competition, ports: &Ports) -> Result<Kind, Failure> {
    match competition {
        Competition::RuleSet(rule_set) => Ok(rule_set.game()),
        Competition::Contest(_) => Ok(ports.lobby.leaderboard(competition, false, 1)?.game),
    }
}

fn play(session: Session) -> Box<dyn Screen> {
    if session.log().header().game.real_time() {
        Box::new(RealTimePlay::new(session))
    } else {
        Box::new(TurnPlay::new(session))
    }
}

/// Opens the replay of a stored game.
pub(super) fn watch(id: Id, context: &Context) -> Next {
    let launcher = Launcher::new(context);
    Next::Await(context.read(move |ports| {
        let watching = Watching::new(ports.archive.log(id)?, true);
        launcher.screen(Launch::Replay(watching), ports).map(Next::Open)
    }))
}

/// Refuses a game that runs in real time, unless the frontend `shows_real_time`.
pub fn check_showable(game: Kind, shows_real_time: bool) -> Result<(), Failure> {
    if game.real_time() && !shows_real_time {
        let advice = "use --frontend tui or --frontend raw";
        return Err(
            format!("this frontend cannot show {game}, which runs in real time; {advice}").into()
        );
    }
    Ok(())
}

impl Watching {
    /// `log` from its start, at the speed at which it was played.
    pub fn new(log: Log, stored: bool) -> Self {
        Self { log, stored, at: None, speed: 1.0 }
    }
}
