//! What 2048verse writes into a replay's name: `<player>_<size>_<date>_<score>.vrs`.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::numbers::{number, size};
use super::transcript::Transcript;

/// Notes the player, the date and the claimed score, if `name` is of that form.
pub(super) fn take(name: &str, transcript: &mut Transcript) {
    let Some((player, date, score)) = parts(name) else { return };
    if !player.is_empty() {
        transcript.player = Some(player.to_owned());
    }
    transcript.started = midnight(date);
    transcript.claim.insert("score".into(), score.into());
    transcript.remarks.push("The claimed score and the player come from the file's name.".into());
}

fn parts(name: &str) -> Option<(&str, &str, u64)> {
    let mut parts = name.rsplitn(4, '_');
    // The extension follows the score, and perhaps the " (1)" of a second download.
    let score = number(parts.next()?.split(['.', ' ', '(']).next()?)?;
    let date =
        parts.next().filter(|date| date.starts_with(|first: char| first.is_ascii_digit()))?;
    size(parts.next()?)?;
    Some((parts.next()?, date, score))
}

/// A day with no hour, which `Summary::played_day` tells by its being midnight in UTC.
fn midnight(date: &str) -> Option<u64> {
    let midnight = date.parse::<Date>().ok()?.to_zoned(TimeZone::UTC).ok()?;
    midnight.timestamp().as_millisecond().try_into().ok()
}
