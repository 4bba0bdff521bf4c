//! The choices that make a new game, and the header and leaderboard that follow from them.

use jiff::civil::Date;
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
    /// Whether a program says that it plays, so that the game ranks apart from people's.
    pub by_bot: bool,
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
    /// The daily seed of a day up to today, written as `YYYY-MM-DD`.
    Day(String),
}

impl NewGame {
    /// A game with those choices.
    pub fn new(game: Kind, options: Options, seed: Seed) -> Self {
        Self { game, options, seed, by_bot: false }
    }

    /// Another game with the choices that made the one in `header`.
    pub(crate) fn like(header: &Header) -> Self {
        let chosen = header.seed.clone().filter(|_| header.marks.has(Mark::Seeded));
        let seed = chosen.map_or(Seed::Random, Seed::Chosen);
        Self {
            by_bot: header.marks.has(Mark::Bot),
            ..Self::new(header.game, header.options.clone(), seed)
        }
    }

    /// The header of such a game that starts now, played by the engine.
    pub fn bot_header(&self, calendar: &dyn Calendar) -> Result<Header, Failure> {
        Self { by_bot: true, ..self.clone() }.header(calendar, None)
    }

    /// The leaderboard that such a game is on.
    pub fn leaderboard(&self, calendar: &dyn Calendar) -> Result<LeaderboardQuery, Failure> {
        Ok(leaderboard(self.rule_set()?, self.seed.text(calendar)?))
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
        header.set_goal();
        let random = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        header.seed = Some(self.seed.text(calendar)?.unwrap_or(random));
        if self.seed != Seed::Random {
            header.marks = header.marks.with(Mark::Seeded);
        }
        header.id = Some(Id::from_bits(getrandom::u64()?));
        header.player = player;
        if self.by_bot {
            header.marks = header.marks.with(Mark::Bot);
            header.player.get_or_insert("bot".into());
        }
        header.started = Some(calendar.now_ms());
        header.check_limits()?;
        Ok(header)
    }
}

impl Seed {
    pub(crate) fn text(&self, calendar: &dyn Calendar) -> Result<Option<String>, Failure> {
        let today = || dates::day(calendar.now_ms(), &TimeZone::UTC);
        let day = match self {
            Self::Random => return Ok(None),
            Self::Chosen(text) => return Ok(Some(text.clone())),
            Self::Daily => today(),
            Self::Day(text) => past_day(text, today().parse()?)?.to_string(),
        };
        Ok(Some(format!("{}{day}", Header::DAILY)))
    }
}

fn past_day(text: &str, today: Date) -> Result<Date, Failure> {
    let day = Date::strptime("%Y-%m-%d", text.trim()).map_err(|_| {
        format!("{text:?} is no day; write it as year, month and day, like {today}")
    })?;
    if day > today {
        return Err(format!("the daily game of {day} is yet to come; in UTC it is {today}").into());
    }
    Ok(day)
}

/// The main leaderboard of a rule set, or that of one seed.
pub(crate) fn leaderboard(rule_set: RuleSet, seed: Option<String>) -> LeaderboardQuery {
    let mut query = LeaderboardQuery::new(rule_set);
    query.first_attempts = seed.as_deref().and_then(Header::day_of).is_some();
    query.seed = seed;
    query
}
