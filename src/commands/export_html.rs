//! A game as a page that replays it.

use std::io::Write;

use anyhow::{Error, Result, ensure};
use tilereel_engine::projection::Summary;
use tilereel_engine::{Log, json};
use tilereel_plugin::printable;
use tilereel_web::Recorder;

use crate::output::{Progress, harmless_json};

/// A browser holds every frame in memory.
const MOST_MOVES: usize = 200_000;

/// The page shows the moves after `from` up to `to`, and holds the whole log.
pub(super) fn write(log: Log, from: usize, to: usize, file: &mut impl Write) -> Result<()> {
    ensure!(
        to - from <= MOST_MOVES,
        "a page shows at most {MOST_MOVES} moves; choose them with --from and --to"
    );
    let game = Summary::of(&log)?;
    let title = format!("{} by {}: {}", game.rule_set(), game.player, game.outcome.score);
    let json = harmless_json(json::encode(&log));

    let (progress, mut recorder) = (Progress::new("Recording"), Recorder::default());
    let recorded = tilereel_app::changes(log, from..=to, |view, at_ms| {
        let at = view.progress.as_ref().map_or(0, |progress| progress.done);
        progress.set(at.saturating_sub(from as u64), (to - from) as u64);
        recorder.frame(view, at_ms);
    });
    recorded.map_err(Error::from_boxed)?;
    let page = tilereel_web::standalone(&printable(&title), &recorder.finish(), &json);
    Ok(file.write_all(page.as_bytes())?)
}
