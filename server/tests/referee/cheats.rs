//! Each way in which a local log can be forged.

use serde_json::json;
use tilereel_engine::{Game, Header, Mark, Start};

use crate::site::{START, Site, roomy, tiles};

#[test]
fn the_seed_is_kept_until_the_game_is_over_and_is_never_shared() {
    let site = Site::new();
    let ada = site.join("Ada");
    site.operate("contest create friday --game 2048 --closes 2h");
    let seeds = [ada.clone(), site.join("Twin")].map(|player| {
        let state = player.start(json!({ "contest": "friday" }));
        player.get(&state.path("/log")).refused(409, "not_over");
        site.verified(&player.play(&state, "#").expect(200)).1.seed
    });
    assert_ne!(seeds[0], seeds[1]);
    assert_eq!(hex::decode(&seeds[0]).unwrap().len(), 32);
}

#[test]
fn no_seed_position_name_or_time_can_be_chosen() {
    let site = Site::new();
    let ada = site.join("Ada");
    site.operate("contest create friday --game 2048 --closes 2h");
    for request in [
        json!({ "game": "2048", "seed": "42" }),
        json!({ "game": "2048", "options": { "seed": "42" } }),
        json!({ "game": "2048", "start": { "board": [[1024, 1024], [0, 0]] } }),
        json!({ "game": "2048", "spawns": [[0, 0, 4]] }),
        json!({ "game": "2048", "player": "Bob" }),
        json!({ "game": "2048", "started": 0 }),
        json!({ "game": "blocks", "options": { "pieces": "IIII" } }),
        json!({ "game": "blocks", "options": { "FIELD": ["#########."] } }),
        json!({ "contest": "friday", "options": { "size": "10x10" } }),
        json!({ "contest": "friday", "game": "1024" }),
        json!({ "game": "chess" }),
        json!({}),
    ] {
        ada.post("games", request).refused(422, "invalid");
    }
    assert_eq!(ada.get("me/games")["games"], json!([]));
}

#[test]
fn a_move_cannot_be_taken_back_or_tried_another_way() {
    let site = Site::new();
    let ada = site.join("Ada");
    let opening = ada.start(roomy());
    let moved = ada.play(&opening, "L").expect(200);

    for again in ["R", "L", ""] {
        let refusal = ada.play(&opening, again).refused(409, "out_of_step");
        assert_eq!((&refusal["at"], &refusal["board"]), (&moved["at"], &moved["board"]));
        assert_eq!(refusal["state"]["board"], moved["board"]);
    }
    ada.post(&opening.path("/moves"), json!({ "at": 2, "moves": "L" })).refused(409, "out_of_step");
    assert_eq!(ada.play(&moved, "<").refused(422, "impossible_move")["at"], 1);
}

#[test]
fn the_moves_before_an_impossible_one_stand() {
    let site = Site::new();
    let ada = site.join("Ada");
    let mut state = ada.start(roomy());
    for (moves, at) in [("LD?R", 2), ("R<L", 3), ("Ué", 4), ("L#L", 6), ("L", 6)] {
        let before = state.number("moves");
        state = ada.play(&state, moves).refused(422, "impossible_move");
        assert_eq!(state["at"], at);
        assert_eq!(
            state["spawns"].as_array().unwrap().len() as u64,
            2 * (state.number("moves") - before)
        );
        assert_eq!(site.visitor.get(&state.path(""))["board"], state["board"]);
    }
    assert_eq!(site.verified(&state).0.codes(), b"LDRUL#");
}

#[test]
fn the_server_times_a_game_of_tiles() {
    let site = Site::new();
    let ada = site.join("Ada");
    let state = ada.start(roomy());
    site.wait(700);
    let state = ada.play_timed(&state, "LD", &[1, 1]).expect(200);
    site.wait(50);
    let (log, payload) = site.verified(&ada.play_timed(&state, "#", &[9, 9, 9]).expect(200));
    assert_eq!(log.gaps(), [700, 0, 50]);
    assert_eq!((payload.started, payload.finished), (START, START + 750));
}

#[test]
fn only_its_player_can_move_in_a_game() {
    let site = Site::new();
    let (ada, bob) = (site.join("Ada"), site.join("Bob"));
    let state = ada.start(roomy());
    assert!(bob.play(&state, "#").refused(403, "not_yours")["state"].is_null());
    site.visitor.play(&state, "#").refused(401, "unauthorized");
    site.visitor.post("games", tiles()).refused(401, "unauthorized");
    for header in
        ["Bearer", "Bearer 00", "Basic QWRh", &format!("Bearer {}", state.text_of("commitment"))]
    {
        let stranger = site.visitor.with_header("authorization", header);
        assert_eq!(
            stranger.play(&state, "#").refused(401, "unauthorized").headers["www-authenticate"],
            "Bearer"
        );
    }
    assert_eq!(ada.get(&state.path(""))["at"], 0);
}

#[test]
fn a_program_that_declares_itself_is_signed_as_one_and_ranks_apart() {
    let site = Site::new();
    let robot = site.visitor.join(json!({ "name": "Robot", "bot": true }));
    let state = site.beat(&robot, tiles(), 0);
    site.beat(&site.join("Ada"), tiles(), 0);
    assert_eq!(site.ranking("game=2048"), json!(["Ada"]));
    assert_eq!(site.ranking("game=2048&bots=true"), json!(["Robot"]));

    let (log, payload) = site.verified(&state);
    assert!(payload.bot && log.marks().has(Mark::Bot));
    for (name, value) in
        [("marks", json!([])), ("player", json!("Ada")), ("started", json!(1)), ("ms", json!(null))]
    {
        let mut forged = site.visitor.get(&state.path("/log")).json;
        forged[name] = value;
        let forged = tilereel_engine::json::decode(&forged.to_string()).unwrap();
        assert!(tilereel_receipt::check(&forged).is_err(), "{name}");
    }
}

#[test]
fn the_audit_warns_of_a_program_that_does_not() {
    let site = Site::new();
    let hasty = site.join("Hasty");
    let state = hasty.start(roomy());
    site.wait(300);
    let state = hasty.play(&state, &("LDRU".repeat(15) + "#")).expect(200);
    site.beat(&site.join("Ada"), tiles(), 0);

    let report = site.operate("audit");
    assert!(report.starts_with(&format!("{} by Hasty", state.text_of("id"))), "{report}");
    assert!(report.ends_with("Games with warnings: 1 of 2.\n"), "{report}");
    assert!(site.operate(&format!("audit {}", state.text_of("id"))).contains("No person"));
}

#[test]
fn the_audit_warns_of_the_coachs_moves_at_a_persons_pace() {
    let (site, mut coach) = (Site::new(), tilereel_coach::Player::new(Some(3)));
    let sly = site.join("Sly");
    let mut state = sly.start(tiles());
    for _ in 0..100 {
        let mut seen = Header::default();
        let board = serde_json::from_value(state["board"].clone()).unwrap();
        (seen.seed, seen.start) = (Some("unknown".into()), Some(Start::new(board, 0, 0)));
        let step = coach.choose(&Game::start(&seen).unwrap()).unwrap();
        site.wait(400);
        state = sly.play(&state, &char::from(step.code).to_string()).expect(200);
    }
    sly.play(&state, "#").expect(200);
    let report = site.operate("audit");
    assert!(report.contains("A program may have chosen the moves: 100% of"), "{report}");
}
