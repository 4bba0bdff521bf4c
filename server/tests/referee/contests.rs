//! Deadlines, attempts and rounds.

use serde_json::{Value, json};

use crate::site::{HOUR, START, Site};

fn friday() -> Value {
    json!({ "contest": "friday" })
}

#[test]
fn an_attempt_counts_when_it_starts() {
    let site = Site::new();
    let ada = site.join("Ada");
    site.operate("contest create Friday --game 1024 --size 5 --mode easy --closes 2h --attempts 2");
    for left in [2, 1] {
        assert_eq!(ada.get("contests").column("contests", "attempts_left"), json!([left]));
        let state = ada.start(json!({ "contest": "FRIDAY" }));
        assert_eq!(
            (&state["contest"], &state["options"]["size"]),
            (&json!("friday"), &json!("5x5"))
        );
    }
    ada.post("games", friday()).refused(403, "no_attempts_left");
    assert_eq!(ada.get("contests/friday")["attempts_left"], 0);
    assert!(site.visitor.get("contests/friday").expect(200)["attempts_left"].is_null());
    site.join("Bob").start(friday());
}

#[test]
fn its_games_end_when_it_closes_with_the_score_that_they_have() {
    let site = Site::new();
    let ada = site.join("Ada");
    site.operate(
        "contest create friday --game 2048 --opens 2030-01-01T01:00:00Z --closes 2030-01-02",
    );
    site.wait(HOUR - 1);
    ada.post("games", friday()).refused(403, "contest_shut");
    site.wait(1);
    let mut state = ada.start(friday());
    site.wait(23 * HOUR - 1);
    while state["score"] == 0 {
        state = ada.play(&state, state.possible_slide()).expect(200);
    }
    assert_eq!(site.ranking("contest=friday"), json!([]));

    site.wait(1);
    assert_eq!(
        site.visitor.get("leaderboard?contest=friday").column("rows", "score"),
        json!([state["score"]])
    );
    ada.play(&state, state.possible_slide()).refused(409, "out_of_step");
    ada.post("games", friday()).refused(403, "contest_shut");
    let payload = site.verified(&state).1;
    assert_eq!((payload.contest.as_deref(), payload.finished), (Some("friday"), START + 24 * HOUR));
    assert_eq!(site.ranking("game=2048"), json!(["Ada"]));
}

#[test]
fn each_round_has_its_own_attempts_and_board() {
    let site = Site::new();
    let (ada, bob) = (site.join("Ada"), site.join("Bob"));
    site.operate("contest create friday --game 2048 --closes 2h --attempts 1 --every week");
    site.beat(&ada, friday(), 0);
    ada.post("games", friday()).refused(403, "no_attempts_left");

    site.wait(3 * HOUR);
    bob.post("games", friday()).refused(403, "contest_shut");
    let next = ada.get("contests/friday");
    assert_eq!(
        (next.number("round"), next.number("opens"), next.number("attempts_left")),
        (2, START + 168 * HOUR, 1)
    );
    assert_eq!(site.ranking("contest=friday"), json!(["Ada"]));

    site.wait(165 * HOUR);
    ada.start(friday());
    assert_eq!(site.verified(&site.beat(&bob, friday(), 0)).1.round, Some(2));
    assert_eq!(site.ranking("contest=friday"), json!(["Bob"]));
    assert_eq!(site.ranking("contest=friday&round=1"), json!(["Ada"]));
    for round in [0, 3, u32::MAX] {
        ada.get(&format!("leaderboard?contest=friday&round={round}")).refused(404, "not_found");
    }
}

#[test]
fn a_race_ranks_by_the_time_that_the_server_measured_to_its_tile() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --race 16 --closes 2h");
    assert_eq!(site.visitor.get("contests/friday")["options"]["race"], 16);
    let mut times = Vec::new();
    for (name, gap_ms) in [("Ada", 60_000), ("Bob", 100)] {
        let player = site.join(name);
        let mut state = player.start(friday());
        while state["over"] == false {
            site.wait(gap_ms);
            state = player.play_timed(&state, state.possible_slide(), &[1]).expect(200);
        }
        let ms = gap_ms * state.number("moves");
        assert_eq!((state.number("largest"), site.verified(&state).1.ranked_ms), (16, Some(ms)));
        times.insert(0, ms);
    }
    let cy = site.join("Cy");
    cy.play(&cy.start(friday()), "#").expect(200);

    for _ in 0..2 {
        for board in ["contest=friday", "game=2048&race=16"] {
            assert_eq!(site.ranking(board), json!(["Bob", "Ada"]));
            let rows = site.visitor.get(&format!("leaderboard?{board}"));
            assert_eq!(rows.column("rows", "tile_ms"), json!(times));
        }
        assert_eq!(site.ranking("game=2048"), json!([]));
        site.operate("verify");
        site.operate("rebuild");
    }
    let too_far = json!({ "game": "2048", "options": { "size": 2, "race": 64 } });
    cy.post("games", too_far).expect(422);
}

#[test]
fn the_list_has_the_contests_to_be_played_first() {
    let site = Site::new();
    for rest in ["older --closes 1h", "old --closes 2h", "later --closes 9h", "soon --closes 4h"] {
        site.operate(&format!("contest create {rest} --game blocks"));
    }
    site.wait(3 * HOUR);
    let list = site.visitor.get("contests");
    assert_eq!(list.column("contests", "name"), json!(["soon", "later", "old", "older"]));
    assert_eq!(list.column("contests", "open"), json!([true, true, false, false]));
}

#[test]
fn a_contest_that_makes_no_sense_is_refused() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --closes 2h");
    for (rest, cause) in [
        ("FRIDAY --closes 2h", "already"),
        ("a/b --closes 2h", "name"),
        ("x --closes tomorrow", "not a time"),
        ("x --opens 3h --closes 2h", "before it opens"),
        ("x --closes 25h --every day", "outlast"),
        ("x --closes 2h --attempts 0", "--attempts"),
        ("x --closes 2h --size 11", "from 2 to 10"),
        ("x --closes 2h --mode sprint", "no option"),
        ("x --closes 2h --race 500", "such as 512"),
        ("x --closes 2h --size 3 --race 2048", "cannot be won"),
    ] {
        let refusal = site.refusal_of(&format!("contest create {rest} --game 2048"));
        assert!(refusal.contains(cause), "{refusal}");
    }
    site.join("Ada").post("games", json!({ "contest": "x" })).refused(404, "not_found");
}
