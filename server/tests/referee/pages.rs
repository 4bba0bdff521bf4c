//! The site's pages, as a reader without a script gets them.

use serde_json::json;
use tilereel_app::words::race_time;

use crate::browser::Browser;
use crate::site::{HOUR, Site, blocks, roomy, tiles};

fn reader(site: &Site) -> Browser {
    Browser::new(&site.server.url())
}

#[test]
fn the_first_page_has_the_boards_the_contests_and_the_live_games_in_few_bytes() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --closes 3h");
    let (ada, bob) = (site.join("Ada"), site.join("Bob"));
    let scores = [(&ada, 100), (&bob, 10)].map(|(it, score)| site.beat(it, tiles(), score));
    bob.start(roomy());

    let reader = reader(&site);
    let home = reader.get("/").expect(200).lacks("<script");
    let ranks = format!("1 Ada {} 2 Bob {}", scores[0]["score"], scores[1]["score"]);
    let home = home
        .says(&ranks)
        .says("friday 2048 4x4 2 hours 59 minutes left")
        .says("Bob 1024 10x10 easy 0");
    assert_eq!(home.header("content-encoding"), "gzip");
    let mut bytes = home.bytes.len();
    for link in home.quoted(" href=") {
        let page = reader.get(&link).expect(200);
        bytes += if page.header("content-type").contains("html") { 0 } else { page.bytes.len() };
    }
    assert!(bytes < 100_000, "{bytes}");
}

#[test]
fn a_finished_game_has_its_review_its_receipt_its_log_and_a_preview() {
    let site = Site::new();
    let game = site.beat(&site.join("Ada"), tiles(), 60);
    let (reader, path) = (reader(&site), format!("/{}", game.path("")));
    let (log, receipt) = site.verified(&game);

    let page = reader.get(&format!("{path}/review")).expect(200);
    let page = page.says("Rank #1").says("Accuracy").says(&receipt.seed);
    let page = page.says("What it proves").says("What it does not prove");
    let title = format!("Ada: {} points in 2048 4x4", game["score"]);
    assert_eq!(page.preview("title"), Some(title));
    assert_eq!(page.preview("url"), Some(format!("{}{path}", reader.url)));
    let picture = reader.get(page.preview("image").unwrap().trim_start_matches(&reader.url));
    assert!(picture.expect(200).bytes.starts_with(b"GIF89a"));
    // The review is kept, so now the plain page has it too.
    reader.get(&path).says("Accuracy");

    let recording = reader.get(&page.quoted("data-recording=")[0]).expect(200);
    assert!(!recording.headers.contains_key("content-encoding"));
    assert!(recording.text.contains(&format!("of {}", game["moves"])));
    let download = reader.get(&format!("{path}/log")).expect(200);
    assert!(download.header("content-disposition").starts_with("attachment"));
    assert_eq!(tilereel_engine::json::decode(&download.text).unwrap(), log);
}

#[test]
fn nothing_is_derived_from_a_game_until_it_is_over() {
    let site = Site::new();
    let ada = site.join("Ada");
    let game = ada.play(&ada.start(roomy()), "LDRU").expect(200);
    let (reader, path) = (reader(&site), format!("/{}", game.path("")));
    let mut seen = String::new();
    for (below, status) in
        [("", 200), ("/review", 200), ("/log", 409), ("/recording", 409), ("/picture.gif", 409)]
    {
        let page = reader.get(&format!("{path}{below}")).expect(status);
        assert_eq!(page.preview("image"), None);
        seen += &page.lacks("Accuracy").text;
    }
    seen += &["/", "/live", "/players/Ada"].map(|path| reader.get(path).text).concat();
    assert!(seen.contains(game.text_of("commitment")));
    let seed = site.verified(&ada.play(&game, "#").expect(200)).1.seed;
    assert!(!seen.contains(&seed[..16]));
    reader.get(&format!("{path}/picture.gif")).expect(200);
}

#[test]
fn a_very_long_game_is_neither_reviewed_nor_recorded_here() {
    let site = Site::new();
    let ada = site.join("Ada");
    let mut game = ada.start(blocks("marathon"));
    site.wait(3000);
    while game.number("at") <= 20_000 {
        game = ada.play_timed(&game, &"LR".repeat(2000), &[0; 4000]).expect(200);
    }
    ada.play_timed(&game, "#", &[0]).expect(200);
    let (reader, path) = (reader(&site), format!("/{}", game.path("")));
    let page = reader.get(&format!("{path}/review")).says("takes too long to review here");
    assert_eq!(page.quoted("data-socket="), [format!("{path}/socket")]);
    reader.get(&format!("{path}/recording")).expect(413);
    let mut socket = reader.watch(game.text_of("id"));
    assert_eq!(socket.opened()["progress"]["total"], 24_001);
}

