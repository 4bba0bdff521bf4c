//! Logs, and line for line the results that the rules must give.

use serde_json::{Map, Value};
use tilereel_engine::{Invalid, Verdict, json, reel, verify};

fn judge(line: &str) -> Map<String, Value> {
    let log = json::decode(line).unwrap();
    assert_eq!(reel::decode(&reel::encode(&log)).unwrap(), log);
    assert_eq!(json::decode(&json::encode(&log)).unwrap(), log);
    let (verdict, mut results) = match verify(&log) {
        Ok(game) => (Verdict::of_valid(&log), game.results(log.header().game)),
        Err(Invalid::Move { at, .. }) => {
            (Verdict::Invalid, Map::from_iter([("at".into(), at.into())]))
        }
        Err(_) => (Verdict::Invalid, Map::new()),
    };
    results.insert("verdict".into(), verdict.to_string().into());
    results
}

fn check(logs: &str, expected: &str) {
    assert_eq!(logs.lines().count(), expected.lines().count());
    for (number, (line, expected)) in logs.lines().zip(expected.lines()).enumerate() {
        let expected: Map<String, Value> = serde_json::from_str(expected).unwrap();
        assert_eq!(judge(line), expected, "line {}", number + 1);
    }
}

#[test]
fn four_way_2048() {
    check(include_str!("vectors/2048.jsonl"), include_str!("vectors/2048.expected.jsonl"));
}

#[test]
fn eight_way_1024() {
    check(include_str!("vectors/1024.jsonl"), include_str!("vectors/1024.expected.jsonl"));
}

#[test]
fn blocks() {
    check(include_str!("vectors/blocks.jsonl"), include_str!("vectors/blocks.expected.jsonl"));
}

#[test]
fn dig() {
    check(include_str!("vectors/dig.jsonl"), include_str!("vectors/dig.expected.jsonl"));
}
