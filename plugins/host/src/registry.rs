//! Where frontends are looked for, and in what order.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use tilereel_plugin::printable;

use crate::plugin::is_name;
use crate::{Entry, Error, Plugin, Problem, library};

/// The frontends on offer: those in the plugin folder, then those beside the executable, then
/// those built in. Of two with one name, the first is used.
#[derive(Clone, Debug)]
pub struct Registry {
    plugin_folder: PathBuf,
    beside_executable: Vec<PathBuf>,
    built_in: Vec<Entry>,
}

/// A frontend, or a library that should have been one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// What `--frontend` calls it. For a library with a problem, it is taken from the file's name.
    pub name: String,
    /// One line about it, which may be empty.
    pub description: String,
    /// Where it comes from.
    pub source: Source,
    /// Why it cannot be used, if so.
    pub problem: Option<Problem>,
}

/// Where a frontend comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The library at this path.
    Library(PathBuf),
    /// The executable itself.
    BuiltIn,
}

impl Registry {
    /// Reads nothing yet. `plugin_folder` need not exist. The strings and functions of a built-in
    /// table are used as `Table::of` made them, even if its fields have been changed since.
    pub fn new(plugin_folder: &Path, built_in: &[Entry]) -> Self {
        let executable = env::current_exe().and_then(dunce::canonicalize).ok();
        let mut beside_executable = Vec::new();
        if let Some(own) = executable.as_deref().and_then(Path::parent) {
            // Cargo keeps `deps` fresh, while the copies one level up may be stale.
            beside_executable.extend([own.join("deps"), own.into()]);
            beside_executable.extend(own.parent().map(|root| root.join("lib").join("tilereel")));
        }
        Self { plugin_folder: plugin_folder.into(), beside_executable, built_in: built_in.into() }
    }

    /// Every frontend that [`load`](Self::load) finds by name, and every library with a problem.
    pub fn list(&self) -> Vec<Listing> {
        let shipped = self.beside_executable.iter().flat_map(|folder| files_in(folder));
        let shipped = shipped.filter(|path| path.ends_with(shipped_file(&name_from_file(path))));
        let mut listings = Vec::<Listing>::new();
        for found in self.search(shipped) {
            let listing = found.listing();
            let hidden = listings.iter().any(|earlier| earlier.name == listing.name);
            if !hidden || listing.problem.is_some() {
                listings.push(listing);
            }
        }
        listings
    }

    /// Loads the frontend of that name or, if there is a path separator in it, that library.
    /// Loading a library runs its code, which is trusted to keep the ABI.
    pub fn load(&self, name_or_path: &str) -> Result<Plugin, Error> {
        if name_or_path.contains(path::is_separator) {
            return Found::library(name_or_path.into()).plugin();
        }
        let name = name_or_path.to_lowercase();
        let folders = self.beside_executable.iter().filter(|_| is_name(&name));
        let shipped = folders.map(|folder| folder.join(shipped_file(&name)));
        let mut candidates = self.search(shipped.filter(|path| path.is_file()));
        let found = candidates.find(|found| found.listing().name.to_lowercase() == name);
        found.ok_or_else(|| self.unknown(name_or_path))?.plugin()
    }

    /// Loads each library only when the iterator reaches it.
    fn search(&self, shipped: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = Found> {
        let dropped_in = files_in(&self.plugin_folder).into_iter().map(Found::library);
        let dropped_in = dropped_in.filter(|found| !found.is_stray_file());
        let built_in = self.built_in.iter().copied().filter_map(Plugin::built_in);
        dropped_in.chain(shipped.map(Found::library)).chain(built_in.map(Found::BuiltIn))
    }

    fn unknown(&self, name: &str) -> Error {
        let (mut known, mut unusable) = (Vec::new(), Vec::new());
        for listing in self.list() {
            match (listing.source, listing.problem) {
                (Source::Library(path), Some(problem)) => {
                    unusable.push(Error::Unusable { path, problem });
                }
                _ => known.push(listing.name),
            }
        }
        Error::Unknown { name: name.into(), known, folder: self.plugin_folder.clone(), unusable }
    }
}

enum Found {
    Library(PathBuf, Result<Plugin, Problem>),
    BuiltIn(Plugin),
}

impl Found {
    fn library(path: PathBuf) -> Self {
        let loaded = library::load(&path);
        Self::Library(path, loaded)
    }

    /// A note or a source file in the plugin folder is nothing to complain of.
    fn is_stray_file(&self) -> bool {
        let Self::Library(path, Err(Problem::NotALibrary(_) | Problem::Unreadable(_))) = self
        else {
            return false;
        };
        let extension = path.extension().unwrap_or_default();
        !["so", "dylib", "dll"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    fn plugin(self) -> Result<Plugin, Error> {
        match self {
            Self::Library(path, loaded) => {
                loaded.map_err(|problem| Error::Unusable { path, problem })
            }
            Self::BuiltIn(plugin) => Ok(plugin),
        }
    }

    fn listing(&self) -> Listing {
        let of = |plugin: &Plugin, source| Listing {
            name: plugin.name().into(),
            description: plugin.description().into(),
            source,
            problem: None,
        };
        match self {
            Self::BuiltIn(plugin) => of(plugin, Source::BuiltIn),
            Self::Library(path, Ok(plugin)) => of(plugin, Source::Library(path.clone())),
            Self::Library(path, Err(problem)) => Listing {
                name: name_from_file(path),
                description: String::new(),
                source: Source::Library(path.clone()),
                problem: Some(problem.clone()),
            },
        }
    }
}

/// In the order of their names. A folder that cannot be read has none.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// Beside the executable lie other programs' files too, so only this name is tried there.
fn shipped_file(name: &str) -> String {
    format!("{DLL_PREFIX}tilereel_{name}{DLL_SUFFIX}")
}

fn name_from_file(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem);
    printable(stem.strip_prefix("tilereel_").unwrap_or(stem))
}
