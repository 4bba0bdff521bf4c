//! Finding real libraries, and refusing broken ones.
#![cfg(unix)]

mod support;

use std::fs;

use support::{built_library, compile_example};
use tempfile::tempdir;
use tilereel_host::{Entry, Error, Problem, Registry, Source};

const BUILT_IN: [Entry; 2] =
    [tilereel_raw::tilereel_frontend_raw, tilereel_line::tilereel_frontend_line];

fn source_of(registry: &Registry, name: &str) -> Source {
    let mut listed = registry.list();
    listed.retain(|listing| listing.name == name);
    assert_eq!(listed.len(), 1, "{listed:?}");
    listed.remove(0).source
}

#[test]
fn a_library_dropped_in_the_folder_goes_by_the_name_in_its_table() {
    let folder = tempdir().unwrap();
    let library = compile_example(folder.path().join("any name"), &[]);
    let registry = Registry::new(folder.path(), &BUILT_IN);
    assert_eq!(source_of(&registry, "tiny"), Source::Library(library));
    assert!(registry.list().iter().all(|listing| listing.problem.is_none()), "its source is stray");
    let plugin = registry.load("Tiny").unwrap();
    assert_eq!((plugin.name(), plugin.real_time()), ("tiny", true));
}

#[test]
fn the_folder_goes_before_libraries_beside_the_executable_and_those_before_built_in_ones() {
    let folder = tempdir().unwrap();
    let registry = Registry::new(folder.path(), &BUILT_IN);
    let shipped = built_library("deps", "tilereel_line").canonicalize().unwrap();
    assert_eq!(source_of(&registry, "line"), Source::Library(shipped));
    assert!(!registry.load("line").unwrap().real_time());

    let own = compile_example(folder.path().join("own.so"), &[("\"tiny\"", "\"line\"")]);
    assert_eq!(source_of(&registry, "line"), Source::Library(own));
    assert!(registry.load("line").unwrap().real_time());
}

#[test]
fn each_fault_is_named_and_spares_the_other_frontends() {
    let folder = tempdir().unwrap();
    let file = |name: &str| folder.path().join(format!("{name}.so"));
    let edits = [
        ("newer", "= TILEREEL_ABI_VERSION", "= 2", Problem::WrongVersion(2)),
        ("mute", "*tilereel_frontend(", "*other(", Problem::NoEntry),
        ("null", "return &table", "return 0", Problem::BadTable("is missing")),
        ("small", "sizeof table", "16", Problem::BadTable("is too small")),
        ("deaf", ".poll = tiny_poll,", "", Problem::BadTable("has no `poll`")),
        (
            "odd",
            "\"tiny\"",
            "\"../\\033\"",
            Problem::BadTable("has no name of letters, digits, - and _"),
        ),
    ];
    let registry = Registry::new(folder.path(), &BUILT_IN);
    let problem_of = |name: &str| match registry.load(name) {
        Err(Error::Unusable { path, problem, .. }) if path == file(name) => problem,
        other => panic!("{name}: {other:?}"),
    };
    for (name, from, to, problem) in &edits {
        compile_example(file(name), &[(from, to)]);
        assert_eq!(problem_of(name), *problem);
    }
    fs::write(file("text"), "not a library").unwrap();
    assert!(matches!(problem_of("text"), Problem::NotALibrary(_)));

    let whole = fs::read(file("newer")).unwrap();
    for length in (0..whole.len()).step_by(509) {
        fs::write(file("cut"), &whole[..length]).unwrap();
        assert!(matches!(problem_of("cut"), Problem::CutShort | Problem::NotALibrary(_)));
    }

    let listed = registry.list();
    assert_eq!(listed.iter().filter(|listing| listing.problem.is_some()).count(), edits.len() + 2);
    assert_eq!(registry.load("raw").unwrap().name(), "raw");
    let message = registry.load("tiny").unwrap_err().to_string();
    assert!(message.contains("line, raw") && message.contains("version 2"), "{message}");
}

/// Each table is followed by rubbish, which a host that ignored its size would take for fields.
#[test]
fn a_shorter_table_of_an_earlier_release_and_a_longer_one_of_a_later_release_both_work() {
    let folder = tempdir().unwrap();
    let resized = "static struct { tilereel_table known; void *later[8]; } copy;
        memset(&copy, 0xff, sizeof copy);
        memcpy(&copy, &table, SIZE < sizeof table ? SIZE : sizeof table);
        copy.known.size = SIZE;
        return &copy.known";
    for (name, size, reason) in [
        ("shortest", "offsetof(tilereel_table, last_error)", "it gave no reason"),
        ("ragged", "offsetof(tilereel_table, last_error) + 2", "it gave no reason"),
        ("first", "offsetof(tilereel_table, reserved)", "out of ink"),
        ("later", "sizeof copy", "out of ink"),
    ] {
        let edits = [
            ("return &table", &*resized.replace("SIZE", size)),
            ("greeted = ended = 0;", "return TILEREEL_FAILED;"),
            ("strerror(errno)", "\"out of ink\""),
        ];
        let library = compile_example(folder.path().join(format!("{name}.so")), &edits);
        let plugin = Registry::new(folder.path(), &[]).load(library.to_str().unwrap()).unwrap();
        let message = plugin.open().err().unwrap().to_string();
        assert!(message.contains(reason), "{name}: {message}");
    }
}

#[test]
fn only_an_explicit_path_reaches_outside_the_folders() {
    let folder = tempdir().unwrap();
    let library = compile_example(folder.path().join("tiny.so"), &[]);
    std::env::set_current_dir(&folder).unwrap();
    let registry = Registry::new(&folder.path().join("absent"), &[]);
    for name in ["tiny", "tiny.so", "", "..", "\x1b[2J"] {
        let error = registry.load(name).unwrap_err();
        assert!(matches!(error, Error::Unknown { .. }) && !error.to_string().contains('\x1b'));
    }
    assert!(registry.load("./tiny.so").is_ok() && registry.load(library.to_str().unwrap()).is_ok());
    for path in ["./absent.so", "./"] {
        let error = registry.load(path).unwrap_err();
        assert!(matches!(error, Error::Unusable { problem: Problem::Unreadable(_), .. }));
    }
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
}
