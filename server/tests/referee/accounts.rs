//! Names, tokens, invitations and leaving.

use serde_json::json;

use crate::site::{Site, tiles};

#[test]
fn a_name_that_looks_like_a_taken_one_is_refused() {
    let site = Site::new();
    for name in
        ["Alice", "Ian Moore", "Zoë", "Иван", "Alicia", "Zoe", "李雷", "O'Neil-2.0_x", "हिन्दी"]
    {
        site.join(name);
    }
    for name in [
        "Alice",
        "ALICE",
        " alice ",
        "AIice",
        "A1ice",
        "\u{410}lice",
        "Ali\u{441}e",
        "Ａｌｉｃｅ",
        "ian  moore",
        "lan M00re",
        "Ian rnoore",
        "Zoe\u{308}",
        "иван",
        "Anonymous",
    ] {
        site.visitor.post("players", json!({ "name": name })).refused(409, "name_taken");
    }
}

#[test]
fn a_name_is_only_ever_text() {
    let site = Site::new();
    let (long, accented) = ("x".repeat(65), format!("x{}", "\u{301}".repeat(9)));
    for name in [
        "",
        " ",
        "..",
        "a/b",
        "=1+1",
        "-x",
        "<b>",
        "a\u{1b}[2J",
        "a\nb",
        "a\0",
        "a\u{202e}b",
        "a\u{200b}",
        "a\u{200d}b",
        "\u{3164}",
        "a\u{fe0f}",
        "x'); DROP TABLE games; --",
        &long,
        &accented,
    ] {
        site.visitor.post("players", json!({ "name": name })).refused(422, "invalid");
    }
    site.join(&long[1..]);
}

#[test]
fn a_lost_token_is_replaced_and_only_hashes_are_stored() {
    let site = Site::new();
    let old = site.join("Ada");
    let token = site.operate("token ADA");
    old.get("me").refused(401, "unauthorized");
    assert_eq!(site.visitor.with_token(&token).get("me").expect(200)["name"], "Ada");
    assert!(site.refusal_of("token Bob").contains("no player"));

    let (invite, file) = (site.operate("invite"), site.database.folder().join("backup"));
    site.server.operate(&["backup", file.to_str().unwrap()]).unwrap();
    let stored = std::fs::read_to_string(file).unwrap();
    assert!(
        stored.contains("Ada") && !stored.contains(token.trim()) && !stored.contains(invite.trim())
    );
}

#[test]
fn an_invitation_is_used_up_only_by_an_account() {
    let site = Site::with_flags(&["--registration", "invite"]);
    let join = |name: &str, invite: Option<&str>| {
        site.visitor.post("players", json!({ "name": name, "invite": invite }))
    };
    let [first, second] = [(); 2].map(|()| site.operate("invite"));
    for wrong in [None, Some(""), Some("0000")] {
        join("Ada", wrong).refused(403, "invite_needed");
    }
    join("Ada", Some(&first)).expect(201);
    join("Bob", Some(&first)).refused(403, "invite_needed");
    join("Ada", Some(&second)).refused(409, "name_taken");
    join("Bob", Some(&second.to_uppercase())).expect(201);
}

#[test]
fn a_player_takes_their_games_and_leaves_but_the_name_is_not_given_again() {
    let site = Site::new();
    let ada = site.join("Ada");
    let games = [site.beat(&ada, tiles(), 0), site.beat(&ada, tiles(), 0), ada.start(tiles())];
    site.beat(&site.join("Bob"), tiles(), 0);
    let logs = games[..2].iter().map(|state| ada.get(&state.path("/log")).text + "\n");
    assert_eq!(ada.get("me/export").expect(200).text, logs.collect::<String>());

    site.visitor.send("DELETE", "me", "").refused(401, "unauthorized");
    ada.send("DELETE", "me", "").expect(204);
    ada.get("me").refused(401, "unauthorized");
    for state in games {
        site.visitor.get(&state.path("")).refused(404, "not_found");
    }
    assert_eq!(site.ranking(""), json!(["Bob"]));
    site.visitor.post("players", json!({ "name": "ada" })).refused(409, "name_taken");

    let file = site.database.folder().join("backup");
    site.server.operate(&["backup", file.to_str().unwrap()]).unwrap();
    assert!(!std::fs::read_to_string(file).unwrap().contains("\"Ada\""));
}
