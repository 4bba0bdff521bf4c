//! A signed log, with each part of it changed in turn.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde_json::{Value, json};
use tilereel_engine::json::decode;
use tilereel_receipt::{Error, KeySet, Payload, Receipt, SecretKey, check};

fn key() -> SecretKey {
    SecretKey::from_bytes(&[7; 32])
}

fn signed_log() -> Value {
    let mut log = json!({
        "tilereel": 1, "game": "2048", "rules": 1, "options": { "size": "4x4" }, "seed": "42",
        "player": "Ada", "id": "0123456789", "started": 1000, "marks": ["bot"],
        "moves": "LD#", "ms": [250, 0, 31],
    });
    let unsigned = decode(&log.to_string()).unwrap();
    let mut payload = Payload::of(&unsigned, "https://example.org", 1281).unwrap();
    payload.contest = Some("friday".into());
    (payload.round, payload.ranked_ms) = (Some(2), Some(281));
    log["receipt"] = key().sign(&payload).into();
    log
}

fn checked(log: &Value) -> Result<Option<Receipt>, Error> {
    check(&decode(&log.to_string()).unwrap())
}

#[test]
fn a_receipt_fits_the_log_that_was_signed() {
    let mut log = signed_log();
    let receipt = checked(&log).unwrap().unwrap();
    assert_eq!(receipt.kid, key().public_key().kid());
    // printf 'LD#\n250,0,31' | sha256sum
    let digest = "487161d6f7af7f82d3d8e0e13024dc4f7721f5c66a4703e53cd82d569dca2c04";
    assert_eq!(receipt.payload.digest, digest);

    log["receipt"] = Value::Null;
    assert_eq!(checked(&log), Ok(None));
}

#[test]
fn no_field_of_the_log_can_be_changed_added_or_removed() {
    let changes = json!({
        "game": "1024", "options": { "size": "5x5" }, "seed": "43", "player": "ada",
        "id": "0123456788", "started": 999, "marks": ["bot", "hint"], "moves": "DL#",
        "ms": [249, 1, 31], "start": { "board": [[2, 0], [0, 0]] }, "spawns": [[0, 0, 2]],
        "parent": { "id": "0123456788", "at": 0 }, "notes": [[3, { "finished": 5 }]],
        "claim": { "over": true },
    });
    for (name, value) in changes.as_object().unwrap() {
        let mut log = signed_log();
        log[name] = value.clone();
        assert!(checked(&log).is_err(), "{name} was changed");
    }
    for name in ["options", "seed", "player", "id", "started", "marks", "ms"] {
        let mut log = signed_log();
        log[name] = Value::Null;
        assert!(checked(&log).is_err(), "{name} was removed");
    }
}

#[test]
fn no_field_of_the_payload_can_be_changed() {
    let log = signed_log();
    let parts: Vec<&str> = log["receipt"].as_str().unwrap().split('.').collect();
    let payload: Value = serde_json::from_slice(&BASE64.decode(parts[1]).unwrap()).unwrap();
    assert_eq!(payload.as_object().unwrap().len(), 14);
    for (name, value) in payload.as_object().unwrap() {
        let mut changed = payload.clone();
        changed[name] = match value {
            Value::Number(_) => json!(7),
            Value::Bool(_) => json!(false),
            Value::Object(_) => json!({}),
            _ => json!("0123456788"),
        };
        let forged = [parts[0], &BASE64.encode(changed.to_string()), parts[2]].join(".");
        assert_eq!(Receipt::read(&forged), Err(Error::Signature), "{name}");
    }
}

#[test]
fn no_character_of_a_receipt_can_be_changed() {
    let log = signed_log();
    let text = log["receipt"].as_str().unwrap();
    for (index, letter) in text.char_indices() {
        let other = if letter == 'B' { 'C' } else { 'B' };
        let changed = format!("{}{other}{}", &text[..index], &text[index + 1..]);
        assert!(Receipt::read(&changed).is_err(), "{index}");
    }
    for changed in [format!("{text}=="), format!("{text}."), format!(" {text}"), String::new()] {
        assert!(Receipt::read(&changed).is_err(), "{changed}");
    }
}

#[test]
fn a_key_set_passes_over_other_types_and_believes_no_kid() {
    let set = KeySet::from_iter([key().public_key()]);
    let mut written = json!(set);
    assert_eq!(written["keys"][0]["kid"], key().public_key().kid());
    written["keys"][0]["kid"] = "another".into();
    written["keys"].as_array_mut().unwrap().push(json!({ "kty": "RSA", "n": "AQAB", "e": "AQAB" }));
    assert_eq!(serde_json::from_value::<KeySet>(written).unwrap(), set);
}
