//! The C header says what the Rust side says: the C compiler is asked to agree.
#![cfg(unix)]

use std::io::Write;
use std::mem::offset_of;
use std::process::{Command, Stdio};

use tilereel_plugin::abi::{self, Frame, RawInput, Table};

const HEADER: &str = include_str!("../include/tilereel.h");

/// A C expression, and the value that Rust gives it.
type Fact = (String, i64);

macro_rules! constants {
    ($($name:ident)*) => {
        vec![$((format!("TILEREEL_{}", stringify!($name)), i64::from(abi::$name))),*]
    };
}

macro_rules! layout {
    ($rust:ty, $c:literal: $($field:ident)*) => {{
        let mut facts = vec![(format!("sizeof({})", $c), size_of::<$rust>() as i64)];
        $(
            let (field, size) = (stringify!($field), size_of_field(|whole: &$rust| &whole.$field));
            facts.push((format!("offsetof({}, {field})", $c), offset_of!($rust, $field) as i64));
            facts.push((format!("sizeof((({} *)0)->{field})", $c), size));
        )*
        facts
    }};
}

fn size_of_field<Whole, Field>(_: fn(&Whole) -> &Field) -> i64 {
    size_of::<Field>() as i64
}

fn compiler_agrees(facts: &[Fact]) -> Result<(), String> {
    let mut source = HEADER.to_owned();
    for (expression, value) in facts {
        source += &format!("_Static_assert({expression} == {value}, \"{expression}\");\n");
    }
    let mut compiler = Command::new("cc")
        .args(["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", "-xc", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("these tests need a C compiler named cc");
    compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = compiler.wait_with_output().unwrap();
    output.status.success().then_some(()).ok_or(String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn constants_match() {
    let facts = constants! {
        ABI_VERSION OK FAILED REAL_TIME WANTS_TEXT WANTS_VIEW OWN_WINDOW
        INPUT_NONE INPUT_KEY INPUT_LINE INPUT_RESIZE INPUT_FOCUS_LOST INPUT_RELEASES_REPORTED
        INPUT_PIPED INPUT_ENDED INPUT_CLOSED STROKE_PRESS STROKE_REPEAT STROKE_RELEASE
        KEY_UP KEY_DOWN KEY_LEFT KEY_RIGHT KEY_ENTER KEY_ESCAPE KEY_BACKSPACE KEY_TAB KEY_DELETE
        KEY_HOME KEY_END KEY_PAGE_UP KEY_PAGE_DOWN KEY_SHIFT
    };
    compiler_agrees(&facts).unwrap();

    let guard_and_exports = 3;
    assert_eq!(HEADER.matches("#define ").count() - guard_and_exports, facts.len());
    assert_eq!(include_str!("../src/abi.rs").matches("pub const ").count(), facts.len());
}

#[test]
fn layouts_match() {
    let facts = [
        layout!(Frame, "tilereel_frame": size view view_length text text_length),
        layout!(RawInput, "tilereel_input": size kind key stroke columns rows fits line line_length),
        layout!(Table, "tilereel_table":
            abi_version size name description capabilities open present poll close last_error),
    ];
    compiler_agrees(&facts.concat()).unwrap();
}

#[test]
fn a_mismatch_is_caught() {
    let complaint = compiler_agrees(&[("TILEREEL_OK".into(), 7)]).unwrap_err();
    assert!(complaint.contains("TILEREEL_OK"), "{complaint}");
}
