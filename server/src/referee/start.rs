//! Starting a game.

use std::net::IpAddr;

use tilereel_engine::{Kind, Options};
use tilereel_protocol::{Code, NewGame, Player, State};

use super::accounts::{refuse_if_banned, unknown_token};
use super::replays::{Replay, Stored};
use super::{Activity, Referee, timing};
use crate::error::{Error, Result};
use crate::game::{Attempt, GameRecord, Progress, fair_options};
use crate::secrets;
use crate::storage::{Admission, GameLimits};

const MOST_UNFINISHED: u32 = 200;

/// What a request comes to.
struct Terms {
    game: Kind,
    rules: u32,
    options: Options,
    attempt: Option<Attempt>,
    most_attempts: Option<u32>,
}

impl Referee {
    pub(crate) async fn start_game(
        &self,
        player: &Player,
        from: IpAddr,
        request: NewGame,
    ) -> Result<State> {
        refuse_if_banned(player)?;
        self.check_guest(player, from, &request)?;
        self.rate_limits.check_player(Activity::Start, player)?;
        let now = self.clock.now();
        let terms = match request {
            NewGame { game: Some(game), options, contest: None } => {
                let options = fair_options(game, &options).map_err(Error::invalid)?;
                Terms {
                    game,
                    rules: game.newest_rules(),
                    options,
                    attempt: None,
                    most_attempts: None,
                }
            }
            NewGame { game: None, options, contest: Some(name) } if options.is_empty() => {
                self.contest_terms(&name, now).await?
            }
            _ => {
                return Err(Error::invalid(
                    "give either \"game\" with its \"options\", or \"contest\"",
                ));
            }
        };
        let unfinished = self.policy.limits_rates.then_some(MOST_UNFINISHED);
        let limits = GameLimits { attempts: terms.most_attempts, unfinished };
        loop {
            let new = new_game(player, &terms, now)?;
            return match self.storage.add_game(&new.record, &limits).await? {
                Admission::IdTaken => continue,
                Admission::Started => {
                    self.metrics.games.with_label_values(&["started"]).inc();
                    let spawns = new.replay.game.dealt().spawns;
                    Ok(self.answer(&new, player, spawns))
                }
                Admission::NoSuchPlayer => Err(unknown_token()),
                Admission::NoAttemptsLeft => Err(Error::refused(
                    Code::NoAttemptsLeft,
                    "you have used every attempt at this contest",
                )),
                Admission::TooManyUnfinished => Err(Error::refused(
                    Code::TooManyUnfinished,
                    format!("you have {MOST_UNFINISHED} unfinished games; end one of them first"),
                )),
            };
        }
    }

    async fn contest_terms(&self, name: &str, now: u64) -> Result<Terms> {
        let contest = self.find_contest(name).await?;
        let round = contest.describe(contest.coming_round(now), now);
        if !round.open {
            let when = if now < round.opens { "is not open yet" } else { "has closed" };
            return Err(Error::refused(
                Code::ContestShut,
                format!("the contest {} {when}", round.name),
            ));
        }
        Ok(Terms {
            game: round.game,
            rules: round.rules,
            options: round.options,
            attempt: Some(Attempt {
                contest: round.name,
                round: round.round,
                closes: round.closes,
            }),
            most_attempts: round.attempts,
        })
    }
}

/// Each has a seed of its own, in contests too: else a second account would show what is coming.
fn new_game(player: &Player, terms: &Terms, now: u64) -> Result<Stored> {
    let mut record = GameRecord {
        id: secrets::new_id(),
        player: player.name.clone(),
        bot: player.bot,
        game: terms.game,
        rules: terms.rules,
        options: terms.options.clone(),
        seed: secrets::new_secret(),
        started: now,
        attempt: terms.attempt.clone(),
        hidden: false,
        progress: Progress { played: now, ..Progress::default() },
    };
    let replay = Replay::start(&record)?;
    record.progress.outcome = replay.game.outcome();
    record.progress.expires = Some(timing::expiry(&record, 0, now));
    Ok(Stored { record, replay })
}
