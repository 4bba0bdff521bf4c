//! What can go wrong, each in one line that says what to do.

use std::path::{Path, PathBuf};

use tilereel_plugin::abi::ABI_VERSION;
use tilereel_plugin::printable;

/// Why there is no frontend to use. Every message is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No frontend has the name.
    #[error(
        "there is no frontend named \"{}\". {}give a library's path (./ and its name), or put one \
         in {}{}",
        printable(name),
        choices(known),
        shown(folder),
        unusable.iter().map(|error| format!(". Also, {error}")).collect::<String>()
    )]
    #[non_exhaustive]
    Unknown {
        /// The name asked for.
        name: String,
        /// The names that would do.
        known: Vec<String>,
        /// The plugin folder.
        folder: PathBuf,
        /// The libraries whose names could not be read.
        unusable: Vec<Error>,
    },
    /// A library is no frontend that this host can drive.
    #[error("the frontend {} cannot be used: {problem}", shown(path))]
    #[non_exhaustive]
    Unusable {
        /// The library.
        path: PathBuf,
        /// What is wrong with it.
        problem: Problem,
    },
    /// A frontend gave up or panicked. It is closed, and the terminal is given back.
    #[error("the frontend \"{name}\" failed: {reason}. Choose another with --frontend")]
    #[non_exhaustive]
    Failed {
        /// The frontend.
        name: String,
        /// Its own account.
        reason: String,
    },
}

/// What is wrong with a library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file cannot be read.
    #[error("it cannot be read ({0}). Check the path, or run `tilereel frontends` for the choices")]
    Unreadable(String),
    /// The file ends too soon.
    #[error("the file is cut short. Copy or build it again, or remove it")]
    CutShort,
    /// The system's loader refused it.
    #[error("it is not a library that this system can load ({0}). Build it again, or remove it")]
    NotALibrary(String),
    /// It has no entry function.
    #[error("it does not export `tilereel_frontend`. Export that function, or remove the library")]
    NoEntry,
    /// It was built for another ABI.
    #[error(
        "it was built for version {0} of the plugin ABI, and this tilereel has version \
         {ABI_VERSION}. Build it again with this release's tilereel.h, or update tilereel"
    )]
    WrongVersion(u32),
    /// Its table lacks something.
    #[error("its table {0}. Fill it in as tilereel.h describes, or remove the library")]
    BadTable(&'static str),
}

fn choices(known: &[String]) -> String {
    if known.is_empty() {
        "Either ".into()
    } else {
        format!("Choose from {}; or ", known.join(", "))
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
