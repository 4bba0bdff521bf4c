//! Verifying a refereed game, as somebody who was not there.

use serde_json::{Value, json};

use super::{Referee, finish_a_game};
use crate::support::home::Home;
use crate::to_the_end;

#[test]
fn a_game_counts_as_refereed_only_under_a_key_that_the_user_trusts() {
    let referee = Referee::new();
    let (ada, judge) = (referee.player("Ada"), Home::new());
    ada.pipe("play --online --size 3", &format!("{}xy", to_the_end())).ok().prints("#1 online");
    let game = ada.one("verify last --refereed");
    assert_eq!((&game["refereed"], &game["verdict"]), (&json!(true), &json!("verified")));
    assert_eq!(ada.one("leaderboard --online --size 3")["score"], game["score"]);

    let (url, kid) = (referee.game_url(&game["id"]), game["receipt"]["kid"].as_str().unwrap());
    assert_eq!(judge.one(&format!("verify {url}"))["refereed"], false);
    judge
        .run(&format!("verify {url} --refereed"))
        .prints("unknown key")
        .fails(1, "no good receipt");
    judge.run(&format!("verify {url} --refereed --trust {kid}")).ok();
    judge.run(&format!("review {url} --depth 1")).ok().prints("Accuracy");
    judge.run(&format!("import {url}")).ok();
    judge.run(&format!("trust {}", referee.url())).ok().prints(kid);

    // From here on, offline.
    referee.proxy.line().server = None;
    judge.run("export last -o game.reel").ok();
    judge.run("export game.reel -o game.json").ok();
    judge.run("rebuild").ok();
    judge.run("verify last game.reel game.json --refereed").ok();
    judge.run(&format!("trust {} --remove", referee.url())).ok();
    judge.run("verify last --refereed").fails(1, "no good receipt");

    judge.write("home/online/trusted.json", "damaged");
    assert!(judge.run("verify game.reel").ok().err.contains("trusted.json"));
    assert_eq!(judge.one("list")["refereed"], false);

    judge.pipe("play --player Bo", "asxy").ok();
    judge.run("verify last --refereed").fails(1, "no good receipt");
}

#[test]
fn a_log_that_was_changed_under_its_receipt_is_invalid() {
    let referee = Referee::new();
    let (ada, judge) = (referee.player("Ada"), Home::new());
    finish_a_game(&ada, "--online");
    let log = ada.one("export last");
    let slower: Vec<u64> =
        log["ms"].as_array().unwrap().iter().map(|ms| ms.as_u64().unwrap() + 1).collect();
    let changes: [(&str, Value); 7] = [
        ("player", "Eve".into()),
        ("started", 1.into()),
        ("ms", slower.into()),
        ("id", "0123456789".into()),
        ("marks", json!(["bot"])),
        ("notes", json!([[0, {"finished": 1}]])),
        ("receipt", log["receipt"].as_str().unwrap()[1..].into()),
    ];
    for (field, value) in changes {
        let mut changed = log.clone();
        changed[field] = value;
        judge.write("changed.json", changed.to_string());
        let ran = judge.run("verify changed.json --json");
        assert_eq!(
            (ran.status, &ran.objects()[0]["verdict"]),
            (Some(1), &json!("invalid")),
            "{field}"
        );
        judge.run("import changed.json").fails(1, "receipt");
        judge.run("export changed.json").fails(1, "receipt");
    }
    assert!(judge.json("list").is_empty());

    // Without its receipt a renamed copy is a valid log, but the signed one takes its place.
    let mut stolen = log.clone();
    (stolen["player"], stolen["receipt"]) = ("Eve".into(), Value::Null);
    judge.pipe("import -", &stolen.to_string()).ok();
    judge.pipe("import -", &log.to_string()).ok();
    judge.run("rebuild").ok();
    assert_eq!(judge.one("export --all"), log);
}

#[test]
fn a_new_key_of_the_joined_referee_is_trusted_with_the_first_game_that_it_signs() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    let before = finish_a_game(&ada, "--online");
    referee.operate("key rotate");
    let after = finish_a_game(&ada, "--online");
    assert_ne!(before["receipt"]["kid"], after["receipt"]["kid"]);
    ada.run(&format!("verify {} last --refereed", before["id"].as_str().unwrap())).ok();
}

#[test]
fn a_seed_that_breaks_the_commitment_is_told_of_and_earns_no_receipt() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    ada.pipe("play --online", "asdw").ok();
    let game = ada.one("live");
    let file = format!("home/online/games/{}.json", game["id"].as_str().unwrap());
    let kept = String::from_utf8(ada.read(&file)).unwrap();
    ada.write(&file, kept.replace(game["commitment"].as_str().unwrap(), &"0".repeat(64)));
    let ran = ada.pipe("continue", "xy");
    assert!(ran.err.contains("its seed is not the one that it committed to"), "{}", ran.err);
    assert_eq!(ada.one("export last").get("receipt"), None);
}
