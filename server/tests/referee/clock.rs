//! The rules of the clock, to the millisecond.

use serde_json::json;
use tilereel_engine::Game;
use tilereel_protocol::State;

use crate::client::{Answer, Client};
use crate::site::{HOUR, START, Site, blocks, roomy};

#[test]
fn a_move_may_be_ahead_by_100_ms_and_a_thousandth() {
    let site = Site::new();
    let ada = site.join("Ada");
    let state = ada.start(blocks("sprint"));
    site.wait(2899);
    ada.play_timed(&state, "L", &[0]).refused(422, "ahead_of_clock");
    site.wait(2101);
    let state = ada.play_timed(&state, "L..", &[1000, 1102, 1]).refused(422, "ahead_of_clock");
    assert_eq!((state.number("at"), state.number("ms"), state.number("clock_ms")), (2, 2102, 2000));
    ada.play_timed(&state, "#", &[u32::MAX]).refused(422, "ahead_of_clock");
    site.wait(1);
    ada.play_timed(&state, ".", &[1]).expect(200);
}

#[test]
fn blocks_needs_a_time_for_each_move_and_can_be_ended_in_the_countdown() {
    let site = Site::new();
    let ada = site.join("Ada");
    let state = ada.start(blocks("sprint"));
    ada.play(&state, "#").refused(422, "invalid");
    ada.play_timed(&state, "#", &[0, 0]).refused(422, "invalid");
    let ended = ada.play_timed(&state, "#", &[0]).expect(200);
    assert_eq!(ada.get(&ended.path("/log"))["ms"], json!([0]));
}

#[test]
fn a_game_that_falls_3_s_behind_ends_at_its_last_move_with_its_score() {
    let site = Site::new();
    let ada = site.join("Ada");
    let state = ada.start(blocks("marathon"));
    site.wait(6000);
    let state = ada.play_timed(&state, "D", &[500]).expect(200);
    site.wait(500);
    assert_eq!(ada.get(&state.path(""))["over"], false);

    site.wait(1);
    let late = ada.play_timed(&state, "D", &[3000]).refused(409, "out_of_step");
    assert_eq!((&late["over"], &late["score"]), (&json!(true), &state["score"]));
    let (log, payload) = site.verified(&late);
    assert_eq!(
        (log.codes(), log.gaps(), payload.finished),
        (&b"D#"[..], &[500, 0][..], START + 6501)
    );
}

#[test]
fn it_ends_also_when_nobody_asks() {
    let site = Site::new();
    site.join("Ada").start(blocks("marathon"));
    site.wait(HOUR);
    // The audit reads the database, and counts the games that have a rank.
    let ended = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        site.operate("audit").contains("0 of 1")
    });
    assert!(ended);
    assert_eq!(site.visitor.get("leaderboard?game=blocks")["rows"][0]["finished"], START + 6001);
}

#[test]
fn a_game_of_tiles_waits_for_30_days() {
    let site = Site::new();
    let ada = site.join("Ada");
    let mut state = ada.start(roomy());
    for _ in 0..2 {
        site.wait(30 * 24 * HOUR);
        state = ada.play(&state, "L").expect(200);
    }
    assert_eq!(state["ms"], 60 * 24 * HOUR);
    site.wait(30 * 24 * HOUR + 1);
    assert_eq!(site.verified(&state).0.codes(), b"LL#");
}

/// Wins a sprint, and sends each piece `lag` after the time that it claims.
fn sprint(site: &Site, player: &Client, lag: u64) -> Answer {
    let mut state = player.start(blocks("sprint"));
    let opening: State = serde_json::from_str(&state.text).unwrap();
    let mut game = Game::start_dealt(&opening.listing.header(), &opening.revealed()).unwrap();
    let mut coach = tilereel_coach::Player::new(None);
    site.wait(3000 + lag);
    while state["over"] == false {
        let (mut moves, mut ms) = (String::new(), Vec::new());
        while !moves.ends_with('D')
            && let Some(step) = coach.choose(&game)
        {
            game.play(step).unwrap();
            site.wait(step.gap_ms.into());
            moves.push(step.code.into());
            ms.push(step.gap_ms);
        }
        state = player.play_timed(&state, &moves, &ms).expect(200);
        game.reveal(&serde_json::from_str::<State>(&state.text).unwrap().revealed());
    }
    assert_eq!(state["won"], true);
    state
}

#[test]
fn a_sprint_ranks_by_the_servers_time_less_300_ms_if_that_is_more() {
    let site = Site::new();
    let mut times = Vec::new();
    for (name, lag, penalty) in [("Prompt", 250, 0), ("Slow", 2000, 1700)] {
        let state = sprint(&site, &site.join(name), lag);
        let ranked = state.number("ms") + penalty;
        assert_eq!(
            (state.number("ranked_ms"), site.verified(&state).1.ranked_ms),
            (ranked, Some(ranked))
        );
        times.push(ranked);
    }
    times.sort_unstable();
    site.operate("rebuild");
    let board = site.visitor.get("leaderboard?game=blocks&mode=sprint&level=9");
    assert_eq!(board.column("rows", "ms"), json!(times));
}
