//! The choices that make a new game, and the header and leaderboard that follow from them.

use jiff::tz::TimeZone;
use tilereel_engine::projection::LeaderboardQuery;
use tilereel_engine::{Header, Id, Kind, Mark, Options, RuleSet};

use crate::dates;
use crate::ports::{Calendar, Failure};

/// The choices that make a new game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NewGame {
    /// Which game.
    pub game: Kind,
    /// Its options.
    pub options: Options,
    /// Where its tiles or pieces come from.
    pub seed: Seed,
}

/// Where a game's tiles or pieces come from.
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
    pub fn bot_header(&self, calendar: &dyn Calendar) -> Result<Header, Failure> {
        let mut header = self.header(calendar, Some("bot".into()))?;
        header.marks = header.marks.with(Mark::Bot);
        Ok(header)
    }

    /// The leaderboard that such a game is on.
    pub fn leaderboard(&self, calendar: &dyn Calendar) -> Result<LeaderboardQuery, Failure> {
        Ok(leaderboard(self.rule_set()?, self.seed.text(calendar)))
    }

    /// Its rule set.
    pub fn rule_set(&self) -> Result<RuleSet, Failure> {
        Ok(RuleSet::new(self.game, &self.game.complete(&self.options)?))
    }

    pub(crate) fn header(
        &self,
        calendar: &dyn Calendar,
        player: Option<String>,
    ) -> Result<Header, Failure> {
        let mut header = Header::new(self.game);
        header.options = self.game.complete(&self.options)?;
        let random = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        header.seed = Some(self.seed.text(calendar).unwrap_or(random));
        if self.seed != Seed::Random {
            header.marks = header.marks.with(Mark::Seeded);
        }
        header.id = Some(Id::from_bits(getrandom::u64()?));
        header.player = player;
        header.started = Some(calendar.now_ms());
        header.check_limits()?;
        Ok(header)
    }
}

impl Seed {
    fn text(&self, calendar: &dyn Calendar) -> Option<String> {
        match self {
            Self::Random => None,
            Self::Chosen(text) => Some(text.clone()),
            Self::Daily => {
                Some(format!("{}{}", Header::DAILY, dates::day(calendar.now_ms(), &TimeZone::UTC)))
            }
        }
    }
}

/// The main leaderboard of a rule set, or that of one seed.
pub(crate) fn leaderboard(rule_set: RuleSet, seed: Option<String>) -> LeaderboardQuery {
    let mut query = LeaderboardQuery::new(rule_set);
    query.first_attempts = seed.as_deref().and_then(Header::day_of).is_some();
    query.seed = seed;
    query
}
