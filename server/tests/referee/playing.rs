//! Honest games.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};
use tilereel_engine::{Game, Move};
use tilereel_protocol::{History, State};

use crate::client::Answer;
use crate::site::{START, Site, blocks, roomy, tiles};

fn typed(answer: &Answer) -> State {
    serde_json::from_str(&answer.text).unwrap()
}

fn assert_shows(answer: &Answer, game: &Game) {
    for (name, value) in game.results(typed(answer).listing.game) {
        assert_eq!(answer[&name], value, "{name}");
    }
}

#[test]
fn a_player_without_the_seed_can_follow_a_game_of_tiles_to_its_end() {
    let site = Site::new();
    let ada = site.join("Ada");
    for game in ["2048", "1024"] {
        let mut state = ada.start(json!({ "game": game, "options": { "size": "2x3" } }));
        let mut mirror =
            Game::start_dealt(&typed(&state).listing.header(), &typed(&state).revealed()).unwrap();
        while state["over"] == false {
            site.wait(250);
            let tried = "LDRUQEZC".chars().map(|code| (code, ada.play(&state, &code.to_string())));
            let (code, next) = tried.into_iter().find(|(_, answer)| answer.status == 200).unwrap();
            state = next;
            mirror.reveal(&typed(&state).revealed());
            mirror.play(Move { code: code as u8, gap_ms: 250 }).unwrap();
            assert_shows(&state, &mirror);
        }
        let (log, payload) = site.verified(&state);
        assert_shows(&state, &tilereel_engine::verify(&log).unwrap());
        assert_eq!((payload.iss, payload.finished), (site.server.url(), site.server.clock().now()));
        assert_eq!(site.ranking(&format!("game={game}&size=2x3")), json!(["Ada"]));
    }
}

#[test]
fn a_player_without_the_seed_can_play_every_mode_of_blocks() {
    let site = Site::new();
    let ada = site.join("Ada");
    for mode in ["marathon", "endless", "sprint", "ultra", "classic", "dig"] {
        let mut state = ada.start(blocks(mode));
        assert_eq!((&state["countdown_ms"], &state["clock_ms"]), (&json!(3000), &json!(-3000)));
        let mut mirror =
            Game::start_dealt(&typed(&state).listing.header(), &typed(&state).revealed()).unwrap();
        site.wait(3000);
        while state["over"] == false {
            site.wait(300);
            mirror.play(Move { code: b'D', gap_ms: 300 }).unwrap();
            state = ada.play_timed(&state, "D", &[300]).expect(200);
            mirror.reveal(&typed(&state).revealed());
            assert_shows(&state, &mirror);
        }
        assert_shows(&state, &tilereel_engine::verify(&site.verified(&state).0).unwrap());
        // A race that is lost has no time to rank by.
        let ranked = if ["sprint", "dig"].contains(&mode) { json!([]) } else { json!(["Ada"]) };
        assert_eq!(site.ranking(&format!("game=blocks&mode={mode}")), ranked);
    }
}

#[test]
fn only_the_player_of_dig_is_told_of_holes_that_have_not_risen() {
    let site = Site::new();
    let state =
        site.join("Ada").start(json!({"game": "blocks", "options": {"mode": "dig", "rows": 18}}));
    let holes = state["holes"].as_array().unwrap();
    assert_eq!(holes.len(), 11);
    assert_eq!(site.visitor.get(&state.path("")).expect(200)["holes"], json!(null));
    assert_eq!(site.visitor.get(&state.path("/moves")).expect(200)["holes"], json!(holes[..9]));
}

