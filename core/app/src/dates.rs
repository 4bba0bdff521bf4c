//! Dates as people read them.

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The day of a time in milliseconds since 1970, as `YYYY-MM-DD`.
pub(crate) fn day(ms: u64, zone: &TimeZone) -> String {
    written(ms, zone, "%F")
}

/// The same with the hour and the minute.
pub(crate) fn day_and_time(ms: u64, zone: &TimeZone) -> String {
    written(ms, zone, "%F %R")
}

/// A stranger's log may give a time that no calendar has, which is left blank.
fn written(ms: u64, zone: &TimeZone, format: &str) -> String {
    let time = i64::try_from(ms).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok());
    time.map(|time| time.to_zoned(zone.clone()).strftime(format).to_string()).unwrap_or_default()
}
