//! The second copy of every log: one file of entries, which only grows.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use crate::entry::{self, Entry};
use crate::error::{At, Error, Result};
use crate::home::{Home, if_present};
use crate::lock::open_writable;

/// A reader of the mirror, as long as it was when opened. It needs no lease.
pub(crate) struct Mirror<'a> {
    home: &'a Home,
    file: Option<BufReader<File>>,
    position: u64,
    pub(crate) length: u64,
}

impl<'a> Mirror<'a> {
    pub(crate) fn open(home: &'a Home) -> Result<Self> {
        let file = if_present(File::open(&home.mirror)).at(&home.mirror)?.map(BufReader::new);
        Ok(Self { home, file, position: 0, length: length(home)? })
    }

    /// Adds the entry at `place` to `bytes`, if there is a sound one.
    pub(crate) fn read_entry(&mut self, place: u64, bytes: &mut Vec<u8>) -> Result<bool> {
        let start = bytes.len();
        self.read(place, entry::HEAD, bytes)?;
        let length = Entry::claimed_length(&bytes[start..]);
        if let Some(length) = length.filter(|&length| place + length as u64 <= self.length) {
            self.read(self.position, length - entry::HEAD, bytes)?;
        }
        let sound = Entry::read(&bytes[start..]).is_some_and(|entry| entry.place == place);
        if !sound {
            bytes.truncate(start);
        }
        Ok(sound)
    }

    /// Adds the `count` bytes at `place` to `bytes`, or as many as there are.
    pub(crate) fn read(&mut self, place: u64, count: usize, bytes: &mut Vec<u8>) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.seek_relative(place as i64 - self.position as i64).at(&self.home.mirror)?;
        let read = file.take(count as u64).read_to_end(bytes).at(&self.home.mirror)?;
        self.position = place + read as u64;
        Ok(())
    }
}

pub(crate) fn length(home: &Home) -> Result<u64> {
    Ok(if_present(fs::metadata(&home.mirror)).at(&home.mirror)?.map_or(0, |file| file.len()))
}

pub(crate) fn damaged(home: &Home) -> Error {
    Error::Damaged(home.mirror.clone())
}

pub(crate) fn warn_damaged(home: &Home) {
    let path = home.mirror.display();
    home.warn(format!("{path}, the second copy of the games, is damaged; run `tilereel doctor`"));
}

/// Makes `entries` all that follows `end`, on the disk. If that fails, nothing follows it.
pub(crate) fn append(home: &Home, end: u64, entries: &[u8]) -> Result<()> {
    let mut file = open_writable(&home.mirror).at(&home.mirror)?;
    let mut write = || -> io::Result<()> {
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        file.write_all(entries)?;
        file.sync_data()?;
        if end == 0 { home.sync_folders() } else { Ok(()) }
    };
    let written = write();
    if written.is_err() {
        // If this fails too, the next append cuts the torn end off.
        let _ = file.set_len(end);
    }
    written.at(&home.mirror)
}
