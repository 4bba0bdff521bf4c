//! The few things that are done to any file or folder.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::{At, Result};

/// Opens a file for writing as it is, or creates it.
pub(crate) fn open_writable(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

/// Turns "there is no such file" into `None`.
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// The bytes of a file. One that does not exist has none.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(if_present(fs::read(path)).at(path)?.unwrap_or_default())
}

/// The size of a file, if it exists.
pub(crate) fn size(path: &Path) -> Result<Option<u64>> {
    Ok(if_present(fs::metadata(path)).at(path)?.map(|file| file.len()))
}

/// Removes a file that does no harm if it stays.
pub(crate) fn discard(path: impl AsRef<Path>) {
    let _ = fs::remove_file(path);
}

/// Removes a file, or a folder with all in it. It need not exist.
pub(crate) fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    if_present(removed).at(path).map(drop)
}

pub(crate) fn write_synced(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = File::create(path).at(path)?;
    file.write_all(bytes).and_then(|()| sync(&file)).at(path)
}

/// Fails if the disk of `folder` is known to have less than `bytes` free.
pub(crate) fn check_room(folder: &Path, bytes: u64) -> io::Result<()> {
    match fs2::available_space(folder) {
        Ok(room) if room < bytes => Err(ErrorKind::StorageFull.into()),
        _ => Ok(()),
    }
}

/// What is in a folder, in order. One that does not exist holds nothing.
pub(crate) fn paths_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in if_present(fs::read_dir(folder)).at(folder)?.into_iter().flatten() {
        paths.push(entry.at(folder)?.path());
    }
    paths.sort_unstable();
    Ok(paths)
}

/// The plain files at `path` and below. Links to folders are followed only at the top.
pub(crate) fn files_in(path: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    let walk = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = walk.map(|entry| Ok(entry?.into_path()));
    paths.filter(|path: &io::Result<PathBuf>| !path.as_ref().is_ok_and(|path| !path.is_file()))
}

/// The names of its [paths](paths_in).
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>> {
    Ok(paths_in(folder)?.iter().map(|path| name_of(path).into_owned()).collect())
}

pub(crate) fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// Waits until a file is on the disk, as far as its file system offers that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        // Some mounts refuse the call that std makes, such as Apple's F_FULLFSYNC, but not this.
        #[cfg(unix)]
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(Into::into),
        synced => synced,
    }
    .or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Makes the names in a folder outlast a power cut, as far as its file system offers that.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file, and logs its changes by itself.
    if cfg!(windows) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if is_unsupported(&error) || error.kind() == ErrorKind::PermissionDenied => {
            Ok(())
        }
        synced => synced,
    }
}

/// Whether the file system of the file at `path` refuses to sync files.
pub(crate) fn cannot_sync(path: &Path) -> bool {
    let synced = open_writable(path).and_then(|file| file.sync_all());
    synced.is_err_and(|error| is_unsupported(&error))
}

/// Whether the file system lacks an operation, which says nothing against the data.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let numbers = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|it| it.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let numbers = [1, 50];
    matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
        || error.raw_os_error().is_some_and(|number| numbers.contains(&number))
}

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
