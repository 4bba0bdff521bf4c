//! Replaying every log, and holding the projections against the results.

use std::ops::ControlFlow;

use rayon::prelude::*;
use tilereel_engine::projection::{Row, Summary, Tables};
use tilereel_engine::{Game, Id, Invalid, Log, Verdict, verify};

use crate::db::Bytes;
use crate::entry::{Entry, dated};
use crate::error::{Error, Result};
use crate::home::now;
use crate::lease::Lease;
use crate::mirror::{self, Mirror};
use crate::shelf::Packed;
use crate::{Progress, Store};

/// How many bytes of logs one lease fetches.
const FETCH: u64 = 16 << 20;
/// How many games are replayed side by side.
const WAVE: usize = 1024;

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

/// The store at one moment. Its entries never move, so later leases can fetch them.
struct Snapshot {
    /// The games on the shelf, by place.
    summaries: Vec<Packed>,
    /// Their stored tables.
    tables: Tables,
    journals: Vec<Log>,
}

impl Store {
    /// Replays every game on every core, and gives `each` the results in the order of storing.
    pub fn verify_all(
        &self,
        progress: Progress,
        mut each: impl FnMut(Id, Result<(Summary, Game, Verdict), Invalid>) -> ControlFlow<()>,
    ) -> Result<ProjectionCheck> {
        let snapshot = self.leased(Snapshot::take)?;
        let journaled: Vec<Id> = snapshot.journals.iter().filter_map(|it| it.header().id).collect();
        let outdated =
            |stored: &&Packed| journaled.iter().any(|&id| stored.card.has_prefix(id.as_str()));
        let total = snapshot.summaries.iter().filter(|it| !outdated(it)).count() + journaled.len();
        let mut check =
            ProjectionCheck { games: 0, summaries: true, leaderboards: true, statistics: true };
        let mut tables = Tables::default();

        let flow = self.replay_shelved(&snapshot.summaries, |stored, judged, agrees| {
            check.summaries &= agrees;
            let judged = judged.map(|(summary, game, verdict)| {
                let row = Row::new(stored.card.place, summary);
                tables.add(&row);
                (row.summary, game, verdict)
            });
            if outdated(&stored) {
                return ControlFlow::Continue(());
            }
            check.games += 1;
            if check.games.is_multiple_of(WAVE as u64) {
                progress(check.games, total as u64);
            }
            each(stored.card.id(), judged)
        })?;
        if flow.is_continue() {
            check.leaderboards = tables.same_leaderboards(&snapshot.tables);
            check.statistics = tables.same_stats(&snapshot.tables);
            let _ = journaled.iter().zip(&snapshot.journals).try_for_each(|(&id, log)| {
                check.games += 1;
                each(id, judge(log, now()))
            });
            progress(check.games, total as u64);
        }
        Ok(check)
    }

    /// Tells `each` what the log of a stored summary gives, and whether the two agree.
    fn replay_shelved(
        &self,
        mut rest: &[Packed],
        mut each: impl FnMut(&Packed, Judged, bool) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        while let Some(first) = rest.first() {
            let pages = self.leased(|lease| fetch(lease, first.card.place))?;
            let mut pairs = Vec::new();
            for entry in pages.iter().flat_map(|page| Entry::run(page)) {
                if rest.first().is_some_and(|stored| stored.card.place == entry.place) {
                    pairs.extend(rest.split_off_first().map(|stored| (entry, stored)));
                }
            }
            if pairs.is_empty() {
                return Err(mirror::damaged(&self.home));
            }
            for wave in pairs.chunks(WAVE) {
                let replayed = wave.par_iter().map(|(entry, stored)| replay(entry, stored));
                let replayed = replayed.collect::<Result<Vec<_>>>()?;
                for ((judged, agrees), (_, stored)) in replayed.into_iter().zip(wave) {
                    if each(stored, judged, agrees).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Snapshot {
    fn take(lease: &mut Lease) -> Result<Self> {
        let catalogue = lease.shelf.catalogue()?;
        Ok(Self {
            summaries: lease.shelf.summaries(&catalogue.cards)?,
            tables: lease.shelf.tables(&[])?,
            journals: lease.journals.clone(),
        })
    }
}

/// Some pages from that of `first` on. The mirror's copy of them is checked on the way.
fn fetch(lease: &mut Lease, first: u64) -> Result<Vec<Bytes>> {
    let mut mirror = Mirror::open(lease.home)?;
    let (mut pages, mut copy, mut place) = (Vec::new(), Vec::new(), first);
    while place < lease.shelf.end().min(first + FETCH) {
        let (start, page) = lease.shelf.page_at(place)?;
        copy.clear();
        mirror.read(start, page.len(), &mut copy)?;
        if page != copy {
            mirror::warn_damaged(lease.home);
        }
        place = start + page.len() as u64;
        pages.push(page);
    }
    Ok(pages)
}

fn replay(entry: &Entry, stored: &Packed) -> Result<(Judged, bool)> {
    let log = entry.log().ok_or_else(|| Error::Database("a log cannot be read".into()))?;
    let judged = judge(&log, entry.stored());
    let agrees = judged.as_ref().is_ok_and(|(summary, ..)| stored.holds(summary));
    Ok((judged, agrees))
}

fn judge(log: &Log, stored: u64) -> Judged {
    let game = verify(log)?;
    Ok((dated(Summary::of_replayed(log, &game), stored), game, Verdict::of_valid(log)))
}
