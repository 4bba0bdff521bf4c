//! Whether a seed, a tile or a piece can be learned early.

use std::io::{BufRead, BufReader};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::client::{Answer, Client};
use crate::site::{Site, blocks, roomy};

/// All that `client` can learn about an unfinished game, through every route and refusal.
fn everything(client: &Client, state: &Answer) -> String {
    let of_the_game =
        ["", "/moves", "/moves?from=1", "/moves?from=99", "/log"].map(|rest| state.path(rest));
    let lists = [
        "live",
        "me",
        "me/games",
        "me/export",
        "players/Ada/games",
        "contests",
        "leaderboard",
        "moderation",
    ];
    let paths = of_the_game.iter().map(String::as_str).chain(lists);
    let mut answers: Vec<Answer> = paths.map(|path| client.get(path)).collect();
    answers.push(client.post(&state.path("/moves"), json!({ "at": 99, "moves": "D", "ms": [0] })));
    answers.push(client.play_timed(state, "?", &[0]));

    let stream = client.open("GET", &state.path("/stream"), "").unwrap().into_body().into_reader();
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    let event = lines.find(|line| line.starts_with("data: ")).unwrap();
    format!("{answers:?} {event} {}", state.text)
}

#[test]
fn no_answer_holds_the_seed_or_the_key_of_its_dice() {
    let site = Site::new();
    let ada = site.join("Ada");
    for request in [roomy(), blocks("marathon")] {
        let state = ada.start(request);
        site.wait(3000);
        let state = ada.play_timed(&state, "D", &[0]).expect(200);
        let seen = everything(&ada, &state) + &everything(&site.visitor, &state);

        let seed = site.verified(&ada.play_timed(&state, "#", &[0]).expect(200)).1.seed;
        for secret in [hex::encode(Sha256::digest(&seed)), seed] {
            assert!(!seen.contains(&secret[..16]));
        }
    }
}

#[test]
fn only_the_player_is_told_pieces_that_are_not_in_play() {
    let site = Site::new();
    let (ada, bob) = (site.join("Ada"), site.join("Bob"));
    for (mode, previews) in [("marathon", 5), ("classic", 1)] {
        let opening = ada.start(blocks(mode));
        assert_eq!(opening.text_of("dealt").len(), 1 + previews + 2);
        site.wait(3000);
        let state = ada.play_timed(&opening, "DDDDD", &[0; 5]).expect(200);
        let dealt = state.text_of("dealt");
        assert_eq!(dealt.len(), 6 + previews + 2);
        assert_eq!(ada.get(&state.path(""))["dealt"], dealt);
        assert_eq!(ada.get(&state.path("/moves"))["pieces"], dealt);

        for spectator in [&bob, &site.visitor] {
            assert_eq!(spectator.get(&state.path("/moves"))["pieces"], dealt[..6]);
            let seen = everything(spectator, &state).replace(&state.text, "");
            assert!(!seen.contains(&dealt[..7]) && !seen.contains("dealt"));
        }
    }
}

#[test]
fn the_time_of_a_refused_move_brings_no_piece() {
    let site = Site::new();
    let ada = site.join("Ada");
    let opening = ada.start(json!({ "game": "blocks", "options": { "level": 15 } }));
    site.wait(5900);
    let refusal = ada.play_timed(&opening, "?", &[2900]).refused(422, "impossible_move");
    for name in ["dealt", "field", "ms", "pieces"] {
        assert_eq!(refusal[name], opening[name]);
    }
    assert!(ada.play_timed(&opening, ".", &[2900]).expect(200).number("pieces") > 0);
}

#[test]
fn a_move_that_cannot_be_stored_shows_nothing() {
    let site = Site::new();
    let ada = site.join("Ada");
    let opening = ada.start(roomy());
    site.database.break_moves();
    for moves in ["L", "L?", "L#"] {
        let refusal = ada.play(&opening, moves).refused(503, "unavailable");
        assert_eq!(refusal.json.as_object().unwrap().len(), 2);
    }
    site.database.mend_moves();

    assert_eq!(ada.get(&opening.path(""))["board"], opening["board"]);
    ada.get(&opening.path("/log")).refused(409, "not_over");
    assert_eq!(site.verified(&ada.play(&opening, "R#").expect(200)).0.codes(), b"R#");
}
