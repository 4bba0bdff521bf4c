//! When two logs are the same game, and which of them has come further.
//!
//! The answer rests on what was played, never on the player's name, and on the ID only as a hint:
//! names can be changed, and two homes may know one game under different IDs.

use std::cmp::Ordering;

use tilereel_engine::{Header, Log, Mark, Move, Note, reel, verify};

use crate::events::{hash_moves, hash_text};

/// How one log stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// They are different games.
    Unrelated,
    /// The other is the same game, played further.
    Behind,
    /// They have the same moves. Their notes, names and claims may differ.
    Level,
    /// It is the same game, played further.
    Ahead,
    /// They began as one game, and each has something that the other lacks.
    Split,
}

/// What tells a game from others with the same setup, and stays the same as it is played on.
#[derive(PartialEq, Eq)]
enum Beginning {
    /// The millisecond at which it began.
    Started(u64),
    /// Another program played it, so its listed tiles tell. Its date may come from a file's name.
    Foreign,
    /// It has no date, so this many moves tell: those that it had before it was first continued.
    Opening(usize),
}

fn beginning(log: &Log) -> Beginning {
    if log.marks().has(Mark::Foreign) && log.header().parent.is_none() {
        return Beginning::Foreign;
    }
    if let Some(started) = log.header().started {
        return Beginning::Started(started);
    }
    let first_dated = log.notes().iter().find(|(_, note)| *note != Note::Hint);
    Beginning::Opening(first_dated.map_or(log.len(), |&(after, _)| after))
}

/// A number that is the same for all logs of one game, by which the index finds them.
pub(crate) fn beginning_hash(log: &Log) -> u32 {
    let header = log.header();
    let mut crc = crc32fast::Hasher::new_with_initial(hash_text(header.seed.as_deref()));
    match beginning(log) {
        Beginning::Started(started) => crc.update(&started.to_le_bytes()),
        Beginning::Opening(moves) => hash_moves(log, moves, &mut crc),
        Beginning::Foreign => {
            let tiles = header.spawns.iter().map(|&spawn| <(u8, u8, u8)>::from(spawn).into());
            crc.update(tiles.collect::<Vec<[u8; 3]>>().as_flattened());
        }
    }
    for tile in header.start.iter().flat_map(|start| start.board.iter().flatten()) {
        crc.update(&tile.to_le_bytes());
    }
    crc.finalize()
}

/// How `log` stands to `other`. `same_id` says that `other` has an ID that `log` may go under.
pub(crate) fn compare(log: &Log, other: &Log, same_id: bool) -> Relation {
    let same_beginning = match (beginning(log), beginning(other)) {
        (Beginning::Opening(moves), Beginning::Opening(others)) => {
            same_id || moves == others && share_moves(log, other, moves)
        }
        (beginning, others) => beginning == others,
    };
    if !same_beginning || setup(log) != setup(other) {
        return Relation::Unrelated;
    }
    let (played, others) = (moves_that_count(log), moves_that_count(other));
    if !share_moves(log, other, played.min(others)) {
        return Relation::Split;
    }
    let is_hinted = |log: &Log| log.marks().has(Mark::Hint);
    match (played, log.len(), log.gaps()).cmp(&(others, other.len(), other.gaps())) {
        Ordering::Equal => Relation::Level,
        // Letting the longer one stand for both would take the mark away.
        Ordering::Less if is_hinted(log) && !is_hinted(other) => Relation::Split,
        Ordering::Greater if is_hinted(other) && !is_hinted(log) => Relation::Split,
        Ordering::Less => Relation::Behind,
        Ordering::Greater => Relation::Ahead,
    }
}

/// Of two logs of one game, which has more moves.
pub(crate) fn compare_moves(log: &Log, other: &Log) -> Ordering {
    moves_that_count(log).cmp(&moves_that_count(other))
}

/// Of two logs that are level, which has the later notes. Every home gives the same answer.
pub(crate) fn compare_notes(log: &Log, other: &Log) -> Ordering {
    let time = |&(_, note): &(usize, Note)| match note {
        Note::Suspended(at) | Note::Resumed(at) | Note::Finished(at) => Some(at),
        _ => None,
    };
    let key = |log: &Log| {
        let notes = log.notes();
        (log.marks().has(Mark::Hint), notes.len(), notes.iter().rev().find_map(time))
    };
    key(log).cmp(&key(other))
}

pub(crate) fn is_over(log: &Log) -> bool {
    verify(log).is_ok_and(|game| game.outcome().over)
}

/// Of two logs of one game, the key of the shorter is the start of the other's, unless they split.
pub(crate) fn sort_key(log: &Log) -> Vec<u8> {
    let mut key = reel::encode(&Log::new(setup(log)));
    for step in log.moves().take(moves_that_count(log)) {
        key.push(step.code);
        key.extend(step.gap_ms.to_le_bytes());
    }
    key
}

/// The header without what may differ between copies of one game.
fn setup(log: &Log) -> Header {
    let mut header = log.header().clone();
    (header.id, header.player, header.started, header.receipt) = (None, None, None, None);
    // A copy that has been through tilereel 1.0 has lost its goal.
    header.goal = None;
    header.options = header.game.complete(&header.options).unwrap_or(header.options);
    header
}

fn share_moves(log: &Log, other: &Log, count: usize) -> bool {
    log.codes()[..count] == other.codes()[..count] && log.gaps()[..count] == other.gaps()[..count]
}

/// Time passes in a real-time game that is only opened. That is no move, unless it ended the game.
fn moves_that_count(log: &Log) -> usize {
    let waits = log.codes().iter().rev().take_while(|&&code| code == Move::WAIT).count();
    if waits == 0 || is_over(log) { log.len() } else { log.len() - waits }
}
