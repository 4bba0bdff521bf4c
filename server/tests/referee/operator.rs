//! `verify`, `rebuild` and `key rotate`.

use serde_json::json;

use crate::site::{HOUR, Site, roomy, tiles};

#[test]
fn verify_finds_a_changed_projection_and_rebuild_mends_it() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --closes 2h");
    let bob = site.beat(&site.join("Bob"), json!({ "contest": "friday" }), 0);
    let ada = site.join("Ada");
    site.beat(&ada, tiles(), bob.number("score"));
    ada.play(&ada.start(roomy()), "LD").expect(200);
    let shown =
        || ["leaderboard", "leaderboard?contest=friday", "me/games"].map(|path| ada.get(path).text);
    let before = shown();

    for damage in [
        "DELETE FROM bests",
        "DELETE FROM bests; DELETE FROM results",
        "UPDATE bests SET standing = -999999 WHERE player = 'Bob'",
        "UPDATE bests SET outcome = REPLACE(outcome, '\"score\":', '\"score\":9')",
        "UPDATE bests SET ranked_ms = 1 WHERE player = 'Bob'",
        "UPDATE sections SET places = 7",
        "DELETE FROM sections",
        "UPDATE results SET standing = -999999 WHERE player = 'Bob'",
        "UPDATE games SET outcome = REPLACE(outcome, '\"score\":', '\"score\":9')",
        "UPDATE games SET played = 5, ranked_ms = 1 WHERE player = 'Bob'",
    ] {
        site.operate("verify");
        site.database.tamper(damage);
        assert!(site.refusal_of("verify").contains("`rebuild` mends"), "{damage}");
        site.operate("rebuild");
        assert_eq!(shown(), before, "{damage}");
    }
}

#[test]
fn a_game_that_was_changed_in_the_database_is_found_and_loses_its_rank() {
    for damage in [
        "UPDATE games SET seed = 'another'",
        "UPDATE games SET started = 1",
        "UPDATE games SET bot = 1",
        "UPDATE games SET contest = NULL",
        "UPDATE games SET receipt = NULL",
        "UPDATE moves SET entries = REPLACE(entries, '200', '100')",
        "UPDATE moves SET entries = 'nonsense'",
        "DELETE FROM moves",
        "DELETE FROM signing_keys",
    ] {
        let site = Site::new();
        site.operate("contest create friday --game 2048 --closes 2h");
        let state = site.beat(&site.join("Ada"), json!({ "contest": "friday" }), 0);
        site.database.tamper(damage);
        for command in ["verify", "rebuild"] {
            assert!(site.refusal_of(command).contains(state.text_of("id")), "{damage}");
        }
        assert_eq!(site.ranking("contest=friday"), json!([]), "{damage}");
    }
}

#[test]
fn a_new_key_signs_at_once_and_earlier_receipts_stay_good() {
    let site = Site::with_flags(&["--url", "https://example.org/"]);
    let ada = site.join("Ada");
    let earlier = site.beat(&ada, tiles(), 0);
    let announced = site.operate("key rotate");
    let later = site.beat(&ada, tiles(), 0);

    let kids = [later, earlier].map(|state| {
        let (log, payload) = site.verified(&state);
        assert_eq!(payload.iss, "https://example.org");
        tilereel_receipt::check(&log).unwrap().unwrap().kid
    });
    let published = site.visitor.get("/.well-known/jwks.json");
    assert_eq!(published.column("keys", "kid"), json!(kids));
    assert_eq!(published.column("keys", "d"), json!([null, null]));
    assert!(announced.contains(&kids[0]) && kids[0] != kids[1]);
    site.operate("verify");
}

#[test]
fn a_database_that_fails_is_not_taken_for_a_damaged_game() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --closes 2h");
    site.beat(&site.join("Ada"), json!({ "contest": "friday" }), 0);
    site.join("Bob").start(json!({ "contest": "friday" }));

    site.database.tamper("ALTER TABLE moves RENAME TO broken");
    for command in ["verify", "rebuild"] {
        assert!(!site.refusal_of(command).contains("problems found"), "{command}");
    }
    site.wait(2 * HOUR);
    site.visitor.get("leaderboard?contest=friday").refused(503, "unavailable");
    site.database.tamper("ALTER TABLE broken RENAME TO moves");
    assert_eq!(site.ranking("contest=friday"), json!(["Ada", "Bob"]));
}
