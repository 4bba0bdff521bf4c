//! Other programs' formats. The replays all hold one game, which scores 12:
//!
//! ```text
//! 2 2 . .   left   4 . . .   up   8 . . .
//! . . . .          4 . . .        . . . 2
//! ```

use serde_json::{Value, json};
use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Impossible, Invalid, Log, Mark, Note, Verdict, verify};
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
    let prefixes = ["replay", "replay:", "replay:3x4", "replay_3x4", "replay3x4_", "replay3x4"];
    let older = prefixes.map(|prefix| format!("{prefix} $Æ-"));
    for file in [VERSE, OLDER_VERSE, &open_fun(12, &plies())]
        .into_iter()
        .chain(older.iter().map(|file| &**file))
    {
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
fn a_last_space_in_an_older_replay_is_a_move_only_if_it_is_a_possible_one() {
    assert_eq!(found(format!("{OLDER_VERSE}   \r\n")), found(OLDER_VERSE));
    // Both tiles are at the bottom right, so a slide up leaves the corner free.
    for spaces in [" ", "   \n"] {
        let found = found(format!("replay_/+{spaces}"));
        assert!(found.log.codes() == b"U" && found.remarks[0].contains("ends in a space"));
    }
}

#[test]
fn after_a_bare_prefix_a_colon_may_be_the_first_tile() {
    assert_eq!(found("replay: Çü").log.codes(), b"DL");
    assert_eq!(found("replay: Çü"), found("replay_: Çü"));
}

#[test]
fn a_bare_prefix_tells_an_impossible_replay_from_other_text() {
    assert_eq!(impossible("replay $ÆÆ"), (2, Impossible::NothingSlides));
    for text in ["replays to watch later\n", "replay this one with Ada"] {
        let error = open(text, Context::new("")).unwrap_err();
        assert!(!error.is_invalid() && error.to_string().contains("no known format"), "{error}");
    }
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
fn a_date_in_a_name_is_only_a_day_until_the_game_is_played_on() {
    let mut log = open(VERSE, Context::new("ada_2x4_1970-01-02_12.vrs")).unwrap().log;
    let day = |log: &Log| Summary::of(log).unwrap().played_day();
    assert_eq!(day(&log), Some(86_400_000));
    log.append(Event::Note(Note::Resumed(86_400_000 + 60_000)));
    assert_eq!(day(&log), None);
    assert_eq!((day(&found(VERSE).log), day(&found(open_fun(12, &plies())).log)), (None, None));
}

#[test]
fn an_impossible_move_is_named_by_its_place() {
    assert_eq!(impossible("replay_ $ÆÆ"), (2, Impossible::NothingSlides));
    assert_eq!(impossible("replay_ $Æ -"), (2, Impossible::BadSpawn));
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

/// The claims among `claims` with which the game is valid, each with the score that it gets.
fn accepted(
    claims: impl IntoIterator<Item = u32>,
    file: impl Fn(u32) -> String,
) -> Vec<(u32, u64)> {
    let score = |claim| Some((claim, verify(&found(file(claim)).log).ok()?.outcome().score));
    claims.into_iter().filter_map(score).collect()
}

#[test]
fn open_fun_may_count_half_until_some_move_and_all_from_then_on() {
    // The moves score 4 and 8. So 8, which is all and then half, is no score of the app's.
    assert_eq!(accepted(0..30, |claim| open_fun(claim, &plies())), [(6, 12), (10, 12), (12, 12)]);
    assert!(found(open_fun(6, &plies())).remarks[0].contains("claims 6 points, exactly half"));
    assert_eq!(found(open_fun(10, &plies())).log, found(open_fun(12, &plies())).log);
    let other_board = found(open_fun(10, &plies()).replace("[3,", "[4,"));
    assert!(matches!(verify(&other_board.log), Err(Invalid::Claim { .. })));
}

#[test]
fn open_fun_may_have_lost_the_halves_of_moves_that_were_taken_back() {
    let mut plies = plies();
    plies[2]["retries"] = 1.into();
    let claims = accepted(0..30, |claim| open_fun(claim, &plies));
    assert_eq!(claims, Vec::from_iter((6..=12).map(|claim| (claim, 12))));
}

#[test]
fn open_fun_has_values_of_its_own_for_tiles_past_128k() {
    // Left makes a 256K, and up a 512K.
    let board = json!({"score": 0, "pieces": [17, 17, 0, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]});
    let plies = [
        json!({"ply": "load", "moves": [{"board": board}]}),
        json!({"ply": "left"}),
        place(3, 3, 1),
        json!({"ply": "up"}),
        place(3, 1, 1),
    ];
    let file = |claim| open_fun(claim, &plies).replace("[3,0,0,0,", "[19,0,0,1,");
    let (half, mixed) = (131_072 + 263_944, 131_072 + 527_888);
    for claim in [half, mixed, 262_144 + 527_888, 263_944 + 527_888] {
        assert_eq!(accepted(claim - 2..claim + 3, file), [(claim, 262_144 + 524_288)]);
    }
}

#[test]
fn open_fun_is_read_in_any_letter_case() {
    let file = open_fun(12, &plies());
    assert_eq!(found(file.to_uppercase()), found(&file));
    assert_eq!(found(file.to_lowercase()), found(&file));
    assert_eq!(found(file.replace(":12", ":12.0").replace("[3,", "[3.00,")), found(&file));
}

#[test]
fn a_wrong_value_in_open_fun_is_named_in_plain_words() {
    let file = open_fun(12, &plies());
    for (right, wrong, message) in [
        (
            ":12",
            r#":"12""#,
            r#"in "finalBoard", "score" must be a whole number from 0 to 4294967295, not "12""#,
        ),
        (r#""score":12"#, r#""points":12"#, r#"in "finalBoard", it has no "score""#),
        ("[3,", "[-3,", r#""pieces" must be a list of small whole numbers"#),
        (
            r#""seconds":2"#,
            r#""seconds":-2"#,
            r#"in half-move 3, "seconds" must be a whole number"#,
        ),
        (r#""left""#, "7", r#""ply" must be "left", "right""#),
        (
            r#""x":3"#,
            r#""x":0.5"#,
            r#"half-move 6, in "first", in "square", "x" must be a column, from 0, not 0.5"#,
        ),
        (r#""piece":2"#, r#""piece":[]"#, r#""piece" must be 1 for a 2, or 2 for a 4, not []"#),
        (r#""start""#, r#""playersMoves":3,"start""#, r#""playersMoves" must be a list"#),
    ] {
        let fault = fault(file.replace(right, wrong));
        assert!(fault.contains(message), "{fault}");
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
fn no_wrong_character_brings_a_panic_or_a_word_of_the_parsers() {
    for file in [&open_fun(10, &plies()), "replay3x4_ $Æ- "] {
        for (at, _) in file.char_indices() {
            for wrong in ["", "é", "\"", "\n", "-", ".0", "[", "}", "9"] {
                let mut file = file.to_owned();
                file.remove(at);
                file.insert_str(at, wrong);
                for error in read(file.as_bytes(), Context::new("")).filter_map(Result::err) {
                    assert!(!error.to_string().contains("expected"), "{error}");
                }
            }
        }
    }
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
