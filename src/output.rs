//! What commands print. A stranger's text never reaches the terminal as an escape sequence.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use serde_json::{Map, Value};
use tilereel_app::reports::visible_seed;
use tilereel_engine::projection::Summary;
use tilereel_plugin::{View, printable};

/// How a command went. Of several, the last here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success,
    /// A game was judged invalid.
    Invalid,
    Failed,
}

/// An error that is a verdict on a game.
#[derive(Debug)]
pub(crate) struct InvalidGame(pub(crate) String);

impl Display for InvalidGame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for InvalidGame {}

/// Reports `error`, and gives the status that it calls for.
pub(crate) fn failure(error: &anyhow::Error) -> Status {
    let mut message = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    complain(message);
    if error.is::<InvalidGame>() { Status::Invalid } else { Status::Failed }
}

pub(crate) fn complain(message: impl Display) {
    tell(format!("tilereel: {message}"));
}

/// A line for the person at the terminal, which is no part of a command's result.
pub(crate) fn tell(message: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Tells the person at the terminal of `consequence`, and asks whether to go on. A script says no.
pub(crate) fn confirm(consequence: &str) -> io::Result<bool> {
    tell(consequence);
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    tell("Go on? Type y and Enter.");
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(answer.trim_start().starts_with(['y', 'Y']))
}

/// A bar on standard error, if that is a terminal. It vanishes when dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(label: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%")
            .expect("the template is right");
        let bar =
            ProgressBar::no_length().with_style(style.progress_chars("=> ")).with_message(label);
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn set(&self, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
    }

    /// The bar as the coach takes it: a function that is told of progress, and never cancels.
    pub(crate) fn reporter(self) -> impl Fn(u64, u64) -> ControlFlow<()> + Sync {
        move |done, total| {
            self.set(done, total);
            ControlFlow::Continue(())
        }
    }

    /// `source`, moving the bar on by each byte that is read from it.
    pub(crate) fn reading<R: io::Read>(&self, source: R) -> impl io::Read + use<R> {
        self.0.wrap_read(source)
    }

    /// Runs `print` with the bar out of the way.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

/// Standard output.
pub(crate) struct Output(BufWriter<IgnoreBrokenPipe>);

/// A command finishes its work, and gives its true status, even if nobody reads on.
struct IgnoreBrokenPipe(Stdout);

impl Write for IgnoreBrokenPipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) },
    )
}

/// Standard output, for bytes.
pub(crate) fn stdout() -> impl Write {
    IgnoreBrokenPipe(io::stdout())
}

impl Output {
    pub(crate) fn new() -> Self {
        Self(BufWriter::new(IgnoreBrokenPipe(io::stdout())))
    }

    pub(crate) fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.0, "{}", printable(&text.to_string()))
    }

    pub(crate) fn view(&mut self, view: &View) -> io::Result<()> {
        writeln!(self.0, "{}", view.to_text().trim_end())
    }

    pub(crate) fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        writeln!(self.0, "{}", harmless_json(serde_json::to_string(value)?))
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The same JSON with escapes for the characters that JSON allows but terminals obey.
pub(crate) fn harmless_json(json: String) -> String {
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    // Each is judged within a word, since an accent alone is not printable.
    let is_harmless = |word: &str| printable(word) == word;
    let escape = |letter: char| match String::from(letter) {
        text if letter < '\x7f' || is_harmless(&format!("a{letter}")) => text,
        _ => letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    json.chars().map(escape).collect()
}

/// The JSON fields that every game has, and those of a stored one.
pub(crate) fn game_fields(game: &Summary) -> Map<String, Value> {
    let mut fields = game.outcome.results(game.game);
    fields.extend(object(serde_json::json!({
        "game": game.game,
        "options": game.options,
        "player": game.player,
        "marks": game.marks,
        "id": game.id,
        "seed": visible_seed(game),
        "started": game.started,
        "played": game.played,
    })));
    if let Some(origin) = game.origin {
        fields.insert("origin".into(), serde_json::json!(origin));
        fields.insert("refereed".into(), game.refereed.into());
        fields.insert("warnings".into(), game.warnings.clone().into());
    }
    fields
}

/// The JSON field of a game's splits, if it has any.
pub(crate) fn splits_field(game: &Summary) -> Option<(String, Value)> {
    (!game.splits.is_empty()).then(|| ("splits".into(), serde_json::json!(game.splits)))
}

/// The fields of a JSON object, without those that are null.
pub(crate) fn object(value: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = value else { return Map::new() };
    fields.retain(|_, value| !value.is_null());
    fields
}
