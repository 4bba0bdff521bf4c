//! Other programs' formats. The replays all hold one game, which scores 12:
//!
//! ```text
//! 2 2 . .   left   4 . . .   up   8 . . .
//! . . . .          4 . . .        . . . 2
//! ```

use serde_json::{Value, json};
use tilereel_engine::{Impossible, Invalid, Mark, Verdict, verify};
use tilereel_imports::{Context, Error, Found, read};

const VERSE: &str = "2x4-1_¾ú0¾úg1h61ËM";
const OLDER_VERSE: &str = "replay_ $Æ-";
const SAVE: &str = "0:0,2:0,8:0,\n0:0,0:0,0:0,\n65536:0,0:1,4:0,\n";

fn open(file: impl AsRef<[u8]>, context: Context<'_>) -> Result<Found, Error> {
    let [item] = Vec::from_iter(read(file.as_ref(), context)).try_into().unwrap();
    item
}

fn found(file: impl AsRef<[u8]>) -> Found {
    open(file, Context::new("game")).unwrap()
}

fn fault(file: impl AsRef<[u8]>) -> String {
    let error = open(file, Context::new("game")).unwrap_err();
    assert!(error.is_invalid(), "{error}");
    error.to_string()
}

fn score(found: &Found) -> u64 {
    verify(&found.log).unwrap().outcome().score
}

fn impossible(file: impl AsRef<[u8]>) -> (usize, Impossible) {
    match verify(&found(file).log) {
        Err(Invalid::Move { at, why, .. }) => (at, why),
        other => panic!("{other:?}"),
    }
}

fn place(x: u8, y: u8, piece: u8) -> Value {
    json!({"moves": [{"first": {"piece": piece, "square": {"x": x, "y": y}}}]})
}

fn plies() -> Vec<Value> {
    let (left, up) = (json!({"ply": "left", "seconds": 2}), json!({"ply": "up", "seconds": 5}));
    vec![place(0, 0, 1), place(1, 0, 1), left, place(0, 1, 2), up, place(3, 1, 1)]
}

fn open_fun(score: u32, plies: &[Value]) -> String {
    let summary = json!({
        "type": "org.andstatus.game2048:GameRecord:2",
        "start": "1970-01-01T01:00:09+01:00",
        "finalBoard": {"score": score, "pieces": [3, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]},
    });
    format!("{summary}\n{}", String::from_iter(plies.iter().map(Value::to_string)))
}

#[test]
fn every_replay_is_legal_and_can_be_continued() {
    for file in [VERSE, OLDER_VERSE, "replay:3x4 $Æ-", &open_fun(12, &plies())] {
        let found = found(file);
        assert_eq!((score(&found), found.log.codes()), (12, &b"LU"[..]), "{file}");
        assert_eq!(Verdict::of_valid(&found.log), Verdict::Legal);
        assert_eq!(Vec::from(found.log.marks()), [Mark::Foreign]);
        let right = tilereel_engine::Move { code: b'R', gap_ms: 0 };
        assert_eq!(verify(&found.log).unwrap().play(right), Ok(()));
    }
}

#[test]
fn an_editor_changes_nothing() {
    for file in [VERSE, OLDER_VERSE, &open_fun(12, &plies()), &format!("{SAVE}[36:11]")] {
        let marked = format!("\u{feff}\r\n{}\r\n  \r\n", file.replace('\n', "\r\n"));
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = file.chars().map(|letter| letter as u8).collect();
        for saved in [marked.into_bytes(), utf16, latin1] {
            assert_eq!(found(saved), found(file));
        }
    }
}

#[test]
fn a_last_space_in_an_older_replay_is_a_move_and_is_pointed_out() {
    let found = found(format!("{OLDER_VERSE} \n"));
    assert!(found.log.codes() == b"LUU" && found.remarks[0].contains("ends in a space"));
}

#[test]
fn times_are_taken_where_there_are_any() {
    assert_eq!(found(VERSE).log.gaps(), [1024 + 12 * 2, 256 + 3 * 3]);
    assert_eq!(found(open_fun(12, &plies())).log.gaps(), [2000, 3000]);
    assert_eq!(found(open_fun(12, &plies())).log.header().started, Some(9000));
    let unknown = found(VERSE.replace("1h6", "¾û6"));
    assert_eq!(unknown.log.gaps()[0], 0);
    assert_eq!(unknown.remarks, ["The file has no time for 1 of 2 moves."]);
}

#[test]
fn a_verse_file_name_is_a_claim() {
    let named = |name| open(VERSE, Context::new(name)).unwrap().log;
    let log = named("ada_l_2x4_1970-01-02_12 (1).vrs");
    assert_eq!(log.header().player.as_deref(), Some("ada_l"));
    assert_eq!(log.header().started, Some(86_400_000));
    assert!(verify(&log).is_ok() && log.claim().is_some());
    assert!(matches!(verify(&named("ada_2x4_1970-01-02_16.vrs")), Err(Invalid::Claim { .. })));
    assert_eq!(named("my_2x4_try_2.vrs").claim(), None);
}

