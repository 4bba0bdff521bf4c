//! Games as CSV, one a row, written so that a spreadsheet shows each cell as it is meant.

use std::io::Write;

use anyhow::Result;
use csv::{QuoteStyle, Terminator, WriterBuilder};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use tilereel_app::reports::visible_seed;
use tilereel_engine::Kind;
use tilereel_engine::projection::{Origin, Summary};
use tilereel_plugin::printable;

/// Without it, Excel reads the file in the machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What a formula starts with. East Asian versions take the wide forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A longer number is shown as 1.23E+11.
const MOST_DIGITS: usize = 11;
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// The games' own figures follow them.
const COLUMNS: [&str; 15] = [
    "id", "game", "variant", "player", "score", "won", "over", "moves", "ms", "started", "played",
    "seed", "marks", "origin", "refereed",
];

pub(crate) fn write(games: &[Summary], zone: &TimeZone, mut file: impl Write) -> Result<()> {
    file.write_all(BYTE_ORDER_MARK.as_bytes())?;
    // Some programs also part cells at semicolons and spaces, but not within quotes.
    let mut rows = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(file);
    let figures = figure_names();
    rows.write_record(COLUMNS.iter().chain(&figures))?;
    for game in games {
        let figures = figures.iter().map(|name| figure(game, name));
        rows.write_record(cells(game, zone).into_iter().chain(figures))?;
    }
    Ok(rows.flush()?)
}

fn cells(game: &Summary, zone: &TimeZone) -> [String; COLUMNS.len()] {
    let outcome = &game.outcome;
    let date = |ms| match game.played_day() {
        Some(day) => date(Some(day), &TimeZone::UTC, "%F"),
        None => date(ms, zone, "%F %T"),
    };
    let origin = match game.origin {
        Some(Origin::Played) => "played",
        Some(Origin::Mine) => "mine",
        Some(_) => "imported",
        None => "",
    };
    [
        as_text(&game.id.map(String::from).unwrap_or_default()),
        as_text(game.game.name()),
        as_text(&game.rule_set().variant()),
        as_text(&game.player),
        outcome.score.to_string(),
        outcome.won.to_string(),
        outcome.over.to_string(),
        outcome.moves.to_string(),
        outcome.ms.to_string(),
        date(game.started),
        date(game.played),
        as_text(visible_seed(game).unwrap_or_default()),
        game.marks.to_string(),
        origin.into(),
        game.refereed.to_string(),
    ]
}

/// The figures of every kind of game, each once.
fn figure_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for figure in Kind::all().into_iter().flat_map(Kind::figures) {
        if !names.contains(&figure.name) {
            names.push(figure.name);
        }
    }
    names
}

fn figure(game: &Summary, name: &str) -> String {
    let mut figures = game.game.figures().iter().zip(&game.outcome.figures);
    let found = figures.find(|(figure, _)| figure.name == name);
    found.map(|(_, value)| value.to_string()).unwrap_or_default()
}

/// A stranger's log may give a time that no calendar has, which is left blank.
fn date(ms: Option<u64>, zone: &TimeZone, format: &str) -> String {
    let time = ms.and_then(|ms| Timestamp::from_millisecond(ms.try_into().ok()?).ok());
    time.map(|time| time.to_zoned(zone.clone()).strftime(format).to_string()).unwrap_or_default()
}

/// `text`, behind an apostrophe if a spreadsheet would compute it or change it.
fn as_text(text: &str) -> String {
    let mut text = printable(text);
    if text.starts_with('\'') || is_formula(&text) || is_converted(&text) {
        text.insert(0, '\'');
    }
    // Where lists are parted by semicolons, Excel starts a cell at each, even within our quotes.
    let guard = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

fn is_formula(text: &str) -> bool {
    let is_skipped = |letter: char| letter.is_whitespace() || letter == '"';
    text.trim_start_matches(is_skipped).starts_with(FORMULA_SIGNS)
}

/// Whether a spreadsheet may take `text` for a number, a date, a time, a truth value or an error,
/// and then show something else.
fn is_converted(text: &str) -> bool {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.len() > MOST_DIGITS || text.len() > 1 && text.starts_with('0');
    }
    let lower = text.trim().to_lowercase();
    let belongs_to_a_value = |word: &str| {
        matches!(word, "" | "e" | "t" | "z" | "a" | "p" | "am" | "pm")
            || word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word))
    };
    let is_value = lower.contains(char::is_numeric)
        && lower.split(|letter: char| !letter.is_alphabetic()).all(belongs_to_a_value);
    is_value || matches!(lower.as_str(), "true" | "false") || lower.starts_with('#')
}