#[test]
fn a_player_has_bests_with_ranks_and_a_trend_without_hidden_games() {
    let site = Site::new();
    let (ada, bob) = (site.join("Ada L"), site.join("Bob"));
    site.beat(&bob, tiles(), 300);
    let games = [0, 100, 40, 200].map(|score| site.beat(&ada, tiles(), score));
    site.beat(&ada, roomy(), 0);
    site.operate(&format!("hide {} --why test", games[3].text_of("id")));

    let reader = reader(&site);
    let page = reader.get("/players/ada%20l").expect(200).says("The last 1 result in 1024");
    let page = page.says(&format!("2048 4x4 {} 2 1 Jan 2030", games[1]["score"]));
    let tab = page.quoted(" href=").into_iter().find(|link| link.contains("trend=2048")).unwrap();
    // The best is drawn last, on top of the others.
    let trend = [0, 2, 1].map(|index| format!("1 Jan 2030: {}", games[index]["score"]));
    let page = reader.get(tab.trim_end_matches("#trend")).says(&(trend.join(" ") + " *"));
    page.lacks(games[3].text_of("id"));
    let hidden = reader.get(&format!("/{}", games[3].path(""))).says("A moderator has taken");
    assert_eq!(hidden.preview("title"), None);
}

#[test]
fn a_contest_has_its_standings_its_time_and_a_way_in() {
    let site = Site::new();
    site.operate("contest create daily --game 2048 --closes 3h --attempts 1 --every day");
    let best = site.beat(&site.join("Ada"), json!({ "contest": "daily" }), 10);
    let standings = format!("1 Ada {}", best["score"]);
    site.wait(HOUR + HOUR / 2);
    let page = reader(&site).get("/contests/Daily").says("1 hour 29 minutes left").says(&standings);
    page.says("Pick a name to enter");

    let mut bob = reader(&site).join("Bob");
    bob.get("/contests/daily").says("1 of 1 left").says("Start an attempt");
    let id = bob.start("contest=daily");
    assert_eq!(site.visitor.get(&format!("games/{id}"))["contest"], "daily");
    bob.get("/contests/daily").says("You have used every attempt");
    bob.post("/play", "contest=daily").expect(403).says("used every attempt");

    site.wait(2 * HOUR);
    bob.get("/contests/daily").says("Opens in 20 hours").says(&standings).lacks("Start an");
    site.wait(21 * HOUR);
    bob.get("/contests/daily").says("Standings of round 2").says("Nobody is on this board");
    bob.get("/contests/daily?round=1").says(&standings);
}

#[test]
fn a_race_is_shown_by_its_time_wherever_it_ranks() {
    let site = Site::new();
    site.operate("contest create dash --game 2048 --size 8 --race 64 --closes 3h");
    let ada = site.join("Ada");
    let mut game = ada.start(json!({ "contest": "dash" }));
    while game["over"] == false {
        site.wait(250);
        game = ada.play(&game, game.possible_slide()).expect(200);
    }
    let (reader, time) = (reader(&site), race_time(game.number("ranked_ms")));
    for path in ["/contests/dash", "/leaderboard?size=8&race=64"] {
        reader.get(path).says("Player Time").says(&format!("1 Ada {time}"));
    }
    reader.get("/players/Ada").says(&format!("race 64 {time} 1")).says("lower is better");
    let title = reader.get(&format!("/{}", game.path(""))).preview("title");
    assert_eq!(title, Some(format!("Ada: {time} in 2048 8x8 race 64")));
}

#[test]
fn the_form_for_a_new_game_starts_races_and_modes_with_fields_left_empty() {
    let site = Site::new();
    let mut browser = reader(&site);
    let form = browser.get("/play").expect(200);
    assert!(
        ["dig", "512", "10x10"]
            .iter()
            .all(|it| form.quoted("<option value=").contains(&it.to_string()))
    );
    for (form, title) in [
        ("game=2048&size=4x4&fours=&race=", "2048 4x4"),
        ("game=1024&size=5x5&mode=easy&race=512", "1024 5x5 easy race 512"),
        ("game=blocks&mode=sprint&level=&rows=", "blocks sprint"),
        ("game=blocks&mode=dig&level=&rows=", "blocks dig"),
    ] {
        let id = browser.start(form);
        browser.play(&id).opened();
        let page = browser.get(&format!("/games/{id}")).says(title);
        assert!(page.quoted(" href=").contains(&format!("/games/{id}/play")));
    }
}

