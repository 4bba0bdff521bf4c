//! What version 1.1 stored, signed and described must hold for ever. Its files are never regenerated.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tilereel_receipt::KeySet;
use tilereel_server::testing::Clock;

use crate::client::Client;
use crate::site::{Database, Site};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name)
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

fn logs() -> Vec<String> {
    fs::read_to_string(path("logs-1.jsonl")).unwrap().lines().map(String::from).collect()
}

/// Later versions may add fields.
fn includes(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, value)| includes(&found[name], value))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len()
                && found.iter().zip(items).all(|(it, item)| includes(it, item))
        }
        _ => found == expected,
    }
}

/// A server whose clock shows the moment at which the files were frozen.
fn serve(database: Database) -> Site {
    let clock = Clock::stopped_at(read("answers-1.json")["now"].as_u64().unwrap());
    let flags =
        ["--url", "https://example.org", "--registration", "invite", "--ssh", "127.0.0.1:0"];
    let server = database.serve(&flags, &clock);
    Site { visitor: Client::new(&server.url()), server, database }
}

fn assert_is_whole_and_goes_on(site: &Site) {
    let frozen = read("answers-1.json");
    let player = |account: &Value| site.visitor.with_token(account["token"].as_str().unwrap());
    let ada = player(&frozen);
    for (path, expected) in frozen["answers"].as_object().unwrap() {
        let found = ada.get(path).expect(200).json;
        assert!(includes(&found, expected), "{path} gives {found}, not {expected}");
    }
    for log in logs() {
        let expected: Value = serde_json::from_str(&log).unwrap();
        let found = ada.get(&format!("games/{}/log", expected["id"].as_str().unwrap())).json;
        assert!(includes(&found, &expected), "{found} is not {expected}");
    }
    assert!(includes(&player(&frozen["ssh"]).get("me/keys").json, &frozen["ssh"]["keys"]));
    let join =
        |name| site.visitor.post("players", json!({ "name": name, "invite": frozen["invite"] }));
    // Di has left, and the name stays taken.
    join("DI").refused(409, "name_taken");
    join("Newcomer").expect(201);

    let unfinished = ada.get(&format!("games/{}", frozen["unfinished"].as_str().unwrap()));
    let ended = ada.play(&unfinished, &format!("{}#", unfinished.possible_slide())).expect(200);
    assert_eq!(site.verified(&ended).0.len(), 72);
    site.operate("verify");
}

/// It also fails if a released migration is edited, since the database holds each one's checksum.
#[test]
fn the_frozen_database_opens_whole() {
    let database = Database::sqlite();
    fs::copy(path("referee-1.sqlite"), database.folder().join("referee.sqlite")).unwrap();
    assert_is_whole_and_goes_on(&serve(database));
}

#[test]
fn the_frozen_backup_is_restored_whole() {
    let site = serve(Database::new());
    site.server.operate(&["restore", path("referee-1.backup").to_str().unwrap()]).unwrap();
    assert_is_whole_and_goes_on(&site);
}

#[test]
fn the_frozen_receipts_are_good_under_both_frozen_keys() {
    let keys: KeySet = serde_json::from_value(read("keys-1.json")).unwrap();
    let mut signed = [0, 0];
    for text in logs() {
        let log = tilereel_engine::json::decode(&text).unwrap();
        assert!(tilereel_engine::verify(&log).unwrap().outcome().over);
        let receipt = tilereel_receipt::check(&log).unwrap().unwrap();
        assert_eq!(receipt.payload.iss, "https://example.org");
        signed[keys.keys().iter().position(|key| key.kid() == receipt.kid).unwrap()] += 1;
    }
    assert_eq!(signed, [3, 5]);
}

/// The first part of the `frozen` description that is missing from the `present` one. Lists may
/// grow and change their order, and the words for people may change.
fn missing(present: &Value, frozen: &Value) -> Option<String> {
    match frozen {
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| !["description", "summary", "info"].contains(&name.as_str()))
            .find_map(|(name, part)| Some(format!("/{name}{}", missing(&present[name], part)?))),
        Value::Array(items) => {
            let all = || present.as_array().into_iter().flatten();
            let lost = items.iter().find(|item| all().all(|it| missing(it, item).is_some()))?;
            Some(format!(": {lost}"))
        }
        _ => (present != frozen).then(|| format!(": {frozen}")),
    }
}

#[test]
fn the_api_keeps_all_that_its_frozen_description_has_and_requires_no_more() {
    let (frozen, present) =
        (read("openapi-1.json"), serve(Database::new()).visitor.get("openapi.json").json);
    assert_eq!(missing(&present, &frozen), None);
    for request in ["NewPlayer", "NewGame", "Moves"] {
        let schema = |description: &Value| description["components"]["schemas"][request].clone();
        assert!(schema(&frozen).is_object(), "{request}");
        assert_eq!(schema(&present)["required"], schema(&frozen)["required"], "{request}");
    }

    let mut broken = present;
    broken["components"]["schemas"]["Row"]["properties"]["rank"].take();
    assert!(
        missing(&broken, &frozen).unwrap().starts_with("/components/schemas/Row/properties/rank")
    );
}
