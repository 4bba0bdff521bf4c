//! The two passes of a solution.
//!
//! A position here is a board that has just slid. A move adds 2 or 4 to the sum of its tiles, so
//! the positions with one sum are a layer, which leads only to the next two. One pass lists the
//! layers upwards, and the other works out their values downwards, holding three at a time.

use std::collections::{BTreeMap, HashMap, HashSet};

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::keys;
use super::problem::Problem;
use super::table::Table;
use crate::error::Error;
use crate::progress::{Report, tell};

/// Fewer positions than this are not worth another thread.
const LEAST_TASK: usize = 2048;
/// So many positions go through each step together, so that their look-ups wait for memory at once.
const BATCH: usize = 128;
/// Progress is counted up to this, half in each pass.
const WHOLE: u64 = 1000;

pub(super) type Values = HashMap<u64, f64, FixedState>;
/// The keys of the positions to start from, by their sums.
pub(super) type Roots = BTreeMap<u32, Vec<u64>>;

/// All that follows some positions, as far as a table does not know it.
pub(super) struct Layers {
    problem: Problem,
    layers: Vec<Layer>,
    positions: u64,
}

struct Layer {
    sum: u32,
    /// The positions that are to be solved.
    keys: Box<[u8]>,
    /// Those that the table had.
    known: Vec<(u64, f64)>,
}

/// A layer that has been solved.
pub(super) struct Solved<'a> {
    pub(super) sum: u32,
    pub(super) keys: &'a [u64],
    pub(super) values: &'a [f64],
    /// The same by key, with those that the table had.
    pub(super) by_key: &'a Values,
}

impl Layers {
    /// Lists what follows `roots`. Gives up once more than `limit` positions have been listed
    /// without coming to layers that the table answers in full.
    pub(super) fn list(
        problem: Problem,
        roots: &Roots,
        table: Option<&Table>,
        limit: u64,
        report: Report,
    ) -> Result<Option<Self>, Error> {
        let mut listed = Self { problem, layers: Vec::new(), positions: 0 };
        let (Some(&first), Some(&last)) = (roots.keys().next(), roots.keys().next_back()) else {
            return Ok(Some(listed));
        };
        // Where the layers end is only known once they do.
        let likely_end = (problem.last_tile() * 3 / 2).max(u64::from(last) + 2);
        let (mut before, mut unanswered) = ([Vec::new(), Vec::new()], 0);
        for sum in (first..).step_by(2) {
            let mut keys = followers(problem, &before);
            keys.extend(roots.get(&sum).into_iter().flatten());
            keys.par_sort_unstable();
            keys.dedup();
            let known = table.map_or_else(Vec::new, |table| take_known(&mut keys, sum, table));
            if keys.is_empty() && before[0].is_empty() {
                if sum > last && known.is_empty() {
                    break;
                }
                unanswered = 0;
            }
            unanswered += keys.len() as u64;
            if unanswered > limit {
                return Ok(None);
            }
            listed.positions += keys.len() as u64;
            listed.layers.push(Layer { sum, keys: keys::compress(&keys), known });
            before = [keys, std::mem::take(&mut before[0])];
            let done = WHOLE / 2 * u64::from(sum - first) / (likely_end - u64::from(first));
            tell(report, done.min(WHOLE / 2), WHOLE)?;
        }
        Ok(Some(listed))
    }

    /// How many positions there are to solve.
    pub(super) fn positions(&self) -> u64 {
        self.positions
    }

    pub(super) fn last_sum(&self) -> u32 {
        self.layers.last().map_or(0, |layer| layer.sum)
    }

    /// Works out the values, and hands each layer to `take`, the last first.
    pub(super) fn solve(
        self,
        report: Report,
        mut take: impl FnMut(Solved) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut after, mut done) = (<[Values; 2]>::default(), 0);
        for Layer { sum, keys, known } in self.layers.into_iter().rev() {
            let keys = keys::expand(&keys);
            let follower = |exponent: u8, key| after[usize::from(exponent) - 1][&key];
            let batches = keys.par_chunks(BATCH).with_min_len(LEAST_TASK / BATCH);
            let values: Vec<f64> =
                batches.flat_map_iter(|batch| self.problem.values(batch, follower)).collect();

            after.swap(0, 1);
            after[0].clear();
            after[0].extend(keys.iter().copied().zip(values.iter().copied()).chain(known));
            take(Solved { sum, keys: &keys, values: &values, by_key: &after[0] })?;
            done += keys.len() as u64;
            tell(report, WHOLE / 2 + WHOLE / 2 * done / self.positions.max(1), WHOLE)?;
        }
        Ok(())
    }
}

/// The positions that a 2 leads to from the layer `before`, and a 4 from the one before that.
/// Each task lists each of them once.
fn followers(problem: Problem, before: &[Vec<u64>; 2]) -> Vec<u64> {
    let spawns: Vec<_> = problem.spawns().map(|(exponent, _)| exponent).collect();
    let longest = before[0].len().max(before[1].len());
    let tasks = (longest / LEAST_TASK).clamp(1, rayon::current_num_threads());
    let list = |task: usize| {
        let mut found =
            HashSet::with_capacity_and_hasher(2 * longest / tasks, FixedState::default());
        for &exponent in &spawns {
            let layer = &before[usize::from(exponent) - 1];
            let share = &layer[layer.len() * task / tasks..layer.len() * (task + 1) / tasks];
            for batch in share.chunks(BATCH) {
                found.extend(problem.followers(batch, exponent));
            }
        }
        Vec::from_iter(found)
    };
    (0..tasks).into_par_iter().map(list).collect::<Vec<_>>().concat()
}

/// Takes the positions that `table` has out of `keys`, and gives them with their values.
fn take_known(keys: &mut Vec<u64>, sum: u32, table: &Table) -> Vec<(u64, f64)> {
    let mut known = Vec::new();
    if Table::keeps(sum)
        && !keys.is_empty()
        && let Some(part) = table.read(sum)
    {
        keys.retain(|&key| part.value(key).map(|value| known.push((key, value))).is_none());
    }
    known
}