#[test]
fn the_history_can_be_read_from_any_move_before_and_after_the_end() {
    let site = Site::new();
    let ada = site.join("Ada");
    let opening = ada.start(roomy());
    let first = ada.play(&opening, "l d\tR").expect(200);
    let second = ada.play(&first, "UQ").expect(200);
    let dealt = [&opening, &first, &second]
        .map(|state| state["spawns"].as_array().unwrap().clone())
        .concat();
    assert_eq!(dealt.len(), 12);

    for moves in ["LDRUQ", "LDRUQ#"] {
        for from in 0..=5 {
            let history =
                site.visitor.get(&opening.path(&format!("/moves?from={from}"))).expect(200);
            let skipped = if from == 0 { 0 } else { 2 + 2 * from };
            assert_eq!(history["moves"], moves[from..]);
            assert_eq!(history["spawns"], json!(dealt[skipped..]));
            assert_eq!(
                (&history["at"], &history["over"]),
                (&json!(moves.len()), &json!(moves.len() == 6))
            );
        }
        ada.play(&second, "#");
    }
    site.visitor.get(&opening.path("/moves?from=7")).refused(422, "invalid");
}

#[test]
fn a_long_log_is_read_whole_and_in_parts_after_it_is_joined_into_rows() {
    let site = Site::new();
    let ada = site.join("Ada");
    let mut state = ada.start(blocks("marathon"));
    site.wait(3000);
    for last in ["L", "R", "#"] {
        state = ada.play_timed(&state, &(".".repeat(2999) + last), &[0; 3000]).expect(200);
    }
    let log = site.verified(&state).0;
    for from in [0, 2999, 4095, 4096, 8999] {
        let history = ada.get(&state.path(&format!("/moves?from={from}")));
        assert_eq!(history.text_of("moves").as_bytes(), &log.codes()[from..]);
    }
    assert_eq!((log.len(), log.codes()[5999]), (9000, b'R'));
}

#[test]
fn a_stream_shows_each_move_once_from_any_instance_and_ends_with_the_game() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    let state = ada.play(&ada.start(roomy()), "LD").expect(200);
    let watch = |client: crate::client::Client| {
        let body = client.open("GET", &state.path("/stream"), "").unwrap().into_body();
        BufReader::new(body.into_reader()).lines().filter_map(|line| {
            Some(serde_json::from_str::<History>(line.unwrap().strip_prefix("data: ")?).unwrap())
        })
    };

    let mut events = watch(site.visitor.at(&other.url()));
    assert_eq!(events.next().unwrap().moves, "LD");
    let later = ada.play(&state, "R").expect(200);
    let event = events.next().unwrap();
    assert_eq!((event.from, json!(event.spawns)), (2, later["spawns"].clone()));
    ada.play(&later, "#").expect(200);
    assert!(events.next().unwrap().over);
    assert_eq!(events.next(), None);

    let resumed = watch(site.visitor.with_header("last-event-id", "2"));
    assert_eq!(resumed.map(|event| event.moves).collect::<Vec<_>>(), ["R#"]);
    site.visitor.with_header("last-event-id", "4").get(&state.path("/stream")).expect(204);
}

#[test]
fn the_lists_say_which_games_are_unfinished_and_which_are_live() {
    let site = Site::new();
    let ada = site.join("Ada Lovelace");
    let left = ada.start(tiles());
    site.wait(121_000);
    let finished = ada.play(&ada.start(tiles()), "#");
    site.wait(1);
    let live = ada.start(tiles());

    let ids = |path| ada.get(path).expect(200).column("games", "id");
    assert_eq!(ids("live"), json!([live["id"]]));
    assert_eq!(ids("me/games?unfinished=true"), json!([live["id"], left["id"]]));
    assert_eq!(
        ids("players/ada%20lovelace/games"),
        json!([live["id"], finished["id"], left["id"]])
    );
    assert_eq!(ids("me/games?offset=1&limit=1"), json!([finished["id"]]));
    assert_eq!(left["started"], START);
}

#[test]
fn the_description_names_real_routes_and_defines_what_it_refers_to() {
    let site = Site::new();
    let description = site.visitor.get("openapi.json").expect(200);
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 17);
    for (path, operations) in paths {
        for method in operations.as_object().unwrap().keys() {
            let path = path.replace("{id}", "0123456789").replace("{name}", "nobody");
            let answer = site.visitor.send(&method.to_uppercase(), &path, "");
            assert!(
                answer.status < 405 && !answer.text.contains("no such route"),
                "{method} {path}"
            );
        }
    }
    for reference in description.text.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert_ne!(description["components"]["schemas"][name], Value::Null, "{name}");
    }
}
