//! Joining, and what becomes of a token.

use serde_json::json;

use super::{Referee, finish_a_game};
use crate::support::home::Home;

#[test]
fn without_an_account_online_commands_say_how_to_join() {
    let home = Home::new();
    for line in ["play --online", "play --contest friday", "leaderboard --online", "contests"] {
        home.run(line).fails(2, "tilereel join");
    }
    home.run("play --online --seed 42").fails(2, "cannot be used with");
    home.run("play blocks --online --pieces T").fails(2, "no set-up position");
    assert!(!home.data().exists());
}

#[test]
fn a_token_is_private_and_stays_with_its_referee() {
    let (referee, other) = (Referee::new(), Referee::new());
    let (ada, bo) = (referee.player("Ada"), other.player("Bo"));
    let token = ada.run("account --token").ok().out.trim().to_owned();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = ada.data().join("online/accounts.json").metadata().unwrap();
        assert_eq!(file.permissions().mode() & 0o077, 0);
    }

    finish_a_game(&ada, "--online");
    assert!(!ada.run("export --all").ok().out.contains(&token));
    ada.run(&format!("verify {}", other.game_url(&finish_a_game(&bo, "--online")["id"]))).ok();
    ada.run(&format!("join {} --name Ada", other.url())).ok();
    finish_a_game(&ada, "--online");
    assert!(!String::from_utf8_lossy(&other.proxy.line().requests).contains(&token));

    // The first account is kept, and is never replaced.
    ada.run(&format!("join {} --name Eve", referee.url())).fails(2, "you are Ada at");
    ada.run(&format!("join {}", referee.url())).ok().prints("You are Ada");
    ada.run(&format!("join {} --token {}", referee.url(), token.to_uppercase())).ok();
    assert_eq!(ada.run("account --token").out.trim(), token);
}

#[test]
fn a_token_does_not_go_over_plain_http_to_another_machine() {
    // It is refused before any connection is tried.
    for line in ["join http://referee.invalid --name Ada", "trust http://referee.invalid"] {
        Home::new().run(line).fails(2, "--allow-http");
    }
}

#[test]
fn a_refusal_to_join_gives_the_referee_s_reason() {
    let referee = Referee::with(&["--registration", "invite"]);
    let (home, join) = (Home::new(), format!("join {}", referee.url()));
    home.run(&format!("{join} --name Ada")).fails(2, "invit");
    home.run(&format!("{join} --token wrong")).fails(2, "token");
    home.run(&join).fails(2, "give --name");
    let joined =
        home.one(&format!("{join} --name Ada --bot --invite {}", referee.operate("invite")));
    assert_eq!(joined, json!({"name": "Ada", "bot": true, "url": referee.url()}));

    finish_a_game(&home, "--online");
    assert!(home.json("leaderboard --online").is_empty());
    assert_eq!(home.one("leaderboard --online --bots")["player"], "Ada");
}

#[test]
fn a_player_takes_their_data_and_leaves() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    let game = finish_a_game(&ada, "--online");
    let later = finish_a_game(&ada, "--online");
    let exported = ada.run("account --export").ok().objects();
    assert_eq!(exported.len(), 2);
    assert!(
        [game, later].iter().all(|game| exported.iter().any(|log| log["seed"] == game["seed"]))
    );
    ada.run("account --leave").fails(2, "--yes");
    ada.run("account --leave --yes").ok();
    ada.run("play --online").fails(2, "tilereel join");
    assert!(referee.player("Bo").json("leaderboard --online").is_empty());
    assert_eq!(ada.one("verify last")["refereed"], true);
}

#[test]
fn a_contest_counts_attempts_from_their_start_and_ends_games_when_it_closes() {
    let referee = Referee::new();
    referee.operate("contest create friday --game 1024 --size 5 --closes 2h --attempts 2");
    let ada = referee.player("Ada");
    let first = finish_a_game(&ada, "--contest friday");
    assert_eq!((&first["game"], &first["receipt"]["contest"]), (&json!("1024"), &json!("friday")));
    ada.pipe("play --contest friday", &"asdw".repeat(8)).ok();
    ada.run("contests").ok().prints("0 of 2 left");
    ada.run("play --contest friday").fails(2, "attempt");

    referee.server.clock().advance(3 * 3_600_000);
    ada.run("continue").fails(2, "no unfinished game");
    let games = ada.json("list");
    let best = games.iter().map(|game| game["score"].as_u64().unwrap()).max().unwrap();
    assert_eq!((games.len(), &ada.one("leaderboard --contest friday")["score"]), (2, &json!(best)));
}

