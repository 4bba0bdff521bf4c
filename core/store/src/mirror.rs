//! The point of commit: one file of entries, which only grows.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use crate::disk::{self, if_present, open_writable};
use crate::entry::{self, Chain, Entry, Fingerprint};
use crate::error::{At, Error, Result};
use crate::home::Home;

/// A reader of the mirror, as long as it was when opened. It needs no lock.
pub(crate) struct Mirror<'a> {
    home: &'a Home,
    file: Option<BufReader<File>>,
    position: u64,
    pub(crate) length: u64,
}

/// What one pass over the mirror shows.
pub(crate) struct Survey {
    /// Where the sound entries end.
    pub(crate) end: u64,
    /// The offsets of the entries that a later one continues.
    pub(crate) continued: HashSet<u64>,
    /// Whether more is wrong after `end` than a kill leaves of an append.
    pub(crate) is_damaged: bool,
}

impl<'a> Mirror<'a> {
    pub(crate) fn open(home: &'a Home) -> Result<Self> {
        let file = if_present(File::open(&home.mirror)).at(&home.mirror)?;
        let metadata = file.as_ref().map(File::metadata).transpose().at(&home.mirror)?;
        let length = metadata.map_or(0, |metadata| metadata.len());
        Ok(Self { home, file: file.map(BufReader::new), position: 0, length })
    }

    /// Whether this is the mirror that `fingerprint` was taken from, and is no shorter than then.
    pub(crate) fn has(&mut self, fingerprint: Fingerprint) -> Result<bool> {
        if fingerprint.end > self.length {
            return Ok(false);
        }
        let head = self.read(fingerprint.start, entry::HEAD as u64)?;
        Ok(fingerprint.end == 0 || Fingerprint::claimed(&head) == Some(fingerprint))
    }

    /// Whether it has a sound copy of `entry`.
    pub(crate) fn contains(&mut self, entry: &Entry) -> Result<bool> {
        Ok(self.read(entry.fingerprint.start, entry.bytes.len() as u64)? == *entry.bytes)
    }

    /// The entry at `offset`, if there is a sound one.
    pub(crate) fn entry(&mut self, offset: u64) -> Result<Option<Entry<'static>>> {
        let claimed = Fingerprint::claimed(&self.read(offset, entry::HEAD as u64)?);
        let Some(fingerprint) = claimed.filter(|claimed| claimed.start == offset) else {
            return Ok(None);
        };
        let bytes = self.read(offset, fingerprint.end - offset)?;
        Ok(Entry::read(&bytes).is_some().then(|| Entry { fingerprint, bytes: bytes.into() }))
    }

    /// The game whose latest entry is at `offset`, if all of its entries are sound.
    pub(crate) fn chain(&mut self, offset: u64) -> Result<Option<Chain>> {
        let Some(latest) = self.entry(offset)? else { return Ok(None) };
        let chain = Chain::ending_with(latest, |previous| self.entry(previous.start))?;
        Ok(chain.is_whole().then_some(chain))
    }

    /// Reads every entry from `offset` on.
    pub(crate) fn survey(&mut self, offset: u64) -> Result<Survey> {
        let mut survey = Survey { end: offset, continued: HashSet::new(), is_damaged: false };
        while let Some(entry) = self.entry(survey.end)? {
            if let Some(previous) = entry.previous() {
                if previous.end > survey.end || !self.has(previous)? {
                    break;
                }
                survey.continued.insert(previous.start);
            }
            survey.end = entry.fingerprint.end;
        }
        let rest = self.read(survey.end, u64::MAX)?;
        let is_torn = rest.len() < entry::HEAD
            || rest.iter().all(|&byte| byte == 0)
            || Fingerprint::claimed(&rest).is_some_and(|it| it.end - it.start > rest.len() as u64);
        survey.is_damaged = !is_torn || Entry::scan(&rest).next().is_some();
        Ok(survey)
    }

    /// The `count` bytes at `offset`, or as many as there are.
    fn read(&mut self, offset: u64, count: u64) -> Result<Vec<u8>> {
        let count = count.min(self.length.saturating_sub(offset));
        let mut bytes = Vec::with_capacity(count as usize);
        if let Some(file) = self.file.as_mut().filter(|_| count > 0) {
            file.seek_relative(offset as i64 - self.position as i64).at(&self.home.mirror)?;
            file.take(count).read_to_end(&mut bytes).at(&self.home.mirror)?;
            self.position = offset + bytes.len() as u64;
        }
        Ok(bytes)
    }
}

pub(crate) fn length(home: &Home) -> Result<u64> {
    Ok(disk::size(&home.mirror)?.unwrap_or(0))
}

pub(crate) fn damaged(home: &Home) -> Error {
    Error::Damaged(home.mirror.clone())
}

/// Makes `entries` all that follows `end`, on the disk. If that fails, nothing follows it.
pub(crate) fn append(home: &Home, end: u64, entries: &[u8]) -> Result<()> {
    let mut file = open_writable(&home.mirror).at(&home.mirror)?;
    let mut write = || -> io::Result<()> {
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        file.write_all(entries)?;
        disk::sync(&file)?;
        if end == 0 { home.sync_folders() } else { Ok(()) }
    };
    let written = write();
    if written.is_err() {
        // If this fails too, the next append cuts the torn end off.
        let _ = file.set_len(end);
    }
    written.at(&home.mirror)
}
