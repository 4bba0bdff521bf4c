//! The solver's tables, as files that can be deleted at any time.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use tilereel_coach::TableStore;

/// No part of a table comes near this size.
const LARGEST_PART: u64 = 16 << 20;

/// Holds a folder for each table, with a file for each part.
pub(crate) struct TableFolder(pub(crate) PathBuf);

impl TableStore for TableFolder {
    fn read(&self, table: &str, part: &str) -> Option<Vec<u8>> {
        let path = self.0.join(table).join(part);
        let size = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.len().min(LARGEST_PART);
        let mut bytes = Vec::with_capacity(size as usize);
        File::open(path).ok()?.take(size).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// A part has a checksum, and every process writes the same bytes. So it needs no temporary
    /// file, which a kill would leave behind, and no lock.
    fn write(&self, table: &str, part: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = self.0.join(table);
        let written =
            fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(part), bytes));
        written.map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))
    }
}
