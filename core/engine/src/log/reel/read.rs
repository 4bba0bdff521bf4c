//! Reading logs from strangers, a record at a time.

use std::io::{self, BufRead, ErrorKind};

use rmp::decode::{self, NumValueReadError, ValueReadError};
use serde::de::DeserializeOwned;

use super::{HeaderRecord, Link, MAGIC, tag};
use crate::log::header::known_rules;
use crate::log::{FORMAT_VERSION, packing};
use crate::{Event, Header, Log, ReadError, Spawn, limits};

/// No payload nests deeper than a claimed board, and a deeper one could exhaust the stack.
const DEEPEST: usize = 8;

/// A log that could not be read to its end.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Broken {
    /// What is wrong. A log that is still being written is [`ReadError::Cut`].
    pub error: ReadError,
    /// The header and the events before the fault, if the header is whole.
    pub whole: Option<Box<Log>>,
}

/// The log that `bytes` start with.
pub fn decode(bytes: &[u8]) -> Result<Log, Broken> {
    Reader::new(bytes).log()
}

/// The same, for bytes that a checksum has vouched for. Skipping the links saves most of the time.
pub fn decode_unlinked(bytes: &[u8]) -> Result<Log, Broken> {
    Reader { checks_links: false, ..Reader::new(bytes) }.log()
}

/// The logs of a file, one after another. It stops after the first that is broken.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    payload: Vec<u8>,
    broken: bool,
    checks_links: bool,
}

/// Reads a log that is still growing, from where it last stopped. It is the counterpart of
/// [`Appender`](super::Appender).
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    link: Link,
}

/// What the header record of any version holds.
#[derive(serde::Deserialize)]
struct RulesNamed {
    game: String,
    rules: u64,
}

/// A fault whose place is not known yet.
enum Fault {
    Cut,
    Damaged,
    Other(ReadError),
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Log, Broken>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.broken || self.source.fill_buf().is_ok_and(<[u8]>::is_empty) {
            return None;
        }
        let log = self.log();
        self.broken = log.is_err();
        Some(log)
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads from `source`, holding no more than one log at a time.
    pub fn new(source: R) -> Self {
        Self { source, payload: Vec::new(), broken: false, checks_links: true }
    }

    fn log(&mut self) -> Result<Log, Broken> {
        let mut link = Link::default();
        let mut log = Log::new(self.header(&mut link).map_err(|fault| fault.with(None))?);
        match self.events(&mut link, &mut log) {
            Ok(()) => Ok(log),
            Err(fault) => Err(fault.with(Some(log))),
        }
    }

    fn header(&mut self, link: &mut Link) -> Result<Header, Fault> {
        let mut magic = [0; MAGIC.len()];
        self.source.read_exact(&mut magic)?;
        Fault::unless(magic == MAGIC)?;
        ReadError::check_version("format", decode::read_int(&mut self.source)?, FORMAT_VERSION)?;
        Fault::unless(self.record(link)? == tag::HEADER)?;
        let record: HeaderRecord = self.value().or_else(|malformed| {
            // Later rules may write the rest of a header in a way that these do not know.
            let named: RulesNamed = self.value()?;
            known_rules(&named.game, named.rules).and(Err(malformed))
        })?;
        let (game, rules) = known_rules(&record.game, record.rules)?;
        let header = Header {
            game,
            rules,
            options: record.options,
            seed: record.seed,
            spawns: Vec::new(),
            start: record.start,
            id: record.id,
            player: record.player,
            started: record.started,
            marks: record.marks,
            parent: record.parent,
            receipt: record.receipt,
            goal: record.goal,
        };
        header.check_limits()?;
        Ok(header)
    }

    fn events(&mut self, link: &mut Link, log: &mut Log) -> Result<(), Fault> {
        while self.event(link, log)? {}
        Ok(())
    }

    /// Reads one record into `log`. Gives `false` if that was the end.
    fn event(&mut self, link: &mut Link, log: &mut Log) -> Result<bool, Fault> {
        match self.record(link)? {
            tag::END => return Ok(false),
            tag::MOVES => self.moves(log)?,
            tag::SPAWNS if log.is_empty() => {
                let spawns = self.payload.iter().map(|&byte| Spawn::from_byte(byte));
                log.header.spawns = spawns.collect::<Option<_>>().ok_or(Fault::Damaged)?;
            }
            tag::NOTE => {
                limits::NOTES.check(log.notes.len() + 1)?;
                log.append(Event::Note(self.value()?));
            }
            tag::NAME => {
                let name: String = self.value()?;
                limits::NAME.check(name.chars().count())?;
                log.append(Event::Named(name));
            }
            tag::CLAIM => log.append(Event::Claimed(self.value()?)),
            _ => return Err(Fault::Damaged),
        }
        Ok(true)
    }

