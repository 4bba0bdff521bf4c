//! What makes a crowd cheap must change no answer: moves that are judged without a read, moves
//! that wait in their game's row, and leaderboards that are counted in sections.

use std::collections::BTreeSet;

use serde_json::json;

use crate::client::{Answer, Client};
use crate::site::{Site, roomy, tiles};

fn slide(player: &Client, state: &Answer) -> Answer {
    player.play(state, state.possible_slide())
}

#[test]
fn an_operators_command_counts_from_the_very_next_move() {
    let site = Site::new();
    let ada = site.join("Ada");
    let mut state = slide(&ada, &ada.start(roomy())).expect(200);

    site.operate(&format!("hide {} --why trial", state.text_of("id")));
    state = slide(&ada, &state).expect(200);
    assert_eq!(state["hidden"], true);

    site.operate("ban Ada --why trial");
    slide(&ada, &state).refused(403, "banned");
    site.operate("unban Ada");
    state = slide(&ada, &state).expect(200);

    let renewed = ada.with_token(&site.operate("token Ada"));
    slide(&ada, &state).refused(401, "unauthorized");
    state = slide(&renewed, &state).expect(200);

    slide(&site.join("Bob"), &state).refused(403, "not_yours");
    renewed.send("DELETE", "me", "").expect(204);
    slide(&renewed, &state).refused(401, "unauthorized");
}

#[test]
fn an_instance_that_is_behind_answers_as_the_game_stands() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    let mut state = ada.start(roomy());
    for moves in ["L", "?", "", "#", "L?"] {
        let earlier = slide(&ada, &state).expect(200);
        state = slide(&ada.at(&other.url()), &earlier).expect(200);
        assert_eq!(ada.play(&earlier, moves).refused(409, "out_of_step")["board"], state["board"]);
    }
}

#[test]
fn a_long_game_reads_the_same_from_any_move() {
    let site = Site::new();
    let ada = site.join("Ada");
    let (mut state, mut moves) = (ada.start(roomy()), String::new());
    let stored_rows = || site.database.open().numbers("SELECT COUNT(*) FROM moves")[0];
    while stored_rows() < 2 || moves.len() % 7 > 0 {
        moves += state.possible_slide();
        state = slide(&ada, &state).expect(200);
    }
    for from in 0..=moves.len() {
        assert_eq!(ada.get(&state.path(&format!("/moves?from={from}")))["moves"], moves[from..]);
    }
    site.operate("verify");
    let state = ada.at(&site.second_instance().url()).play(&state, "#").expect(200);
    assert_eq!(site.verified(&state).0.codes(), format!("{moves}#").as_bytes());
}

#[test]
fn deep_pages_are_exact_while_places_come_and_go() {
    let site = Site::new();
    let (ada, bob) = (site.join("Ada"), site.join("Bob"));
    ada.play(&ada.start(tiles()), "#").expect(200);
    site.database.open().copy_the_game(2100, 1);
    // A wrong count repeats or loses a player where a section ends.
    let check = |players: usize| {
        let mut rows = Vec::new();
        for offset in (0..2400).step_by(200) {
            let page = site.visitor.get(&format!("leaderboard?offset={offset}&limit=200"));
            rows.extend_from_slice(page["rows"].as_array().unwrap());
        }
        let names: BTreeSet<_> = rows.iter().map(|row| row["player"].as_str()).collect();
        assert_eq!((rows.len(), names.len()), (players, players));
        assert!(rows.iter().rev().is_sorted_by_key(|row| row["score"].as_u64()));
        assert_eq!(rows[players - 1]["rank"], json!(players));
    };
    check(2101);
    site.beat(&bob, tiles(), 100);
    let sizes = "SELECT places FROM sections ORDER BY standing, finished, game";
    assert_eq!(site.database.open().numbers(sizes), [1000, 1000, 102]);
    check(2102);

    // The first is in the top section, and the second in the middle one.
    site.operate("ban p12 --why trial");
    site.operate("hide 1000000005 --why trial");
    check(2100);
    site.operate("unban p12");
    site.beat(&ada, tiles(), 200);
    bob.send("DELETE", "me", "").expect(204);
    check(2100);
    assert_eq!(site.database.open().numbers(sizes), [1000, 999, 101]);
}
