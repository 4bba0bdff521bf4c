//! What a journal or an entry holds: a whole log, or what one sitting added to a stored log.
//!
//! A whole log is a plain reel. A continuation is `MAGIC`, the four numbers of its [`Base`], and a
//! reel of the new events, whose header has only the game, its rules and the ID.

use tilereel_engine::reel::{self, Appender, Cursor};
use tilereel_engine::{Event, Header, Id, Log, Mark, ReadError};

use crate::events::{self, Position, hash_moves, hash_text};

pub(crate) const MAGIC: &[u8] = b"\xc1TRC";
/// The bytes of a continuation before its reel.
pub(crate) const PREFIX: usize = MAGIC.len() + 4 * 4;

/// The state of a game that a continuation starts from. It names content, not a place in a file,
/// so any copy of the game that has come as far will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Base {
    pub(crate) moves: u32,
    notes: u32,
    pub(crate) seed_hash: u32,
    checksum: u32,
}

impl Base {
    fn of(log: &Log) -> Self {
        let mut crc = crc32fast::Hasher::new();
        crc.update(&log.header().started.unwrap_or(0).to_le_bytes());
        crc.update(&[log.marks().has(Mark::Hint).into()]);
        hash_moves(log, log.len(), &mut crc);
        Self {
            moves: log.len() as u32,
            notes: log.notes().len() as u32,
            seed_hash: hash_text(log.header().seed.as_deref()),
            checksum: crc.finalize(),
        }
    }

    /// The base that `bytes` start with, if they are a continuation, and the reel after it.
    fn split(bytes: &[u8]) -> (Option<Self>, &[u8]) {
        let numbers = bytes.strip_prefix(MAGIC).and_then(|rest| rest.as_chunks().0.first_chunk());
        match numbers.map(|numbers| numbers.map(u32::from_le_bytes)) {
            Some([moves, notes, seed_hash, checksum]) => {
                (Some(Self { moves, notes, seed_hash, checksum }), &bytes[PREFIX..])
            }
            None => (None, bytes),
        }
    }

    fn to_bytes(self) -> Vec<u8> {
        let numbers = [self.moves, self.notes, self.seed_hash, self.checksum];
        [MAGIC, numbers.map(u32::to_le_bytes).as_flattened()].concat()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Segment {
    /// `None` if `log` is the whole game.
    pub(crate) base: Option<Base>,
    pub(crate) log: Log,
}

/// What could be read of a segment that may be cut, damaged or still growing.
pub(crate) struct Reading {
    pub(crate) segment: Segment,
    pub(crate) cursor: Cursor,
    /// How many bytes are whole records.
    pub(crate) size: usize,
    /// Whether the last of those is the end, which a journal does not have.
    pub(crate) has_end: bool,
    /// What is wrong with the bytes after them.
    pub(crate) fault: Option<ReadError>,
}

impl Segment {
    /// Reads the segment of an entry whose CRC is right.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let (base, reel) = Base::split(bytes);
        Some(Self { base, log: reel::decode_unlinked(reel).ok()? })
    }

    /// Reads as much as is whole. It fails only if the header is not.
    pub(crate) fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
        let (base, mut rest) = Base::split(bytes);
        let (mut cursor, mut log) = Cursor::begin(&mut rest)?;
        let advanced = cursor.advance(&mut rest, &mut log);
        let (size, has_end) = (bytes.len() - rest.len(), matches!(advanced, Ok(true)));
        Ok(Reading { segment: Self { base, log }, cursor, size, has_end, fault: advanced.err() })
    }

    pub(crate) fn id(&self) -> Option<Id> {
        self.log.header().id
    }

    /// How many moves its game has at its end.
    pub(crate) fn moves(&self) -> usize {
        self.base.map_or(0, |base| base.moves as usize) + self.log.len()
    }

    /// The bytes of a journal that holds it.
    pub(crate) fn to_journal(&self) -> Vec<u8> {
        [self.base.map(Base::to_bytes).unwrap_or_default(), Appender::begin(&self.log).1].concat()
    }

    /// Adds the events of the continuation that follows this segment.
    pub(crate) fn extend(&mut self, next: &Self) {
        next.append_to(&mut self.log);
    }

    /// The whole game, if `stored` holds the base of this continuation.
    pub(crate) fn continue_from(&self, stored: Log) -> Option<Log> {
        let base = self.base?;
        let mut log = events::rewind(stored, base.moves as usize, base.notes as usize);
        // Another machine may have opened the game more or less often.
        if (Base { notes: base.notes, ..Base::of(&log) }) != base {
            return None;
        }
        self.append_to(&mut log);
        Some(log)
    }

    fn append_to(&self, log: &mut Log) {
        events::since(&self.log, &Position::default()).into_iter().for_each(|it| log.append(it));
    }
}

/// The first bytes of a journal that continues `stored`, and the appender of what follows.
pub(crate) fn begin_continuation(stored: &Log) -> (Appender, Vec<u8>) {
    let (appender, reel) = Appender::begin(&only_events(stored, &[]));
    (appender, [Base::of(stored).to_bytes(), reel].concat())
}

/// The continuation that turns `stored` into `log`, unless that takes more than adding events.
pub(crate) fn encode_continuation(stored: &Log, log: &Log) -> Option<Vec<u8>> {
    let added = events::since(log, &Position::end_of(stored));
    let mut result = stored.clone();
    added.iter().for_each(|event| result.append(event.clone()));
    let reel = (result == *log).then(|| reel::encode(&only_events(stored, &added)))?;
    Some([Base::of(stored).to_bytes(), reel].concat())
}

fn only_events(game: &Log, events: &[Event]) -> Log {
    let mut header = Header::new(game.header().game);
    (header.rules, header.id) = (game.header().rules, game.header().id);
    let mut log = Log::new(header);
    events.iter().for_each(|event| log.append(event.clone()));
    log
}
