//! Replaying every log, and holding the projections against the results.

use std::ops::ControlFlow;

use rayon::prelude::*;
use tilereel_engine::projection::{Row, Summary, Tables};
use tilereel_engine::{Game, Id, Invalid, Log, Verdict};

use crate::database::EncodedSummary;
use crate::disk::now;
use crate::entry::Chain;
use crate::error::{Error, Result};
use crate::judge::{as_stored, judge};
use crate::mirror::Mirror;
use crate::provenance::Provenance;
use crate::{Progress, Store};

/// Games are replayed side by side in waves of up to so many games, or so many bytes.
const WAVE_GAMES: usize = 1024;
const WAVE_BYTES: usize = 16 << 20;

type Judged = Result<(Summary, Game, Verdict), Invalid>;

/// Whether the stored projections are what the logs give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProjectionCheck {
    /// How many games were replayed.
    pub games: u64,
    /// Whether the summary of each of them is right.
    pub summaries: bool,
    /// Whether the leaderboards are. If the caller stopped early, they were not compared.
    pub leaderboards: bool,
    /// Whether the statistics are, likewise.
    pub statistics: bool,
}

impl ProjectionCheck {
    /// Whether no difference was found. [`Store::rebuild`] mends any.
    pub fn is_sound(&self) -> bool {
        self.summaries && self.leaderboards && self.statistics
    }
}

impl Store {
    /// Replays every game on every core, and gives `each` the results in the order of storing.
    pub fn verify_all(
        &self,
        progress: Progress,
        mut each: impl FnMut(Id, Result<(Summary, Game, Verdict), Invalid>) -> ControlFlow<()>,
    ) -> Result<ProjectionCheck> {
        let (summaries, stored_tables, journals, mut mirror) = self.transact(|transaction| {
            let index = transaction.database.index()?;
            let summaries = transaction.database.summaries(&index.records)?;
            let tables = transaction.database.tables(&[])?;
            let mut journals = Vec::new();
            for log in transaction.journals.clone() {
                journals.push((transaction.provenance_of_journal(&log)?, log));
            }
            Ok((summaries, tables, journals, Mirror::open(&self.home)?))
        })?;
        let journaled: Vec<Id> = journals.iter().filter_map(|(_, log)| log.header().id).collect();
        let is_outdated = |stored: &EncodedSummary| {
            journaled.iter().any(|&id| stored.record.has_prefix(id.as_str()))
        };
        let total =
            (summaries.iter().filter(|it| !is_outdated(it)).count() + journals.len()) as u64;
        let mut check =
            ProjectionCheck { games: 0, summaries: true, leaderboards: true, statistics: true };
        let mut tables = Tables::default();

        let mut rest = &summaries[..];
        while !rest.is_empty() {
            let wave = self.read_wave(&mut mirror, &mut rest)?;
            let replayed = wave.par_iter().map(|(stored, chain)| replay(stored, chain));
            let replayed = replayed.collect::<Result<Vec<_>>>()?;
            for ((judged, agrees), (stored, _)) in replayed.into_iter().zip(&wave) {
                check.summaries &= agrees;
                let judged = judged.map(|(summary, game, verdict)| {
                    let row = Row::new(stored.record.offset, summary);
                    tables.add(&row);
                    (row.summary, game, verdict)
                });
                if !is_outdated(stored) {
                    check.games += 1;
                    if each(stored.record.id(), judged).is_break() {
                        return Ok(check);
                    }
                }
            }
            progress(check.games, total);
        }
        check.leaderboards = tables.same_leaderboards(&stored_tables);
        check.statistics = tables.same_stats(&stored_tables);
        let _ = journaled.iter().zip(&journals).try_for_each(|(&id, (provenance, log))| {
            check.games += 1;
            each(id, judge_stored(log, now(), *provenance))
        });
        progress(check.games, total);
        Ok(check)
    }

    /// Takes the next few games off `rest`, each with its entries.
    fn read_wave<'a>(
        &self,
        mirror: &mut Mirror,
        rest: &mut &'a [EncodedSummary],
    ) -> Result<Vec<(&'a EncodedSummary, Chain)>> {
        let (mut wave, mut bytes) = (Vec::new(), 0);
        while wave.len() < WAVE_GAMES
            && bytes < WAVE_BYTES
            && let Some(stored) = rest.split_off_first()
        {
            let chain = self.read_chain(mirror, &stored.record)?;
            bytes += chain.size();
            wave.push((stored, chain));
        }
        Ok(wave)
    }
}

/// What a game's entries give, and whether its `stored` summary agrees.
fn replay(stored: &EncodedSummary, chain: &Chain) -> Result<(Judged, bool)> {
    let log = chain.log().ok_or_else(Error::unreadable_log)?;
    let judged = judge_stored(&log, chain.latest().stored(), chain.latest().provenance(&log));
    let agrees = judged.as_ref().is_ok_and(|(summary, ..)| stored.describes(&log, summary));
    Ok((judged, agrees))
}

fn judge_stored(log: &Log, stored: u64, provenance: Provenance) -> Judged {
    let (summary, game) = judge(log)?;
    Ok((as_stored(summary, stored, provenance), game, Verdict::of_valid(log)))
}
