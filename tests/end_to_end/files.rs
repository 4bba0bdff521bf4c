//! `verify`, `export` and `import`.

use serde_json::{Value, json};

use crate::support::home::{Home, Ran};

const LOG: &str = r#"{"tilereel":1,"game":"2048","rules":1,"seed":"42","player":"ada","moves":"LDRD","claim":{"score":8}}"#;

#[test]
fn every_vector_gives_its_result_through_the_command() {
    let home = Home::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/core/engine/tests/vectors");
    for game in ["2048", "1024", "blocks"] {
        let read =
            |ending: &str| std::fs::read_to_string(format!("{folder}/{game}.{ending}")).unwrap();
        let (ran, expected) =
            (home.pipe("verify - --json", &read("jsonl")), read("expected.jsonl"));
        assert_eq!(ran.status, Some(expected.contains("invalid").into()));
        assert_eq!(ran.objects().len(), expected.lines().count());
        for (found, expected) in ran.objects().iter().zip(expected.lines()) {
            let expected: Value = serde_json::from_str(expected).unwrap();
            expected
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(name, value)| assert_eq!(&found[name], value, "{name}"));
        }
    }
    assert!(!home.data().exists(), "verifying a file needs no store");
}

#[test]
fn the_report_names_the_impossible_move_with_its_board_or_the_claim_that_differs() {
    let home = Home::new();
    home.pipe("verify -", LOG)
        .ok()
        .prints("claimed 8, replayed 8: matches")
        .prints("not that a person");
    let wrong_score = home
        .pipe("verify - --score 4", LOG)
        .prints("the claimed score is 4, but the replay gives 8");
    let wrong_claim = home
        .pipe("verify -", &LOG.replace(":8}", ":12}"))
        .prints("claimed 12, replayed 8: DIFFERS");
    let stuck = LOG.replace("LDRD", "LLLLLLLLLLLL");
    let impossible = home
        .pipe("verify -", &stuck)
        .prints("is impossible: nothing slides that way")
        .prints("Before it");
    assert_eq!([wrong_score.status, wrong_claim.status, impossible.status], [Some(1); 3]);
    let judged = &home.pipe("verify - --json", &stuck).objects()[0];
    assert!(judged["at"].is_u64() && judged["board"].is_array());
}

#[test]
fn a_warning_never_changes_the_verdict() {
    let home = Home::new();
    home.pipe("play --size 8", &"asdw".repeat(150)).ok();
    let mut log = home.one("export last");
    log["ms"] = vec![2; log["moves"].as_str().unwrap().len()].into();
    let judged = &home.pipe("verify - --json", &log.to_string()).ok().objects()[0];
    assert_eq!(
        (&judged["verdict"], judged["warnings"].as_array().unwrap().len()),
        (&json!("verified"), 1)
    );
}