#[test]
fn a_leaderboard_comes_in_pages_and_keeps_programs_apart() {
    let site = Site::new();
    site.beat(&site.join("Ada"), tiles(), 100);
    site.beat(&site.join("Bob"), tiles(), 0);
    site.beat(&site.visitor.join(json!({ "name": "Hal", "bot": true })), tiles(), 0);
    let reader = reader(&site);
    let first = reader.get("/leaderboard?game=2048&limit=1&fbclid=x").says("1 Ada").lacks("Bob");
    reader.get(&first.quoted("rel=\"next\" href=")[0]).says("2 Bob").lacks("Hal");
    reader.get("/leaderboard?bots=true").says("1 Hal").lacks("Ada");
}

#[test]
fn whatever_goes_wrong_gets_a_page_in_which_text_stays_text() {
    let site = Site::new();
    let mut reader = reader(&site);
    let markup = "%22%3E%3Cscript%3Ealert(1)%3C%2Fscript%3E";
    let pages = [
        (reader.get("/nowhere"), 404, "no such page"),
        (reader.get("/games/0123456789"), 404, "no such game"),
        (reader.get(&format!("/games/{markup}")), 404, "no such game"),
        (reader.get(&format!("/players/{markup}%00")), 404, "no such player"),
        (reader.get(&format!("/contests/{markup}")), 404, "no such contest"),
        (reader.get(&format!("/leaderboard?size={markup}")), 422, "ize"),
        (reader.get("/live?offset=x"), 422, "whole number"),
        (reader.get("/sign-out"), 405, "does not take"),
        (reader.get("/games/0123456789/socket"), 400, "does not take"),
        (reader.post("/play", &format!("game=2048&{markup}=1")), 422, "script"),
        (reader.post("/play", "game=2048&seed=1"), 422, "seed"),
        (reader.post("/join", &format!("name={markup}")), 422, "must start with a letter"),
    ];
    for (page, status, words) in pages {
        let page = page.expect(status).says(words).lacks("<script");
        assert!(page.header("content-type").starts_with("text/html"));
        assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
        assert_eq!(page.header("cache-control"), "no-store");
    }
    assert_eq!(reader.cookie, None);

    site.database.tamper("ALTER TABLE bests RENAME TO broken");
    reader.get("/").expect(503).says("The referee cannot answer").lacks("bests");
}

#[test]
fn behind_a_proxy_every_address_is_the_public_one() {
    let site = Site::with_flags(&["--url", "https://Example.org:443/tiles/"]);
    let game = site.beat(&site.join("Ada"), tiles(), 0);
    let mut browser = reader(&site);
    browser.post("/play", "game=2048").expect(403);
    browser.origin = Some("https://example.org".into());
    let started = browser.post("/play", "game=2048").expect(303);
    let cookie = started.header("set-cookie");
    assert!(cookie.contains("; Secure") && cookie.contains("; Path=/tiles;"), "{cookie}");

    let playing = started.header("location").strip_prefix("/tiles").unwrap();
    let replay = format!("/{}", game.path(""));
    for path in ["/", "/play", "/leaderboard", "/account", "/players/Ada", "/no", &replay, playing]
    {
        let page = browser.get(path);
        for start in [" href=", " src=", " action=", "data-socket=", "data-recording="] {
            for link in page.quoted(start) {
                assert!(link.starts_with("/tiles/") || link.starts_with('#'), "{link} in {path}");
            }
        }
    }
    let picture = format!("https://example.org/tiles{replay}/picture.gif");
    assert_eq!(browser.get(&replay).preview("image"), Some(picture));
    browser.connect(&format!("{playing}/socket")).unwrap().opened();
}

#[test]
fn the_first_page_says_how_to_come_in_from_a_terminal() {
    let plain = reader(&Site::new()).get("/").lacks("ssh ");
    plain.says("--name NAME tilereel play --online");

    let flags = ["--ssh", "127.0.0.1:0", "--url", "https://example.org/tiles"];
    let site = Site::with_flags(&flags);
    let port = site.server.ssh_address().port();
    let page = reader(&site).get("/").says(&format!("ssh -p {port} example.org With"));
    page.says("tilereel join https://example.org/tiles");
    assert_eq!(site.visitor.get("openapi.json")["servers"][0]["url"], "https://example.org/tiles");

    let forwarded =
        Site::with_flags(&[&flags[..], &["--ssh-url", "ssh://play.example.org"]].concat());
    reader(&forwarded).get("/").says("ssh play.example.org With");
}
