//! A log is judged by the version of the rules that it was played under.
//!
//! The game here is 2048, with a second version in which every new tile is a 4.

use std::sync::LazyLock;

use tilereel_engine::projection::{Leaderboard, LeaderboardQuery, Row, Summary};
use tilereel_engine::{
    Event, Game, Header, Id, Kind, Log, Move, OptionValue, ReadError, Setup, SetupError, Spec,
    json, reel, verify,
};

static SPEC: Spec = Spec::new(
    "changed",
    "2048, whose rules have changed.",
    &[|setup| start(setup, 10), |setup| start(setup, 100)],
);
static CHANGED: LazyLock<Kind> = LazyLock::new(|| Kind::register(&SPEC).unwrap());

fn start(setup: &Setup<'_>, fours: u64) -> Result<Game, SetupError> {
    let mut header = Header::default();
    header.seed = setup.header.seed.clone();
    header.options.set("fours", OptionValue::Number(fours));
    Game::start(&header)
}

fn written(game: &str, rules: u32) -> Result<Log, ReadError> {
    LazyLock::force(&CHANGED);
    json::decode(&format!(
        r#"{{"tilereel":1,"game":"{game}","rules":{rules},"seed":"42","moves":"LDRD#"}}"#
    ))
}

fn score(log: &Log) -> u64 {
    verify(log).unwrap().outcome().score
}

#[test]
fn an_old_log_keeps_its_result_and_a_new_game_takes_the_new_rules() {
    let old = written("changed", 1).unwrap();
    assert_eq!(score(&old), score(&written("2048", 1).unwrap()));

    let mut header = Header::new(*CHANGED);
    header.seed = Some("42".into());
    let mut new = Log::new(header);
    old.moves().for_each(|step| new.append(Event::Move(step)));
    assert_eq!(new, written("changed", 2).unwrap());
    assert_ne!(score(&new), score(&old));
}

#[test]
fn the_version_survives_both_encodings_and_a_fork() {
    for rules in [1, 2] {
        let log = written("changed", rules).unwrap();
        assert_eq!(json::decode(&json::encode(&log)).unwrap().header().rules, rules);
        assert_eq!(reel::decode(&reel::encode(&log)).unwrap().header().rules, rules);
        assert_eq!(log.fork(2, Header::new(*CHANGED)).header().rules, rules);
    }
}

#[test]
fn an_id_is_the_one_that_version_1_0_gave() {
    assert_eq!(Id::of(&written("2048", 1).unwrap()).as_str(), "bq6t0x9zcj");
    let [old, new] = [1, 2].map(|rules| Id::of(&written("changed", rules).unwrap()));
    assert_ne!(old, new);
}

#[test]
fn each_version_has_its_own_leaderboard() {
    let games = [1, 2].map(|rules| Summary::of(&written("changed", rules).unwrap()).unwrap());
    for (game, name) in games.iter().zip(["changed rules 1", "changed"]) {
        let mut leaderboard = Leaderboard::new(LeaderboardQuery::new(game.rule_set()));
        games.iter().for_each(|game| leaderboard.add(&Row::new(0, game.clone())));
        assert_eq!(leaderboard.finish(), std::slice::from_ref(game));
        assert_eq!(game.rule_set().to_string(), name);
    }
}

#[test]
fn later_rules_are_refused_by_their_number() {
    assert!(matches!(written("changed", 3), Err(ReadError::Newer { found: 3, known: 2, .. })));
    assert!(matches!(written("2048", 2), Err(ReadError::Newer { found: 2, known: 1, .. })));

    let mut header = Header::default();
    header.rules = 2;
    assert!(Game::start(&header).is_err());
    let mut log = Log::new(header);
    log.append(Event::Move(Move { code: b'L', gap_ms: 0 }));
    // What follows the header is cut short, and must not be looked at.
    let bytes = reel::encode(&log);
    let broken = reel::decode(&bytes[..bytes.len() - 20]).unwrap_err();
    assert!(matches!(broken.error, ReadError::Newer { what: "rules", .. }), "{broken}");
}

#[test]
fn a_name_is_registered_once() {
    LazyLock::force(&CHANGED);
    assert!(Kind::register(&SPEC).is_err());
    assert_eq!(Kind::all(), [Kind::ALL, &[*CHANGED]].concat());
}

#[test]
fn a_receipt_survives_both_encodings_and_changes_no_id() {
    let plain = written("2048", 1).unwrap();
    let signed = plain.clone().with_receipt(Some("a.b.c".into()));
    assert_eq!(json::decode(&json::encode(&signed)).unwrap(), signed);
    assert_eq!(reel::decode(&reel::encode(&signed)).unwrap(), signed);
    assert_eq!(Id::of(&signed), Id::of(&plain));
    assert!(signed.continues(&plain) && !plain.continues(&signed));
    assert_eq!(signed.fork(2, Header::default()).receipt(), None);
}
