//! Figures as people read them.

/// A play time as `m:ss`, or `h:mm:ss`.
pub fn duration(ms: u64) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:02}")
    } else {
        format!("{minutes}:{seconds:02}")
    }
}

/// A play time to the tenth of a second, for a running clock and its splits.
pub(crate) fn tenths(ms: u64) -> String {
    format!("{}.{}", duration(ms), ms / 100 % 10)
}

/// A play time to the millisecond, for where time decides a rank.
pub fn race_time(ms: u64) -> String {
    format!("{}.{:03}", duration(ms), ms % 1000)
}

/// A long time in its largest whole unit, such as "3 hours".
pub(crate) fn span(ms: u64) -> String {
    let minutes = ms / 60_000;
    match minutes {
        0 => counted(ms / 1000, "second"),
        1..120 => counted(minutes, "minute"),
        120..2880 => counted(minutes / 60, "hour"),
        _ => counted(minutes / (24 * 60), "day"),
    }
}

/// `count` with its noun, such as "1 move" or "2 moves".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn yes_or_no(answer: bool) -> &'static str {
    if answer { "yes" } else { "no" }
}

/// `amount` for each one of `per`, to two decimals.
pub(crate) fn rate(amount: u64, per: u64) -> String {
    let hundredths = (amount * 100 + per / 2).checked_div(per).unwrap_or(0);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

pub(crate) fn percent(part: u64, whole: u64) -> u64 {
    (part * 100 + whole / 2).checked_div(whole).unwrap_or(0)
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A typed word without its letter case, spaces, hyphens and underscores.
pub(crate) fn bare(word: &str) -> String {
    let letters = word.chars().filter(|&letter| !letter.is_whitespace() && !"-_".contains(letter));
    letters.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_rates_read_as_on_a_clock() {
        assert_eq!(duration(59_999), "0:59");
        assert_eq!(duration(3_661_000), "1:01:01");
        assert_eq!(race_time(61_005), "1:01.005");
        assert_eq!((rate(2, 3), rate(1, 0)), ("0.67".into(), "0.00".into()));
    }
}
