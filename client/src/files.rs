//! The small JSON files that the client keeps.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// Room for the tiles of the longest game that a referee allows.
const LARGEST: u64 = 32 << 20;

/// What the file holds, or `None` if there is no such file.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes)) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(failed(path, error)),
        // The parser's own message could quote a token.
        Ok(_) => {
            serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map(Some).map_err(|error| {
                failed(path, format!("it is not as tilereel wrote it, at line {}", error.line()))
            })
        }
    }
}

/// Replaces the file in one step. On Unix, a temporary file is its owner's alone from the start.
pub(crate) fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().expect("the file lies in the client's folder");
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(value)?)?;
        // Some shared disks cannot sync, which is no reason to lose a token.
        let _ = file.as_file().sync_all();
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| failed(path, error))
}

fn failed(path: &Path, cause: impl ToString) -> Error {
    Error::File { path: path.into(), cause: cause.to_string() }
}
