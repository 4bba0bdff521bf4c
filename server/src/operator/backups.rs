//! The files of `backup` and `restore`.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::Operator;
use crate::storage::is_backup;

impl Operator<'_> {
    pub(super) async fn back_up(&mut self, path: &Path) -> Result<()> {
        let written = self.write_backup(path).await;
        let rows = written.with_context(|| format!("cannot write {}", path.display()))?;
        let path = path.display();
        Ok(writeln!(
            self.out,
            "Wrote {rows} rows to {path}. It holds the signing key: keep it secret."
        )?)
    }

    /// Only its owner can read the file, and it takes the place of an earlier one only when whole.
    async fn write_backup(&self, path: &Path) -> Result<u64> {
        if let Ok(found) = path.metadata() {
            let replaceable = found.is_file() && (found.len() == 0 || is_backup(File::open(path)?));
            ensure!(replaceable, "it exists, and is not an earlier backup");
        }
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        let mut file = BufWriter::new(NamedTempFile::new_in(folder)?);
        let rows = self.storage.back_up(&mut file).await?;
        let file = file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        // The new name is on the disk only once its folder is. Not every system can be told so.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(rows)
    }

    pub(super) async fn restore(&mut self, path: &Path, end_games: bool) -> Result<()> {
        let failed = || format!("cannot restore {}", path.display());
        let file = BufReader::new(File::open(path).with_context(failed)?);
        let rows =
            self.storage.restore(file, end_games.then_some(self.now)).await.with_context(failed)?;
        Ok(writeln!(self.out, "Restored {rows} rows.")?)
    }
}
