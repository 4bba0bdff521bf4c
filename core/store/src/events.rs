//! A log seen as a row of events.

use tilereel_engine::{Claim, Event, Log};

/// How far a log had come at some moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    moves: usize,
    notes: usize,
    player: Option<String>,
    claim: Option<Claim>,
}

impl Position {
    /// Where `log` stands now.
    pub(crate) fn end_of(log: &Log) -> Self {
        Self {
            moves: log.len(),
            notes: log.notes().len(),
            player: log.header().player.clone(),
            claim: log.claim().cloned(),
        }
    }
}

/// The events that `log` has gained since `position`, in order. A new name comes last.
pub(crate) fn since(log: &Log, position: &Position) -> Vec<Event> {
    let mut notes = log.notes().get(position.notes..).unwrap_or_default().iter().peekable();
    let mut claim = log.claim().filter(|&claim| position.claim.as_ref() != Some(claim));
    let mut events = Vec::new();
    for index in position.moves..=log.len() {
        if let Some(claim) = claim.take_if(|claim| claim.after <= index) {
            events.push(Event::Claimed(claim.results.clone()));
        }
        while let Some(&(_, note)) = notes.next_if(|&&(after, _)| after <= index) {
            events.push(Event::Note(note));
        }
        events.extend(log.move_at(index).map(Event::Move));
    }
    if log.header().player != position.player {
        events.extend(log.header().player.clone().map(Event::Named));
    }
    events
}

/// `log` as it was when it had so many `moves`, and at most so many `notes`.
pub(crate) fn rewind(log: Log, moves: usize, notes: usize) -> Log {
    if log.len() <= moves && log.notes().len() <= notes {
        return log;
    }
    let mut earlier = Log::new(log.header().clone());
    for event in since(&log, &Position::default()) {
        match event {
            Event::Move(_) if earlier.len() == moves => break,
            Event::Note(_) if earlier.notes().len() == notes => {}
            event => earlier.append(event),
        }
    }
    earlier
}

/// A checksum of the first `count` moves, with their times.
pub(crate) fn hash_moves(log: &Log, count: usize, crc: &mut crc32fast::Hasher) {
    crc.update(&log.codes()[..count]);
    let mut bytes = [[0; 4]; 256];
    for gaps in log.gaps()[..count].chunks(bytes.len()) {
        bytes.iter_mut().zip(gaps).for_each(|(bytes, gap)| *bytes = gap.to_le_bytes());
        crc.update(bytes[..gaps.len()].as_flattened());
    }
}

/// A checksum of a text, which the index holds in its place.
pub(crate) fn hash_text(text: Option<&str>) -> u32 {
    crc32fast::hash(text.unwrap_or_default().as_bytes())
}
