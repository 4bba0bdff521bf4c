//! Writing files that appear whole or not at all, and never over another unless told to.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;
use tilereel_engine::limits;

/// A file or standard output.
pub(crate) struct Destination {
    writer: BufWriter<Box<dyn Write>>,
    draft: Option<Draft>,
}

/// A file under a temporary name.
struct Draft {
    file: File,
    temporary: TempPath,
    path: PathBuf,
    overwrite: bool,
}

/// Such a path holds nothing to lose, and must not be replaced by a file.
pub(crate) fn is_device_or_pipe(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Some network and shared mounts cannot sync at all, which is no reason to lose the file.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}

impl Destination {
    /// `None` is standard output.
    pub(crate) fn new(path: Option<PathBuf>, overwrite: bool) -> Result<Self> {
        let direct = |writer: Box<dyn Write>| Self { writer: BufWriter::new(writer), draft: None };
        let Some(path) = path else { return Ok(direct(Box::new(crate::output::stdout()))) };
        let cannot_write = || format!("cannot write {}", path.display());
        ensure!(!path.is_dir(), "{} is a folder; give -o the name of a file", path.display());
        if is_device_or_pipe(&path) {
            return Ok(direct(Box::new(
                File::options().write(true).open(&path).with_context(cannot_write)?,
            )));
        }
        ensure!(
            overwrite || !path.exists(),
            "{} exists; choose another name with -o, or add --force",
            path.display()
        );
        let folder = path.parent().unwrap_or(Path::new(""));
        // Made as any file is, so that it gets the usual permissions.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        let (file, temporary) = draft.with_context(cannot_write)?.into_parts();
        let writer: Box<dyn Write> = Box::new(file.try_clone()?);
        Ok(Self { draft: Some(Draft { file, temporary, path, overwrite }), ..direct(writer) })
    }

    /// Gives the file's path, if it is one.
    pub(crate) fn finish(mut self) -> Result<Option<PathBuf>> {
        self.writer.flush()?;
        drop(self.writer);
        let Some(Draft { file, temporary, path, overwrite }) = self.draft else { return Ok(None) };
        sync(&file).with_context(|| format!("cannot write {}", path.display()))?;
        drop(file);
        let named =
            if overwrite { temporary.persist(&path) } else { temporary.persist_noclobber(&path) };
        named.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(path))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Logs in `NAME.reel`, then `NAME.2.reel` and so on, each small enough to be imported again.
pub(crate) struct Volumes {
    first: Option<PathBuf>,
    overwrite: bool,
    current: Destination,
    current_bytes: usize,
    finished: Vec<PathBuf>,
}

impl Volumes {
    pub(crate) fn new(first: Option<PathBuf>, overwrite: bool) -> Result<Self> {
        let current = Destination::new(first.clone(), overwrite)?;
        Ok(Self { first, overwrite, current, current_bytes: 0, finished: Vec::new() })
    }

    pub(crate) fn write(&mut self, log: &[u8]) -> Result<()> {
        let is_full =
            self.current.draft.is_some() && self.current_bytes + log.len() > limits::FILE.most();
        if is_full && let Some(first) = &self.first {
            let mut next = first.with_extension((self.finished.len() + 2).to_string());
            next.add_extension(first.extension().unwrap_or_default());
            let next = Destination::new(Some(next), self.overwrite)?;
            self.finished.extend(std::mem::replace(&mut self.current, next).finish()?);
            self.current_bytes = 0;
        }
        self.current_bytes += log.len();
        Ok(self.current.write_all(log)?)
    }

    pub(crate) fn finish(mut self) -> Result<Vec<PathBuf>> {
        self.finished.extend(self.current.finish()?);
        Ok(self.finished)
    }
}
