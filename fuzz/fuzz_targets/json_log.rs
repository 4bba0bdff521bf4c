//! The JSON reader. Cutting a file into objects must not change what it makes of a log.

#![no_main]

use tilereel_engine::json;
use tilereel_imports::{Context, read};

/// A file is recognised by its first log, in which the keys must be spelled without escapes.
const FIRST: &str = r#"{"tilereel":1,"game":"2048","rules":1,"moves":""}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(log) = json::decode(text) {
        tilereel_fuzz::check(&log);
        let file = format!("{FIRST}\n{text}");
        let logs = read(file.as_bytes(), Context::new("")).map(|found| found.unwrap().log);
        assert_eq!(logs.skip(1).collect::<Vec<_>>(), [log]);
    }
});
