//! Guests play at once, never rank, and are forgotten.

use serde_json::json;

use crate::browser::{Browser, eventually};
use crate::site::{HOUR, Site, tiles};

const DAY: u64 = 24 * HOUR;

#[test]
fn a_guest_is_refereed_but_neither_ranks_nor_enters_a_contest() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --closes 3h");
    let mut guest = Browser::new(&site.server.url());
    guest.post("/play", "contest=friday").expect(401).says("Pick a name to enter");
    let id = guest.start("game=2048");
    guest.post("/play", "contest=friday").expect(401);

    let mut socket = guest.play(&id);
    socket.opened();
    socket.press(&format!("{}x y", "Left Down Right Up ".repeat(5)));
    let ending = socket.until_field("Rank", "unranked");
    assert!(ending["notice"]["text"].as_str().unwrap().contains("guest"));
    let game = site.visitor.get(&format!("games/{id}"));
    let name = site.verified(&game).1.player;
    assert!(name.starts_with("Guest #"));
    assert_eq!(site.ranking("game=2048"), json!([]));
    site.operate("rebuild");
    site.operate("verify");
    assert_eq!(site.ranking("game=2048"), json!([]));

    socket.press("r");
    socket.next("moved");
    socket.until_field("Best", &game["score"].to_string());
    guest.get(&format!("/players/{}", name.replace(" #", "%20%23"))).says("do not rank");
    site.visitor.post("players", json!({ "name": name })).refused(422, "invalid");
    site.visitor.with_token(guest.token()).post("games", tiles()).refused(401, "unauthorized");
}

#[test]
fn a_week_after_its_last_move_nothing_is_left_of_a_guests_game() {
    let site = Site::new();
    let kept = site.beat(&site.join("Ada"), tiles(), 0);
    let (mut gone, mut regular) =
        (Browser::new(&site.server.url()), Browser::new(&site.server.url()));
    let old = [gone.start("game=2048"), regular.start("game=2048")];
    let status = |id: &str| site.visitor.get(&format!("games/{id}")).status;
    site.wait(2 * DAY);
    let recent = regular.start("game=2048");
    site.wait(6 * DAY);
    eventually(|| !gone.get("/account").text.contains("Guest #"));
    assert_eq!(old.map(|id| status(&id)), [404, 404]);
    assert_eq!([status(&recent), status(kept.text_of("id"))], [200, 200]);
    regular.play(&recent).opened();
    gone.start("game=2048");
}

#[test]
fn one_address_makes_only_so_many_guests_and_games() {
    let site = Site::with_flags(&[]);
    let mut guest = Browser::new(&site.server.url());
    guest.start("game=2048");
    let stranger = || Browser::new(&site.server.url()).post("/play", "game=2048");
    let refusal = (0..200).map(|_| stranger()).find(|page| page.status != 303).unwrap();
    assert!(!refusal.headers.contains_key("set-cookie"));
    assert!(refusal.expect(429).says("Not so fast").headers.contains_key("retry-after"));
    // With the games of those guests, that is past the address's limit but within this guest's own.
    assert!((0..59).any(|_| guest.post("/play", "game=2048").status == 429));
}

#[test]
fn guests_can_be_turned_away() {
    let site = Site::with_flags(&["--guests", "off"]);
    let mut browser = Browser::new(&site.server.url());
    browser.get("/").says("To play here, pick a name");
    browser.post("/play", "game=2048").expect(401).says("Pick a name to play here");
    browser.join("Ada").start("game=2048");
}
