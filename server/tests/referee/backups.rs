//! `backup` and `restore`.

use std::fs;

use serde_json::json;

use crate::site::{Database, Site, roomy, tiles};

fn back_up(site: &Site) -> String {
    let file = site.database.folder().join("backup").to_str().unwrap().to_owned();
    site.server.operate(&["backup", &file]).unwrap();
    file
}

#[test]
fn everything_moves_from_sqlite_to_the_other_database_and_back() {
    let flags = ["--registration", "invite"];
    let mut site = Site::on(Database::sqlite(), &flags);
    let mut ada = site.visitor.join(json!({ "name": "Ada", "invite": site.operate("invite") }));
    site.operate("contest create friday --game 2048 --closes 2h --attempts 3 --every day");
    let finished = site.beat(&ada, json!({ "contest": "friday" }), 0);
    site.operate(&format!("hide {} --why trial", site.beat(&ada, tiles(), 0).text_of("id")));
    site.operate("key rotate");
    let mut open = ada.play(&ada.start(roomy()), "LD").expect(200);

    for (database, newcomer) in [(Database::new(), "Bob"), (Database::sqlite(), "Cy")] {
        let invite = site.operate("invite");
        let next = Site::on(database, &flags);
        next.wait(site.server.clock().now() - next.server.clock().now());
        next.server.operate(&["restore", &back_up(&site)]).unwrap();
        let moved = ada.at(&next.server.url());
        for path in [
            "/.well-known/jwks.json",
            "leaderboard",
            "leaderboard?contest=friday",
            "contests",
            "moderation",
            "me",
            "me/games",
            "me/export",
        ] {
            assert_eq!(moved.get(path).expect(200).text, ada.get(path).text, "{path}");
        }
        (site, ada) = (next, moved);
        site.verified(&finished);
        open = ada.play(&open, "R").expect(200);
        site.visitor
            .post("players", json!({ "name": "ADA", "invite": invite }))
            .refused(409, "name_taken");
        site.visitor.join(json!({ "name": newcomer, "invite": invite }));
        site.operate("verify");
    }
}

#[test]
fn an_old_backup_can_end_the_games_whose_future_was_seen() {
    let (site, next) = (Site::new(), Site::new());
    let ada = site.join("Ada");
    let state = ada.play(&ada.start(roomy()), "L").expect(200);
    next.server.operate(&["restore", &back_up(&site), "--end-games"]).unwrap();
    assert_eq!(next.verified(&state).0.codes(), b"L#");
}

#[test]
fn a_damaged_backup_restores_nothing() {
    let (site, next) = (Site::new(), Site::new());
    site.beat(&site.join("Ada"), tiles(), 0);
    let file = back_up(&site);
    let whole = fs::read_to_string(&file).unwrap();
    let keys = next.visitor.get("/.well-known/jwks.json").text;
    for (text, cause) in [
        ("hello".into(), "not a backup"),
        (String::new(), "cut short"),
        (whole[..whole.rfind("{\"sha256").unwrap()].into(), "cut short"),
        (whole[..whole.len() - 9].into(), "damaged"),
        (whole.replace("\"Ada\"", "\"Eve\""), "checksum"),
        (whole.replace("\"schema\":1", "\"schema\":999"), "later"),
        (whole.replace("\"players\"", "\"players; DROP TABLE games\""), "no such table"),
        (whole.replace("\"joined\"", "\"joined) --\""), "no such column"),
    ] {
        fs::write(&file, text).unwrap();
        let refusal = format!("{:#}", next.server.operate(&["restore", &file]).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(next.visitor.get("/.well-known/jwks.json").text, keys);
    }
    fs::write(&file, format!("\u{feff}\r\n{}", whole.replace('\n', " \r\n\r\n"))).unwrap();
    next.server.operate(&["restore", &file]).unwrap();
    assert_eq!(next.ranking(""), json!(["Ada"]));
}

#[test]
fn neither_command_overwrites_what_is_not_its_own() {
    let site = Site::new();
    site.join("Ada");
    back_up(&site);
    let file = back_up(&site);
    assert!(
        format!("{:#}", site.server.operate(&["restore", &file]).unwrap_err())
            .contains("not empty")
    );

    fs::write(&file, "notes").unwrap();
    assert!(site.server.operate(&["backup", &file]).is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "notes");
}