#[test]
fn an_impossible_move_is_named_by_its_place() {
    assert_eq!(impossible("replay_ $ÆÆ"), (2, Impossible::NothingSlides));
    assert_eq!(impossible("replay_ $Æ "), (2, Impossible::BadSpawn));
    for (missing, at) in [(3, 1), (5, 2)] {
        let mut plies = plies();
        plies.remove(missing);
        assert_eq!(impossible(open_fun(12, &plies)), (at, Impossible::NoSpawn));
    }
    let mut plies = plies();
    plies.insert(3, place(0, 1, 11));
    assert_eq!(impossible(open_fun(12, &plies)), (1, Impossible::NoSpawn));
}

#[test]
fn a_cut_or_garbled_file_names_the_cause() {
    assert!(fault(&VERSE[..VERSE.len() - 1]).contains("cut short"));
    assert!(fault(VERSE.replace('h', "!")).contains("record 3 holds '!'"));
    assert!(fault("replay_$").contains("two opening tiles"));
    assert!(fault(open_fun(12, &plies()).trim_end_matches('}')).contains("half-move 6"));
    assert!(fault(open_fun(12, &[plies(), plies()].concat())).contains("two tiles follow move 2"));
    assert!(fault(&SAVE[..26]).contains("row 1 of 2"));
    assert!(fault(format!("{SAVE}[36:1")).contains("[score:moves]"));
}

#[test]
fn open_fun_may_claim_half_the_score_and_nothing_else() {
    let half = found(open_fun(6, &plies()));
    assert!(score(&half) == 12 && half.remarks[0].contains("claims 6 points, exactly half"));
    for file in [open_fun(7, &plies()), open_fun(12, &plies()).replace("[3,", "[4,")] {
        assert!(matches!(verify(&found(file).log), Err(Invalid::Claim { .. })));
    }
}

#[test]
fn open_fun_may_open_with_one_tile_and_take_moves_back() {
    let left = json!({"ply": "left", "retries": 1});
    let found = found(open_fun(8, &[&[place(1, 0, 2), left], &plies()[3..]].concat()));
    assert_eq!(score(&found), 8);
    assert_eq!(Vec::from(found.log.marks()), [Mark::Undo, Mark::Foreign]);
}

#[test]
fn open_fun_starts_again_from_a_loaded_position() {
    let board = json!({"score": 50, "pieces": [2, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]});
    let mut plies = plies();
    plies.insert(4, json!({"ply": "load", "moves": [{"board": board}]}));
    for (claimed, replayed) in [(58, 58), (54, 108)] {
        let found = found(open_fun(claimed, &plies));
        assert_eq!((score(&found), found.log.codes()), (replayed, &b"U"[..]));
        assert!(found.log.marks().has(Mark::Custom));
    }
}

#[test]
fn open_fun_is_read_in_version_1_but_not_3() {
    let list = Value::from(plies()).to_string().replace(r#""ply""#, r#""moveEnum""#);
    let first =
        open_fun(12, &[]).replace(r#"Record:2""#, &format!(r#"Record:1","playersMoves":{list}"#));
    assert_eq!(found(first), found(open_fun(12, &plies())));
    let third = open(open_fun(12, &[]).replace("Record:2", "Record:3"), Context::new(""));
    assert!(
        third.is_err_and(|error| !error.is_invalid() && error.to_string().contains("version 3"))
    );
}

#[test]
fn a_save_is_a_custom_position_with_its_stats_inside_or_beside() {
    let current = found(format!("{SAVE}[36:11]\n"));
    let outcome = verify(&current.log).unwrap().outcome();
    assert_eq!((outcome.score, outcome.moves, outcome.figures[0]), (36, 11, 65_536));
    assert_eq!(Vec::from(current.log.marks()), [Mark::Custom, Mark::Foreign]);

    let beside = |name: &str| (name == "previousGameStats").then(|| "\u{feff}36:11\r\n".into());
    assert_eq!(open(SAVE, Context::new("previousGame").with_sibling(&beside)).unwrap(), current);
    assert!(found(SAVE).remarks[0].contains("starts at 0"));
    assert!(open("36:11", Context::new("")).unwrap_err().is_companion());
}

#[test]
fn a_replay_past_the_limit_is_refused_by_name() {
    let error = open(format!("replay_{}", "$".repeat(10_000_003)), Context::new("")).unwrap_err();
    assert!(!error.is_invalid() && error.to_string().contains("10 million moves"));
}
