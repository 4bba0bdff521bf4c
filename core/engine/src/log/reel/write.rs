//! Writing a log, whole or event by event.

use serde::Serialize;

use super::{HeaderRecord, Link, MAGIC, tag};
use crate::log::{FORMAT_VERSION, packing};
use crate::{Event, Log};

const INFALLIBLE: &str = "writing plain data to memory cannot fail";

/// The bytes of `log`, with its end. A file may hold several, one after another.
pub fn encode(log: &Log) -> Vec<u8> {
    let (mut appender, mut bytes) = Appender::begin(log);
    appender.record(tag::END, &[], &mut bytes);
    bytes
}

/// Writes a log that is still growing, and so has no end.
#[derive(Clone, Copy, Debug)]
pub struct Appender {
    link: Link,
}

impl Appender {
    /// The bytes of `log` so far, and the appender of what follows.
    pub fn begin(log: &Log) -> (Self, Vec<u8>) {
        let mut appender = Self { link: Link::default() };
        let mut bytes = MAGIC.to_vec();
        rmp::encode::write_uint(&mut bytes, FORMAT_VERSION).expect(INFALLIBLE);
        appender.header(log, &mut bytes);

        let mut written = 0;
        let mut claim = log.claim();
        let notes = log.notes().iter().map(|&(after, note)| (after, Some(note)));
        for (after, note) in notes.chain([(log.len(), None)]) {
            if let Some(claim) = claim.take_if(|claim| claim.after <= after) {
                appender.moves(log, written..claim.after, &mut bytes);
                appender.value(tag::CLAIM, &claim.results, &mut bytes);
                written = claim.after;
            }
            appender.moves(log, written..after, &mut bytes);
            written = after;
            if let Some(note) = note {
                appender.value(tag::NOTE, &note, &mut bytes);
            }
        }
        (appender, bytes)
    }

    /// Adds the record of `event` to `bytes`.
    pub fn append(&mut self, event: &Event, bytes: &mut Vec<u8>) {
        match event {
            Event::Move(step) => {
                self.record(tag::MOVES, &packing::pack(&[step.code], &[step.gap_ms]), bytes);
            }
            Event::Note(note) => self.value(tag::NOTE, note, bytes),
            Event::Named(name) => self.value(tag::NAME, name, bytes),
            Event::Claimed(results) => self.value(tag::CLAIM, results, bytes),
        }
    }

    fn header(&mut self, log: &Log, bytes: &mut Vec<u8>) {
        let header = log.header();
        let record = HeaderRecord {
            game: header.game.name().into(),
            rules: header.rules.into(),
            options: header.options.clone(),
            seed: header.seed.clone(),
            start: header.start.clone(),
            id: header.id,
            player: header.player.clone(),
            started: header.started,
            marks: header.marks,
            parent: header.parent,
            receipt: header.receipt.clone(),
            goal: header.goal,
        };
        self.value(tag::HEADER, &record, bytes);
        if !header.spawns.is_empty() {
            let spawns: Vec<u8> = header.spawns.iter().map(|spawn| spawn.to_byte()).collect();
            self.record(tag::SPAWNS, &spawns, bytes);
        }
    }

    fn moves(&mut self, log: &Log, moves: std::ops::Range<usize>, bytes: &mut Vec<u8>) {
        let codes = log.codes()[moves.clone()].chunks(packing::RUN);
        for (codes, gaps) in codes.zip(log.gaps()[moves].chunks(packing::RUN)) {
            self.record(tag::MOVES, &packing::pack(codes, gaps), bytes);
        }
    }

    fn value(&mut self, tag: u8, value: &impl Serialize, bytes: &mut Vec<u8>) {
        self.record(tag, &rmp_serde::to_vec_named(value).expect(INFALLIBLE), bytes);
    }

    fn record(&mut self, tag: u8, payload: &[u8], bytes: &mut Vec<u8>) {
        self.link = self.link.next(tag, payload);
        rmp::encode::write_array_len(bytes, 3).expect(INFALLIBLE);
        rmp::encode::write_pfix(bytes, tag).expect(INFALLIBLE);
        rmp::encode::write_bin(bytes, payload).expect(INFALLIBLE);
        rmp::encode::write_bin(bytes, &self.link.0).expect(INFALLIBLE);
    }
}
