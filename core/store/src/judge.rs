//! What the store finds out about a log: by its replay, its receipt and its audit.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Game, Invalid, Log, verify};

use crate::provenance::Provenance;

/// Whether every move of `log` is possible, and any receipt fits it.
pub(crate) fn is_valid(log: &Log) -> bool {
    verify(log).is_ok() && tilereel_receipt::check(log).is_ok()
}

/// The summary of a valid `log`, and the game at its end.
pub(crate) fn judge(log: &Log) -> Result<(Summary, Game), Invalid> {
    let game = verify(log)?;
    let receipt =
        tilereel_receipt::check(log).map_err(|misfit| Invalid::Receipt(misfit.to_string()))?;
    let doubts = tilereel_audit::doubts(log);
    let mut summary = Summary::of_replayed(log, &game);
    summary.signer = receipt.map(|receipt| receipt.kid);
    summary.doubtful_time = doubts.doubtful_time;
    summary.warnings = doubts.warnings;
    Ok((summary, game))
}

/// `summary` with what only the store knows of its game.
///
/// It is dated by when it was `stored` if it has no date of its own. A date after that is wrong,
/// and would make the game the latest for good.
pub(crate) fn as_stored(mut summary: Summary, stored: u64, provenance: Provenance) -> Summary {
    summary.played = Some(summary.played.map_or(stored, |played| played.min(stored)));
    summary.origin = Some(provenance.origin);
    summary.arrived = provenance.arrived;
    summary
}
