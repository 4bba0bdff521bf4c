//! Libraries to load: built by Cargo, or compiled from the C example.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PLUGINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A file in Cargo's folder for this profile.
pub(crate) fn built(path: &str) -> PathBuf {
    let path = std::env::current_exe().unwrap().parent().unwrap().with_file_name(path);
    assert!(path.exists(), "run all of `cargo test -p tilereel-host` to build {}", path.display());
    path
}

pub(crate) fn built_library(folder: &str, name: &str) -> PathBuf {
    built(&format!("{folder}/{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

/// Compiles the C example to `library`, with each text in `edits` replaced.
pub(crate) fn compile_example(library: PathBuf, edits: &[(&str, &str)]) -> PathBuf {
    let mut source = fs::read_to_string(Path::new(PLUGINS).join("examples/tiny.c")).unwrap();
    assert!(source.lines().count() < 100, "the example is meant to be short");
    for (from, to) in edits {
        assert!(source.contains(from), "the example no longer says {from}");
        source = source.replace(from, to);
    }
    let file = library.with_extension("c");
    fs::write(&file, source).unwrap();
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-I", &format!("{PLUGINS}/api/include")]);
    cc.args(edits.is_empty().then_some(["-Wall", "-Werror"]).into_iter().flatten());
    assert!(cc.arg(file).arg("-o").arg(&library).status().unwrap().success());
    library
}
