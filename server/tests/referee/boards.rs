//! Leaderboards, and what moderators do to them.

use serde_json::json;

use crate::site::{Site, roomy, tiles};

#[test]
fn a_board_has_each_players_best_in_pages_and_a_tie_goes_to_the_earlier() {
    let site = Site::new();
    let [ada, bob, cy, dee] = ["Ada", "Bob", "Cy", "Dee"].map(|name| site.join(name));
    for player in [&dee, &cy, &ada, &dee] {
        site.wait(1);
        player.play(&player.start(tiles()), "#").expect(200);
    }
    let second = site.beat(&bob, tiles(), 0);
    let first = site.beat(&ada, tiles(), second.number("score"));
    site.beat(&cy, json!({ "game": "2048", "options": { "fours": 100 } }), 0);

    let top = site.visitor.get("leaderboard?game=2048&size=4x4&limit=3").expect(200);
    assert_eq!(top.column("rows", "player"), json!(["Ada", "Bob", "Dee"]));
    for name in ["id", "score", "ms", "largest"] {
        assert_eq!(top["rows"][0][name], first[name]);
    }
    let rest = site.visitor.get(&format!("leaderboard?size=4&offset={}", top["next"]));
    assert_eq!((rest.column("rows", "rank"), &rest["next"]), (json!([4]), &json!(null)));
    assert_eq!(site.ranking("fours=100"), json!(["Cy"]));
    assert_eq!(site.ranking("size=5x5"), json!([]));
}

#[test]
fn a_hidden_game_gives_way_to_its_players_next_best() {
    let site = Site::new();
    let ada = site.join("Ada");
    let lesser = site.beat(&ada, tiles(), 0);
    let best = site.beat(&ada, tiles(), lesser.number("score"));
    let ranked = || site.visitor.get("leaderboard").column("rows", "id");

    site.operate(&format!("hide {} --why assisted", best.text_of("id")));
    site.operate("rebuild");
    assert_eq!(ranked(), json!([lesser["id"]]));
    assert_eq!(site.visitor.get("players/Ada/games").column("games", "id"), json!([lesser["id"]]));
    assert_eq!(ada.get("me/games").column("games", "hidden"), json!([true, false]));
    site.verified(&best);

    site.operate(&format!("unhide {}/api/v1/{}", site.server.url(), best.path("")));
    assert_eq!(ranked(), json!([best["id"]]));
}

#[test]
fn a_banned_player_cannot_play_and_has_no_rank_and_the_record_is_public() {
    let site = Site::new();
    let ada = site.join("Ada");
    site.beat(&ada, tiles(), 0);
    let (open, expiring) = (ada.start(roomy()), ada.start(json!({ "game": "blocks" })));
    site.operate("ban ada --why assisted");
    assert!(site.operate("ban ada --why again").contains("already"));

    ada.post("games", tiles()).refused(403, "banned");
    ada.play(&open, "L").refused(403, "banned");
    ada.get("me/export").expect(200);
    assert_eq!(site.visitor.get("live")["games"], json!([]));
    site.wait(7000);
    site.verified(&expiring);
    assert_eq!([site.ranking(""), site.ranking("game=blocks")], [json!([]), json!([])]);
    site.operate("verify");

    assert!(site.refusal_of("unban Ada --why \u{1b}[2J").contains("one line"));
    site.operate("unban Ada --why mistaken");
    assert_eq!([site.ranking(""), site.ranking("game=blocks")], [json!(["Ada"]), json!(["Ada"])]);
    ada.play(&open, "L").expect(200);
    let record = site.visitor.get("moderation");
    assert_eq!(record.column("decisions", "action"), json!(["unban", "ban"]));
    assert_eq!(record.column("decisions", "why"), json!(["mistaken", "assisted"]));
}

#[test]
fn rules_that_do_not_exist_have_no_board() {
    let site = Site::new();
    assert_eq!(site.visitor.get("leaderboard?game=2048&rules=1").expect(200)["rules"], 1);
    for rules in [0, 999] {
        site.visitor.get(&format!("leaderboard?game=2048&rules={rules}")).refused(404, "not_found");
    }
}
