//! What a session does when a referee keeps the seed.
//!
//! A move that needs a new tile is pending until the referee has dealt it. The scene shows what it
//! can of that move meanwhile, and later moves queue behind it.

use std::collections::VecDeque;

use tilereel_engine::{Dealt, Game, Impossible, Log, Move, verify};
use tilereel_plugin::Tone;

use super::Session;
use crate::context::Context;
use crate::ports::{Competition, Failure, News, Refereed};

/// How things stand with the referee. In a local game, it stays as it is by default.
#[derive(Default)]
pub(super) struct RefereeState {
    /// `Some` if a referee keeps the game, or kept it.
    pub(super) refereed: Option<Refereed>,
    /// Whether the referee has yet to send the finished log.
    awaits_log: bool,
    was_cut_short: bool,
    /// Why the referee cannot be reached.
    pub(super) trouble: Option<String>,
    /// Whether that is for good, so that no move can be made.
    pub(super) is_broken: bool,
    /// The moves that were sent to the referee, and cannot be played before it answers.
    pub(super) pending: VecDeque<Move>,
}

impl RefereeState {
    pub(super) fn new(refereed: Option<Refereed>) -> Self {
        Self { awaits_log: refereed.is_some(), refereed, ..Self::default() }
    }
}

impl Session {
    pub(crate) fn is_refereed(&self) -> bool {
        self.referee.refereed.is_some()
    }

    /// The play time by the referee's clock when the game was opened.
    pub(crate) fn referee_clock_ms(&self) -> Option<i64> {
        self.referee.refereed.as_ref().map(|refereed| refereed.clock_ms)
    }

    /// Where it ranks, if it is refereed.
    pub(crate) fn competition(&self) -> Option<Competition> {
        Some(match self.referee.refereed.as_ref()?.contest.clone() {
            Some(name) => Competition::Contest(name),
            None => Competition::RuleSet(self.summary().rule_set()),
        })
    }

    /// Whether it is over, and its whole log is here.
    pub(crate) fn is_finished(&self) -> bool {
        self.outcome().over && !self.referee.awaits_log
    }

    /// Whether a tile or the finished log is due from the referee.
    pub(crate) fn awaits_answer(&self) -> bool {
        !self.referee.is_broken
            && (!self.referee.pending.is_empty() || self.referee.awaits_log && self.outcome().over)
    }

    pub(crate) fn is_cut_off(&self) -> bool {
        self.referee.trouble.is_some()
    }

    /// Whether the referee ended it before the player did.
    pub(crate) fn was_cut_short(&self) -> bool {
        self.referee.was_cut_short
    }

    pub(super) fn play_pending(&mut self) {
        while let Some(&step) = self.referee.pending.front() {
            match self.after(step) {
                Ok(game) => self.apply(step, game),
                Err(Impossible::NoSpawn) => return self.scene.anticipate(step.code),
                Err(Impossible::BadSpawn) => {
                    return self.break_off("the referee dealt an impossible tile");
                }
                // It was typed ahead, and the referee refuses it too.
                Err(_) => {}
            }
            self.referee.pending.pop_front();
        }
    }

    fn break_off(&mut self, why: &str) {
        (self.referee.is_broken, self.referee.trouble) =
            (true, Some(format!("This game cannot go on: {why}")));
        self.referee.pending.clear();
        self.scene.jump(self.game.clone());
    }

    pub(super) fn take_news(&mut self, news: News, context: &mut Context) -> Result<(), Failure> {
        match news {
            News::Dealt(dealt) => {
                self.game.reveal(&dealt);
                self.play_pending();
            }
            News::Diverged(log, dealt) => {
                self.replace(replay_dealt(&log, &dealt)?, log);
                context.say(
                    Tone::Warning,
                    "This game went on elsewhere. This is its latest position.",
                );
            }
            News::Finished(log) => {
                self.referee.was_cut_short =
                    !self.outcome().over || log.codes() != self.log.codes();
                self.replace(verify(&log)?, log);
                (self.referee.awaits_log, self.referee.trouble) = (false, None);
            }
            News::Trouble(_) if self.referee.is_broken => {}
            News::Trouble(trouble) => self.referee.trouble = trouble,
            News::Broken(why) => self.break_off(&why),
            News::Warning(warning) => context.warn(warning),
            News::Event(_) => {}
        }
        Ok(())
    }

    fn replace(&mut self, game: Game, log: Log) {
        if log.codes() != self.log.codes() || !self.referee.pending.is_empty() {
            self.scene.jump(game.clone());
        }
        self.referee.pending.clear();
        if log.header().game.real_time() {
            // The time of the moves that were dropped has passed all the same.
            self.logged_ms = self.logged_ms.min(game.outcome().ms);
        }
        (self.game, self.log) = (game, log);
    }
}

pub(super) fn replay_dealt(log: &Log, dealt: &Dealt) -> Result<Game, Failure> {
    let mut game = Game::start_dealt(log.header(), dealt)?;
    log.moves().try_for_each(|step| game.play(step))?;
    Ok(game)
}
