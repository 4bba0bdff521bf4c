//! Local boards say where each game came from, and a file cannot talk its way up them.

use serde_json::{Value, json};
use tilereel_engine::{Id, Log, reel};
use tilereel_receipt::{Payload, SecretKey};

use crate::support::games::{Chance, cornered, header};
use crate::support::home::Home;

/// A finished game on the 3x3 board.
fn game(player: &str, seed: &str, started: u64) -> Log {
    let mut header = header("2048", "3x3", seed);
    (header.player, header.started) = (Some(player.into()), Some(started));
    header.id = Some(Id::from_bits(started));
    cornered(header, usize::MAX, &mut Chance(started))
}

fn import(home: &Home, flags: &str, log: &Log) -> Value {
    home.write("game.reel", reel::encode(log));
    home.one(&format!("import game.reel {flags}"))
}

fn column(games: &[Value], name: &str) -> Value {
    games.iter().map(|game| game[name].clone()).collect()
}

/// The JSON log of a game that `bot` plays with these `flags`, without its marks.
fn unmarked_bot(flags: &str) -> Value {
    let home = Home::new();
    assert_eq!(home.one(&format!("bot {flags}"))["origin"], "played");
    let mut log = home.one("export last");
    log.as_object_mut().unwrap().remove("marks");
    log
}

#[test]
fn imported_games_are_named_so_and_stay_out_of_ones_own_figures_until_claimed() {
    let home = Home::new();
    home.pipe("play --size 3 --player Ada", "xy").ok();
    let rival = game("Ada Lovelace", "rival", 1000);
    let score = import(&home, "", &rival)["score"].as_u64().unwrap();
    assert_eq!(column(&home.json("list"), "origin"), json!(["played", "imported"]));
    for line in ["list", "leaderboard --size 3"] {
        home.run(line).ok().prints("  here  ").prints("  imported  ");
    }
    let board = home.run("leaderboard --size 3").out;
    assert!(board.lines().all(|line| line.len() < 80), "{board}");

    let best = |line| home.one(line)["best"].as_u64().unwrap();
    let is_shown = |line, input| home.pipe(line, input).ok().out.contains(&format!(" {score}"));
    let on_screens = || {
        [is_shown("--frontend line", "statistics\n"), is_shown("play --size 3 --frontend raw", "")]
    };
    assert_eq!((best("stats"), best("stats --mine"), on_screens()), (score, 0, [false; 2]));
    let claimed = import(&home, "--mine", &rival);
    assert_eq!((&claimed["status"], &claimed["origin"]), (&json!("known"), &json!("mine")));
    assert_eq!((best("stats --mine"), on_screens()), (score, [true; 2]));
}

#[test]
fn a_backdated_file_displaces_no_daily_attempt() {
    let home = Home::new();
    home.pipe("play --daily --size 3 --player Ada", "xy").ok();
    let own = home.one("list");
    let seed = own["seed"].as_str().unwrap();
    let rival = import(&home, "", &game("Bob", seed, 9000));
    import(&home, "", &game("ada", seed, 1000));
    import(&home, "", &game("Bob", seed, 2000));
    for upkeep in ["verify --all", "rebuild"] {
        home.run(upkeep).ok();
        let board = home.json(&format!("leaderboard --size 3 --seed {seed}"));
        assert_eq!(column(&board, "id"), json!([rival["id"], own["id"]]));
    }
}

#[test]
fn a_bots_game_without_its_marks_is_warned_of_everywhere() {
    let home = Home::new();
    home.write("bot.json", unmarked_bot("--size 3 --depth 1").to_string());
    for line in ["import bot.json", "leaderboard --size 3", "verify --all", "verify last"] {
        home.run(line).ok().prints("moves have no time");
        assert!(home.one(line)["warnings"][0].as_str().unwrap().contains("no time"), "{line}");
    }
    home.pipe("--frontend line", "high scores\n").ok().prints("moves have no time");
}

#[test]
fn an_impossible_pace_does_not_rank_by_time() {
    let (home, honest) = (Home::new(), unmarked_bot("blocks --mode sprint"));
    let mut hasty = honest.clone();
    hasty["ms"].as_array_mut().unwrap().fill(json!(1));
    let mut untimed = honest.clone();
    untimed.as_object_mut().unwrap().remove("ms");
    let logs = format!("{hasty}\n{untimed}\n{honest}\n");
    let imported = home.pipe("import - --json", &logs).ok().objects();
    assert_eq!(column(&imported, "won"), json!([true, true, true]));
    assert_eq!(home.one("leaderboard blocks --mode sprint")["id"], imported[2]["id"]);
    let all = home.json("leaderboard blocks --mode sprint --all");
    assert_eq!((all.len(), &all[0]["id"]), (3, &imported[2]["id"]));
}

#[test]
fn a_game_is_refereed_only_while_its_key_is_trusted() {
    let (home, log, key) = (Home::new(), game("Ada", "s", 1000), SecretKey::from_bytes(&[7; 32]));
    let receipt = key.sign(&Payload::of(&log, "https://example.org", 9000).unwrap());
    home.write(
        "other.reel",
        reel::encode(&game("Eve", "s", 1000).with_receipt(Some(receipt.clone()))),
    );
    home.run("import other.reel").fails(1, "receipt");

    assert_eq!(import(&home, "", &log.with_receipt(Some(receipt)))["refereed"], false);
    let kid = key.public_key().kid();
    home.run("verify --all --refereed").fails(1, "1 game had no good receipt");
    home.run(&format!("verify --all --refereed --trust {kid}")).ok();
    for (keys, refereed) in [(json!({ &kid: "https://example.org" }), true), (json!({}), false)] {
        home.write("home/online/trusted.json", keys.to_string());
        for line in ["list", "leaderboard --size 3", "verify --all", "import game.reel"] {
            assert_eq!(home.one(line)["refereed"], refereed, "{line}");
        }
        assert_eq!(home.run("list").ok().out.contains("refereed"), refereed);
        let screen = home.pipe("--frontend line", "high scores\n").ok().out;
        assert_eq!(screen.contains("refereed"), refereed);
    }
}
