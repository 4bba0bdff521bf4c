//! The ways into the program.

use std::num::NonZero;

use tilereel_engine::{Id, Kind, Log};

use crate::context::Context;
use crate::screens::{self, Screen};
use crate::session::Session;
use crate::{Failure, NewGame};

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
    /// The review of a game.
    Review(Watching),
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
            Self::Review(watching) => Ok(Box::new(screens::Reviewing::new(watching, context))),
            Self::Bot(new, depth, most_moves) => {
                let session = Session::begin(Log::new(new.bot_header(&*context.world)?), context)?;
                Ok(Box::new(screens::BotPlay::new(session, depth, most_moves.get(), context)))
            }
        }
    }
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

fn player(context: &Context) -> Option<String> {
    context.player.clone().or_else(|| context.settings.name.clone())
}

impl Watching {
    /// `log` from its start, at the speed at which it was played.
    pub fn new(log: Log, stored: bool) -> Self {
        Self { log, stored, at: None, speed: 1.0 }
    }
}