#[test]
fn export_all_into_an_empty_home_restores_everything_in_both_formats() {
    let home = Home::new();
    home.pipe("play", "asdiuxyAda\r").ok();
    home.pipe("play blocks", "a d ").ok();
    home.pipe("fork last --at 2", " ").ok();
    home.pipe("play 1024", "qezc").ok();
    for file in ["all.reel", "all.json"] {
        home.run(&format!("export --all -o {file}")).ok();
        let restored = Home::new();
        restored.write(file, home.read(file));
        restored
            .run(&format!("import --mine {file} {file}"))
            .ok()
            .prints("Imported 4 games; 4 already there");
        for line in ["list", "stats", "export --all", "leaderboard --all"] {
            let printed = |home: &Home| home.run(&format!("{line} --json")).ok().out;
            let expected = printed(&home).replace(r#""origin":"played""#, r#""origin":"mine""#);
            assert_eq!(printed(&restored), expected, "{line}");
        }
        restored.run("verify --all").ok().prints("4 games replayed, 0 invalid");
    }
}

#[test]
fn export_never_overwrites_unless_told_to() {
    let home = Home::new();
    home.pipe("play", "asd").ok();
    for (file, start) in
        [("game.reel", &b"\x92\xa8tilereel"[..]), ("game.json", b"{"), ("game.gif", b"GIF89a")]
    {
        home.write(file, "precious");
        home.run(&format!("export last -o {file}")).fails(2, "--force");
        assert_eq!(home.read(file), b"precious");
        home.run(&format!("export last -o {file} --force")).ok();
        assert!(home.read(file).starts_with(start));
    }
}

#[test]
fn the_ending_of_an_export_names_its_format_or_is_refused() {
    const REEL: &[u8] = b"\x92\xa8tilereel";
    let home = Home::new();
    home.write("game", LOG);
    for file in ["all.png", "all.MP4", "all.json.gz", "all.reel.bak"] {
        home.run(&format!("export game -o {file}")).fails(2, "one of .reel, .json");
        assert!(!home.folder().join(file).exists());
    }
    for (file, flags, start, is_pointed_out) in [
        ("a.REEL", "", REEL, false),
        ("a.Json", "", b"{", false),
        ("a.jsonl", "", b"{", false),
        ("a.ndjson", "", b"{", false),
        ("a.GIF", "", b"GIF89a", false),
        ("backup", "", REEL, false),
        ("backup.2026-12-31", "", REEL, false),
        ("a.txt", "--json", b"{", false),
        ("a.bak", "--format reel", REEL, true),
        ("b.reel", "--format json", b"{", true),
    ] {
        let ran = home.run(&format!("export game -o {file} {flags}")).ok();
        assert!(home.read(file).starts_with(start), "{file}");
        assert_eq!(ran.err.contains("the name is kept"), is_pointed_out, "{file}");
    }
    home.run("export game -o -").ok().prints(r#"{"tilereel":1"#);
    home.run("export game -o .").fails(2, "is a folder");
}

#[test]
fn a_setting_that_only_looks_right_has_its_cause_named() {
    let home = Home::new();
    std::fs::create_dir_all(home.data()).unwrap();
    for (file, message) in [
        ("version = 1\ntheme =\u{a0}\"dark\"", "line 2: it holds a special space"),
        ("theme = “dark”", "line 1: it has curly quotes"),
        ("version = 1\rtheme = \"dark\"\r", "carriage return alone"),
        ("version = \"1\"", "version must be 1, without quotes"),
        ("animation = \"true\"", "true or false, without quotes"),
    ] {
        std::fs::write(home.data().join("settings.toml"), file).unwrap();
        home.run("play").fails(2, message);
    }
}

#[test]
fn a_date_from_a_file_name_is_that_day_in_every_zone() {
    let home = Home::new();
    home.write("ada_2x4_2026-09-20_12.vrs", "2x4-1_¾ú0¾úg1h61ËM");
    home.run("import ada_2x4_2026-09-20_12.vrs").ok();
    assert_eq!(home.one("list")["id"], "4zggwfvdd6", "the ID that version 1.0 gave it");
    // A finished game also reaches the leaderboard.
    home.pipe("play --size 2 --player ada", &"asdw".repeat(50)).ok();
    let mut finished = home.one("export last");
    finished.as_object_mut().unwrap().retain(|name, _| !["id", "notes"].contains(&name.as_str()));
    (finished["started"], finished["marks"]) = (1_789_862_400_000_u64.into(), json!(["foreign"]));
    let other = Home::new();
    other.pipe("import -", &finished.to_string()).ok();

    for zone in ["PST8", "UTC0", "KIR-14"] {
        for (home, line) in [(&home, "list"), (&other, "leaderboard --size 2 --all")] {
            let shown =
                Ran::of(home.command(line).env("TZ", zone), "").ok().prints("2026-09-20").out;
            let after_the_day = shown.split("2026-09-20").nth(1).unwrap();
            assert_ne!(after_the_day.chars().nth(3), Some(':'), "{shown}");
        }
    }
}

#[test]
fn a_folder_import_reports_each_bad_file_and_takes_the_good_ones() {
    let home = Home::new();
    home.write("in/good.json", format!("\u{feff}{LOG}\r\n\r\n"));
    home.write("in/deeper/save", "2:0,0:0,0:0,\n0:0,8:0,0:0,\n0:0,0:0,0:0,\n[16:4]\n");
    home.write("in/cheat.json", LOG.replace(":8}", ":400}"));
    home.write("in/newer.json", LOG.replace("\"rules\":1", "\"rules\":2"));
    home.write("in/notes.txt", "Buy milk.");
    let ran = home.run("import in").prints("Imported 2 games");
    ran.fails(2, "the claimed score is 400").fails(2, "rules version 2").fails(2, "2048verse");

    let save = home.json("list").into_iter().find(|game| game["score"] == 16).unwrap();
    home.pipe(&format!("continue {}", save["id"].as_str().unwrap()), "s").ok();
    let judged = home.one("verify last");
    assert_eq!(
        json!([judged["verdict"], judged["marks"], judged["moves"]]),
        json!(["legal", ["custom", "foreign"], 5])
    );
}

#[test]
fn an_edited_reel_is_invalid_and_is_not_stored() {
    let home = Home::new();
    home.write("game.json", LOG);
    home.run("export game.json -o game.reel").ok();
    let mut bytes = home.read("game.reel");
    let name = bytes.windows(3).position(|three| three == b"ada").unwrap();
    bytes[name] = b'i';
    home.write("game.reel", bytes);
    assert_eq!(home.run("verify game.reel").prints("damaged or was edited").status, Some(1));
    home.run("import game.reel").fails(1, "damaged or was edited");
    assert!(home.json("list").is_empty());
}

#[test]
fn a_log_from_the_future_does_not_stay_the_last_game() {
    let home = Home::new();
    home.pipe("import -", &LOG.replace("\"seed\"", "\"started\":99000000000000,\"seed\"")).ok();
    home.run("bot blocks --mode sprint").ok();
    home.pipe("play 1024", "").ok();
    assert_eq!(home.one("verify last")["game"], "1024");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let home = Home::new();
    std::fs::File::create(home.folder().join("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    home.run("verify huge").fails(2, "256 MiB a file");
}

#[test]
fn an_import_cannot_change_a_finished_game() {
    let home = Home::new();
    home.pipe("play --player ada", "asdxy").ok();
    let original = home.one("export last");
    for (player, note) in [("eve", json!({"finished": 1})), ("ada", json!("hint"))] {
        let mut forged = original.clone();
        forged["player"] = player.into();
        let after = forged["notes"][0][0].clone();
        forged["notes"].as_array_mut().unwrap().push(json!([after, note]));
        assert_eq!(
            home.pipe("import - --json", &forged.to_string()).ok().objects()[0]["status"],
            "known"
        );
        assert_eq!(home.one(&format!("export {}", original["id"].as_str().unwrap())), original);
    }
}

#[test]
fn the_report_says_what_a_given_start_and_an_early_claim_leave_unproven() {
    let log = r#"{"tilereel":1,"game":"2048","rules":1,"options":{"size":"2"},"seed":"daily-2030-01-01",
        "start":{"board":[[2,2],[0,0]],"score":900},"moves":"L","Claim":{"score":900},"claim_after":0}"#;
    let ran = Home::new().pipe("verify -", log).ok().prints("legal").prints("seeded, custom");
    ran.prints("900 points, which nothing proves").prints("score after move 0: claimed 900");
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let home = Home::new();
    home.write("cheat.json", LOG.replace(":8}", ":400}"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(home.command("verify cheat.json").stdout(writer).status().unwrap().code(), Some(1));
}
