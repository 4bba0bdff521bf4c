//! From a file to the table in it.
#![allow(unsafe_code, reason = "loading a library runs its code")]

use std::error::Error as _;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};

use libloading::Library;
use tilereel_plugin::abi::Table;
use tilereel_plugin::printable;

use crate::{Plugin, Problem};

/// The common entry, then those of our own frontends, which are also linked into one program.
const ENTRIES: [&str; 5] = [
    "tilereel_frontend",
    "tilereel_frontend_tui",
    "tilereel_frontend_raw",
    "tilereel_frontend_line",
    "tilereel_frontend_web",
];

pub(crate) fn load(path: &Path) -> Result<Plugin, Problem> {
    let unreadable = |error: io::Error| Problem::Unreadable(error.to_string());
    // Given anything less, the system's loader would search folders of its own.
    let path = path::absolute(path).map_err(unreadable)?;
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Problem::Unreadable("it is not a file".into()));
    }
    if is_cut_short(&path).map_err(unreadable)? {
        return Err(Problem::CutShort);
    }
    let library = open(&path).map_err(|error| {
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        Problem::NotALibrary(printable(reason.replace(&format!("{}: ", path.display()), "").trim()))
    })?;
    // Never unloaded: its signal handlers and thread-local destructors may outlive any instance.
    let library: &Library = Box::leak(Box::new(library));
    // SAFETY: the player chose this library, and by exporting an entry it promises to keep the ABI.
    unsafe {
        let entry = |name: &&str| library.get::<unsafe extern "C" fn() -> *const Table>(*name).ok();
        Plugin::from_table(ENTRIES.iter().find_map(entry).ok_or(Problem::NoEntry)?())
    }
}

/// Binds every symbol now, so that a missing one is an error here and not an exit in mid-game.
#[cfg(unix)]
fn open(path: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
    // SAFETY: the player chose this library, and so trusts its initialisers.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

/// Keeps the working directory out of the search for the libraries that this one needs.
#[cfg(windows)]
fn open(path: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::windows::{
        LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR, Library,
    };
    let flags = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR;
    // SAFETY: the player chose this library, and so trusts its initialisers.
    unsafe { Library::load_with_flags(path, flags) }.map(Into::into)
}

/// Whether an ELF file ends before its section headers do, which linkers put last. glibc would
/// map the missing pages, and die of SIGBUS on touching them.
fn is_cut_short(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut header = [0; 64];
    if file.read_exact(&mut header).is_err() || !header.starts_with(b"\x7fELF") {
        return Ok(false);
    }
    let number = |at: usize, size: usize| {
        let bytes = header[at..at + size].iter();
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        let little_endian = header[5] == 1;
        if little_endian { bytes.rfold(0, append) } else { bytes.fold(0, append) }
    };
    let is_32_bit = header[4] == 1;
    let (start, size, count) = if is_32_bit {
        (number(0x20, 4), number(0x2E, 2), number(0x30, 2))
    } else {
        (number(0x28, 8), number(0x3A, 2), number(0x3C, 2))
    };
    Ok(start.saturating_add(size * count) > file.metadata()?.len())
}