    fn moves(&self, log: &mut Log) -> Result<(), Fault> {
        let before = log.len();
        let unpacked = packing::unpack(&self.payload, &mut log.codes, &mut log.gaps);
        let checked =
            Fault::unless(unpacked.is_some()).and_then(|()| Ok(limits::MOVES.check(log.len())?));
        if checked.is_err() {
            log.codes.truncate(before);
            log.gaps.truncate(before);
        }
        log.so_far.add_moves(&log.codes[before..], &log.gaps[before..]);
        checked
    }

    /// Reads one record into `self.payload`, checks its link, and gives its tag.
    fn record(&mut self, link: &mut Link) -> Result<u8, Fault> {
        Fault::unless(decode::read_array_len(&mut self.source)? == 3)?;
        let tag = decode::read_pfix(&mut self.source)?;
        let length = decode::read_bin_len(&mut self.source)? as usize;
        match tag {
            tag::HEADER => limits::HEADER.check(length)?,
            tag::CLAIM => limits::CLAIM.check(length)?,
            tag::SPAWNS => limits::SPAWNS.check(length)?,
            _ => Fault::unless(length <= packing::RUN_BYTES)?,
        }
        self.payload.resize(length, 0);
        self.source.read_exact(&mut self.payload)?;

        let mut written = Link::default();
        Fault::unless(decode::read_bin_len(&mut self.source)? as usize == written.0.len())?;
        self.source.read_exact(&mut written.0)?;
        if self.checks_links {
            *link = link.next(tag, &self.payload);
            Fault::unless(written == *link)?;
        }
        Ok(tag)
    }

    fn value<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        let mut deserializer = rmp_serde::Deserializer::from_read_ref(&self.payload);
        deserializer.set_max_depth(DEEPEST);
        T::deserialize(&mut deserializer).map_err(ReadError::malformed)
    }
}

impl Cursor {
    /// Takes the header off `bytes`. Gives a log with no events yet, and the cursor to read them.
    pub fn begin(bytes: &mut &[u8]) -> Result<(Self, Log), ReadError> {
        let mut link = Link::default();
        let header = Reader::new(bytes).header(&mut link).map_err(|fault| fault.after(0))?;
        Ok((Self { link }, Log::new(header)))
    }

    /// Takes each whole record off `bytes`, and adds its events to `log`. Gives whether the log
    /// came to its end. After an error, `bytes` start with the record that could not be read.
    pub fn advance(&mut self, bytes: &mut &[u8], log: &mut Log) -> Result<bool, ReadError> {
        let mut reader = Reader::new(*bytes);
        while !bytes.is_empty() {
            let mut link = self.link;
            let goes_on = reader.event(&mut link, log).map_err(|fault| fault.after(log.len()))?;
            (self.link, *bytes) = (link, reader.source);
            if !goes_on {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Fault {
    fn unless(sound: bool) -> Result<(), Self> {
        if sound { Ok(()) } else { Err(Self::Damaged) }
    }

    fn after(self, moves: usize) -> ReadError {
        match self {
            Self::Cut => ReadError::Cut { moves },
            Self::Damaged => ReadError::Damaged { moves },
            Self::Other(error) => error,
        }
    }

    fn with(self, whole: Option<Log>) -> Broken {
        let error = self.after(whole.as_ref().map_or(0, Log::len));
        Broken { error, whole: whole.map(Box::new) }
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self::Other(error)
    }
}

impl From<limits::Limit> for Fault {
    fn from(limit: limits::Limit) -> Self {
        Self::Other(limit.into())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::Cut,
            _ => Self::Other(ReadError::Io(error)),
        }
    }
}

impl From<ValueReadError> for Fault {
    fn from(error: ValueReadError) -> Self {
        NumValueReadError::from(error).into()
    }
}

impl From<NumValueReadError> for Fault {
    fn from(error: NumValueReadError) -> Self {
        match error {
            NumValueReadError::InvalidMarkerRead(error)
            | NumValueReadError::InvalidDataRead(error) => error.into(),
            NumValueReadError::TypeMismatch(_) | NumValueReadError::OutOfRange => Self::Damaged,
        }
    }
}