#[test]
fn continue_takes_the_game_that_was_last_moved_in() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    ada.pipe("play --online", "asdw").ok();
    ada.pipe("play --seed 42", "as").ok();
    ada.run("play --online").ok();
    ada.run("continue").ok().prints("seeded");
    ada.pipe("continue --online", "").ok().prints("online");
    ada.run("continue").ok().prints("online");
}

#[test]
fn continue_with_online_never_takes_a_stored_game() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    ada.pipe("play 1024 --mode easy --online", "as").ok();
    ada.pipe("play --seed 42", "as").ok();
    let [online, stored] =
        ["live", "list"].map(|line| ada.one(line)["id"].as_str().unwrap()[..9].to_owned());
    ada.run(&format!("continue {stored} --online")).fails(2, "no unfinished online game");
    ada.run(&format!("continue {stored}")).ok().prints("seeded");
    for line in [format!("continue {online}"), "continue last --online".into()] {
        ada.run(&line).ok().prints("online");
    }
}

#[test]
fn leaving_stores_the_games_that_have_ended_and_forgets_the_open_ones() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    ada.pipe("play --seed 42", "as").ok();
    ada.pipe("play 1024 --mode easy --online", "as").ok();
    referee.second_machine(&ada).pipe("continue", "xy").ok();
    ada.pipe("play 1024 --mode easy --online", "as").ok();
    ada.run("account --leave --yes").ok();
    assert_eq!(ada.one("list 1024")["refereed"], true);
    assert_eq!(ada.data().join("online/games").read_dir().unwrap().count(), 0);
    assert!(!ada.run("continue").ok().prints("seeded").err.contains("join"));
}

#[test]
fn a_token_is_taken_from_a_file_that_windows_wrote_and_from_a_terminal() {
    let referee = Referee::new();
    let token = referee.player("Ada").run("account --token").ok().out;
    let (token, join) = (token.trim(), format!("join {} --token -", referee.url()));
    let text = format!("\u{feff}{token}\r\n");
    let utf_16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf_16, token.to_uppercase().into_bytes()] {
        let home = Home::new();
        let file = std::fs::File::open(home.write("token.txt", bytes)).unwrap();
        home.command(&join).stdin(file).output().unwrap();
        assert_eq!(home.one("account")["name"], "Ada");
    }
    Home::new().run(&format!("{join} --name Bo")).fails(2, "cannot be used with");
    #[cfg(unix)]
    {
        let home = Home::new();
        let mut terminal = crate::support::terminal::Terminal::showing(&home, &join, "Paste");
        assert_eq!(terminal.types(&format!("{token}\r")).ends(), Some(0));
    }
}

#[test]
fn a_game_that_the_referee_has_is_saved_even_if_its_evidence_cannot_be_written() {
    let referee = Referee::new();
    let ada = referee.player("Ada");
    ada.write("home/online/games", "a file, where a folder should be");
    ada.pipe("play 1024 --mode easy --online", "as").ok();
    assert_eq!(ada.one("live")["moves"], 2);
}

#[test]
fn what_a_server_sends_stays_text() {
    let referee = Referee::new();
    let home = referee.player("AAAAAAAAA");
    finish_a_game(&home, "--online");
    home.pipe("play --online", "as").ok();
    referee.proxy.line().forgery = Some(("AAAAAAAAA".into(), r"\u001b[2J".into()));
    for line in ["leaderboard --online", "leaderboard --online --json", "live", "continue"] {
        let ran = home.run(line).ok();
        assert!(!(ran.out + &ran.err).contains('\x1b'), "{line}");
    }
    home.run("leaderboard --online").prints("[2J");

    referee.proxy.line().forgery = Some(("\"rows\"".into(), "<html>".into()));
    home.run("leaderboard --online").fails(2, "does not answer as a referee does");
}
