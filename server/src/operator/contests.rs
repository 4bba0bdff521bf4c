//! Announcing a contest.

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::Operator;
use crate::arguments::NewContest;
use crate::contest::Contest;
use crate::game::fair_options;

impl Operator<'_> {
    pub(super) async fn create_contest(&mut self, new: NewContest) -> Result<()> {
        let name = Contest::name_of(&new.name)
            .context("a contest's name has up to 64 letters and digits, with - or _ among them")?;
        let opens = new.opens.map_or(Ok(self.now), |text| time(&text, self.now));
        let contest = Contest {
            name,
            game: new.game,
            rules: new.game.newest_rules(),
            options: fair_options(new.game, &new.options.0).map_err(|why| anyhow!(why))?,
            opens: opens.context("--opens")?,
            closes: time(&new.closes, self.now).context("--closes")?,
            attempts: new.attempts,
            every: new.every,
        };
        ensure!(contest.opens < contest.closes, "it would close before it opens");
        if let Some(period) = contest.period_ms() {
            ensure!(
                contest.closes - contest.opens <= period,
                "a round would outlast the start of the next"
            );
        }
        let name = &contest.name;
        ensure!(
            self.storage.add_contest(&contest).await?,
            "there is a contest named {name} already"
        );

        let round = contest.describe(contest.coming_round(self.now), self.now);
        let (opens, closes) = (timestamp(round.opens)?, timestamp(round.closes)?);
        let repeats = if contest.every.is_some() { ", and then repeats" } else { "" };
        Ok(writeln!(self.out, "The contest {name} runs from {opens:.0} to {closes:.0}{repeats}.")?)
    }
}

fn timestamp(ms: u64) -> Result<Timestamp> {
    Ok(Timestamp::from_millisecond(ms as i64)?)
}

fn time(text: &str, now: u64) -> Result<u64> {
    let text = text.trim();
    let moment = if let Ok(moment) = text.parse::<Timestamp>() {
        moment
    } else if let Ok(span) = text.parse::<Span>() {
        timestamp(now)?.to_zoned(TimeZone::UTC).checked_add(span)?.timestamp()
    // A date's own parser would also take a time of day without a zone, and drop it.
    } else if let Ok(date) = Date::strptime("%F", text) {
        date.to_zoned(TimeZone::UTC)?.timestamp()
    } else {
        bail!("{text:?} is not a time such as 2030-01-31T18:00:00+01:00, 2030-01-31 or 2h");
    };
    u64::try_from(moment.as_millisecond()).ok().context("it is before 1970")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_a_moment_a_date_or_a_span() {
        const HOUR: u64 = 3_600_000;
        for (text, ms) in [
            ("1970-01-02T03:00:00+01:00", 26 * HOUR),
            ("1970-01-02 03:00:00z", 27 * HOUR),
            (" 1970-01-03 ", 48 * HOUR),
            ("2h", 2 * HOUR + 5),
            ("1d 30s", 24 * HOUR + 30_005),
            ("1w", 168 * HOUR + 5),
        ] {
            assert_eq!(time(text, 5).unwrap(), ms, "{text}");
        }
        for text in ["", "2", "friday", "1970-01-02T03:00:00", "1969-12-31", "99999y"] {
            assert!(time(text, 5).is_err(), "{text}");
        }
    }
}
