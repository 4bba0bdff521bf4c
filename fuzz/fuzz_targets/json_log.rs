//! The JSON reader. Cutting a file into objects must not change what it makes of a log.

#![no_main]

use tilereel_engine::json;
use tilereel_imports::{Context, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(log) = json::decode(text) {
        tilereel_fuzz::check(&log);
        // A file is recognised by its first log, in which the keys are spelled plainly.
        let file = format!("{}\n{text}", json::encode(&log));
        let logs = read(file.as_bytes(), Context::new("")).map(|found| found.unwrap().log);
        assert_eq!(logs.collect::<Vec<_>>(), [log.clone(), log]);
    }
});
