//! A note of how sled's files were left, so that they need not be searched before each opening.
//!
//! Opening sled erases whatever it finds out of order. If its files came from a backup or another
//! machine, that may be the only copy of a game.

use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

use crate::disk::{self, names_in};
use crate::entry::Fingerprint;
use crate::error::Result;
use crate::home::Home;
use crate::mirror::Mirror;

/// Notes that the files in `folder` hold what the mirror does, up to `last_entry`.
pub(crate) fn write(home: &Home, folder: &Path, last_entry: Fingerprint) {
    let bytes = rmp_serde::to_vec(&(last_entry, checksum(folder))).expect("it is plain data");
    // A stamp that is missing or torn only means a search.
    let _ = fs::write(&home.stamp, bytes);
}

/// Whether the files in `folder` are as they were left, and `mirror` has all that they held then.
pub(crate) fn is_unchanged(home: &Home, folder: &Path, mirror: &mut Mirror) -> Result<bool> {
    let bytes = disk::read(&home.stamp).unwrap_or_default();
    match rmp_serde::from_slice::<(Fingerprint, u32)>(&bytes) {
        Ok((last_entry, noted)) if noted == checksum(folder) => mirror.has(last_entry),
        _ => Ok(false),
    }
}

/// A checksum of the names, sizes and times of what is in `folder`.
fn checksum(folder: &Path) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for name in names_in(folder).unwrap_or_default() {
        crc.update(name.as_bytes());
        if let Ok(file) = fs::metadata(folder.join(name)) {
            let age = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            crc.update(&file.len().to_le_bytes());
            crc.update(&age.unwrap_or_default().as_nanos().to_le_bytes());
        }
    }
    crc.finalize()
}
