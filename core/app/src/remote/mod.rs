//! A player's side of the referee's protocol, without the calls that carry it.
//!
//! The client makes those calls over HTTP, and the server makes them in its own process for the
//! people who visit it.

mod follower;
mod outbox;

use tilereel_engine::{Domain, Event, Kind, Log, OptionValue, Options, RuleSet};
use tilereel_protocol::{History, Listing, NewGame};

pub use follower::Follower;
pub use outbox::{Accepted, Inbox, Outbox, Outgoing};

use crate::ports::Competition;

/// An answer that no honest referee gives.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Garbled(&'static str);

/// The request that starts a game in `competition`.
pub fn new_game(competition: &Competition) -> NewGame {
    let mut game = NewGame::default();
    match competition {
        Competition::RuleSet(set) => {
            (game.game, game.options) = (Some(set.game()), set.options().clone())
        }
        Competition::Contest(name) => game.contest = Some(name.clone()),
    }
    game
}

/// The log of a game that is not over, without its seed.
pub fn so_far(listing: &Listing, history: &History) -> Log {
    let mut log = Log::new(listing.header());
    history.steps().for_each(|step| log.append(Event::Move(step)));
    log
}

/// Each game as it comes by default, and with each other mode, common size or common race.
pub fn usual_rule_sets() -> Vec<RuleSet> {
    let mut rule_sets = Vec::new();
    for game in Kind::all() {
        let mut choices = vec![Options::default()];
        for spec in game.options() {
            let values: &[&str] = match spec.domain {
                Domain::Choice(words) => &words[1..],
                Domain::Size => &["3x3", "5x5", "6x6"],
                Domain::Tile => &["512"],
                _ => &[],
            };
            let chosen = |value: &&str| (spec.name.to_owned(), OptionValue::Text((*value).into()));
            choices.extend(values.iter().map(|value| Options::from_iter([chosen(value)])));
        }
        for options in choices.iter().filter_map(|options| game.complete(options).ok()) {
            rule_sets.push(RuleSet::new(game, &options));
            for spec in game.options().iter().filter(|spec| spec.applies_to(&options)) {
                let Domain::Numbers([_, others @ ..]) = spec.domain else { continue };
                for &number in others {
                    let mut options = options.clone();
                    options.set(spec.name, OptionValue::Number(number));
                    rule_sets.push(RuleSet::new(game, &options));
                }
            }
        }
    }
    rule_sets
}

/// How much of a game is known on this side.
#[derive(Clone, Copy)]
struct Known {
    moves: usize,
    spawns: usize,
}

impl Known {
    /// What is new in a `history` that begins after these moves. From the first move, a history
    /// repeats the opening tiles.
    fn news_in(self, mut history: History) -> History {
        if self.moves == 0 {
            history.spawns.drain(..self.spawns.min(history.spawns.len()));
        }
        history
    }
}
