//! The screens that the server runs for a visitor, through the site's socket.

use serde_json::{Value, json};

use crate::browser::{Browser, Socket, board, eventually, field};
use crate::client::Answer;
use crate::site::{Site, blocks, roomy};

const ROOMY: &str = "game=1024&size=10x10&mode=easy";

fn ada(site: &Site) -> Browser {
    Browser::new(&site.server.url()).join("Ada")
}

fn state(site: &Site, id: &str) -> Answer {
    site.visitor.get(&format!("games/{id}")).expect(200)
}

/// Waits until the referee has so many `moves`, and the socket shows just what it has.
#[track_caller]
fn shows_move(socket: &mut Socket, site: &Site, id: &str, moves: u64) -> Value {
    eventually(|| state(site, id).number("at") == moves);
    let stored = state(site, id);
    socket.until("view", |view| view["grid"].is_object() && board(view) == stored["board"])
}

fn actions(view: &Value) -> Vec<&str> {
    view["actions"].as_array().unwrap().iter().filter_map(|it| it["name"].as_str()).collect()
}

/// Turns the stopped clock on, as far as a game of blocks allows, until the game is as `wanted`.
fn keep_time(site: &Site, id: &str, mut wanted: impl FnMut(&Answer) -> bool) {
    eventually(|| {
        let game = state(site, id);
        let clock_ms = game["clock_ms"].as_i64().expect("the game goes on");
        site.wait((game.number("ms") as i64 + 500 - clock_ms).max(0) as u64);
        wanted(&game)
    });
}

#[test]
fn a_game_goes_on_after_a_reload_on_any_instance_and_ranks() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start(ROOMY);
    ada.get(&format!("/games/{id}/play")).expect(200).says("1024");
    let mut socket = ada.play(&id);
    socket.opened();
    socket.press("Left Down Right");
    shows_move(&mut socket, &site, &id, 3);
    drop(socket);
    ada.get("/").says("Your unfinished games");

    let other = site.second_instance();
    // A cookie is named after the public port, which instances behind one proxy share.
    let mut there = Browser::new(&other.url());
    there.post("/sign-in", &format!("token={}", ada.token())).expect(303);
    let mut socket = there.play(&id);
    shows_move(&mut socket, &site, &id, 3);
    socket.press("Up Left");
    shows_move(&mut socket, &site, &id, 5);
    socket.send(r#"{"line":"end"}"#);
    socket.press("y");
    socket.until_field("Rank", "#1 online");
    let game = state(&site, &id);
    assert_eq!(site.verified(&game).0.codes(), b"LDRUL#");
    assert!(!json!(socket.heard).to_string().contains(&site.verified(&game).1.seed[..16]));

    socket.press("Enter");
    assert_eq!(socket.next("go"), format!("/games/{id}"));
    assert_eq!(ada.play(&id).next("go"), format!("/games/{id}"));
    assert_eq!(ada.get(&format!("/games/{id}/play")).header("location"), format!("/games/{id}"));
}

#[test]
fn a_second_tab_catches_up() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start(ROOMY);
    let (mut first, mut second) = (ada.play(&id), ada.play(&id));
    first.opened();
    second.opened();
    first.press("Left Down");
    shows_move(&mut first, &site, &id, 2);
    second.press("Right");
    shows_move(&mut second, &site, &id, 2);
    second.press("Up");
    shows_move(&mut second, &site, &id, 3);
}

#[test]
fn another_game_has_another_address_and_leaving_goes_home() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start("game=2048&size=5x5&fours=");
    let mut socket = ada.play(&id);
    socket.opened();
    socket.press("x y");
    socket.until_field("Rank", "#1 online");
    socket.press("r");
    let moved = socket.next("moved");
    let games = site.visitor.get("players/Ada/games?unfinished=true").column("games", "id");
    assert_eq!(moved["page"], format!("/games/{}/play", games[0].as_str().unwrap()));
    assert_eq!(ada.connect(moved["socket"].as_str().unwrap()).unwrap().opened()["grid"]["rows"], 5);
    socket.press("Esc");
    assert_eq!(socket.next("go"), "/");
}

#[test]
fn no_screen_offers_the_coach_or_a_game_of_its_own() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start("game=2048");
    let (mut socket, mut spectator) = (ada.play(&id), ada.watch(&id));
    let mut views = vec![socket.opened(), spectator.opened()];
    socket.press("x y");
    views.push(socket.until_field("Rank", "#1 online"));
    socket.press("v");
    views.push(socket.until("view", |view| view["progress"].is_object()));
    for view in &views {
        let offered = actions(view);
        assert!(offered.contains(&"help"));
        for name in ["hint", "undo", "review", "fork", "drill", "analyse", "name"] {
            assert!(!offered.contains(&name), "{name} in {offered:?}");
        }
    }
    socket.send(r#"{"line":"review"}"#);
    let refusal = socket.until("view", |view| view["notice"].is_object());
    assert!(refusal["notice"]["text"].as_str().unwrap().contains("means nothing here"));
}

#[test]
fn a_move_that_cannot_be_stored_shows_no_tile_and_is_tried_again() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start(ROOMY);
    let mut socket = ada.play(&id);
    let sum = |view: &Value| -> u64 {
        serde_json::from_value::<Vec<Vec<u64>>>(board(view)).unwrap().concat().iter().sum()
    };
    let opening = sum(&socket.opened());
    site.database.break_moves();
    socket.press("Left");
    let waiting = socket.until("view", |view| view["notice"]["tone"] == "bad");
    assert_eq!(sum(&waiting), opening);
    site.database.mend_moves();
    assert!(sum(&shows_move(&mut socket, &site, &id, 1)) > opening);
}

#[test]
fn only_its_player_can_play_a_game_and_only_while_allowed() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start(ROOMY);
    let stranger = Browser::new(&ada.url);
    assert_eq!(stranger.play(&id).next("closed"), "You are signed out.");
    assert_eq!(stranger.join("Bob").play(&id).next("closed"), "That is another player's game.");
    assert_eq!(ada.play("0123456789").next("closed"), "There is no such game.");

    let mut socket = ada.play(&id);
    socket.opened();
    site.operate("ban Ada --why test");
    socket.press("Left");
    assert_eq!(socket.next("closed"), "A moderator has banned this account.");
    assert_eq!(state(&site, &id)["at"], 0);
}

#[test]
fn a_spectator_follows_a_game_from_another_instance_to_its_page() {
    let site = Site::new();
    let (ada, other) = (site.join("Ada"), site.second_instance());
    let game = ada.start(roomy());
    let id = game.text_of("id");
    let mut socket = Browser::new(&other.url()).watch(id);
    shows_move(&mut socket, &site, id, 0);
    let game = ada.play(&game, "LD").expect(200);
    shows_move(&mut socket, &site, id, 2);
    ada.play(&game, "#").expect(200);
    assert_eq!(socket.next("go"), format!("/games/{id}?moves=3#move=3"));
}

#[test]
fn a_spectator_of_blocks_sees_no_previews_even_as_its_player() {
    let site = Site::new();
    let ada = ada(&site);
    let game = site.visitor.with_token(ada.token()).start(blocks("marathon"));
    let previews = |view: Value| view["insets"][1]["grid"]["cells"].as_array().unwrap().len();
    assert_eq!(previews(ada.watch(game.text_of("id")).opened()), 0);
    assert_eq!(previews(ada.play(game.text_of("id")).opened()), 5 * 4);
}

#[test]
fn blocks_outlasts_a_reload_and_an_older_window_gives_way() {
    let site = Site::new();
    let mut ada = ada(&site);
    let id = ada.start("game=blocks");
    site.wait(3000);
    let is_running =
        |view: &Value| field(view, "Lines").is_some() && view["grid"]["cover"].is_null();
    let mut first = ada.play(&id);
    first.until("view", is_running);
    first.press("Space");
    keep_time(&site, &id, |game| game["pieces"] == 1);
    drop(first);

    let mut second = ada.play(&id);
    second.until("view", is_running);
    // A drop is lost if the window before has just sent its last moves.
    let drop_a_piece = |socket: &mut Socket| {
        let (before, mut tries) = (state(&site, &id).number("pieces"), 0..);
        keep_time(&site, &id, |game| {
            if tries.next().is_some_and(|tries| tries % 100 == 0) {
                socket.press("Space");
            }
            game.number("pieces") > before
        });
    };
    drop_a_piece(&mut second);
    let mut third = ada.play(&id);
    third.until("view", is_running);
    drop_a_piece(&mut third);
    assert_eq!(second.next("closed"), "This game goes on in another window.");
    assert_eq!(state(&site, &id)["over"], false);
}

#[test]
fn visitors_are_bounded_in_number_and_in_idle_time() {
    let site = Site::with_flags(&["--visitors", "1"]);
    let mut ada = ada(&site);
    let id = ada.start(ROOMY);
    let mut socket = ada.play(&id);
    socket.opened();
    assert_eq!(ada.watch(&id).next("closed"), "This server is full; try again soon.");

    site.wait(9 * 60_000);
    for nonsense in ["", "{", r#""piped""#, r#"{"press":"F13"}"#] {
        socket.send(nonsense);
    }
    socket.press("Left");
    shows_move(&mut socket, &site, &id, 1);
    site.wait(11 * 60_000);
    assert!(socket.next("closed").as_str().unwrap().starts_with("Nothing has happened"));
    shows_move(&mut ada.play(&id), &site, &id, 1);
}

#[test]
fn one_address_cannot_take_every_place() {
    let site = Site::with_flags(&[]);
    let mut ada = ada(&site);
    let id = ada.start("game=2048");
    let mut sockets: Vec<Socket> = (0..64).map(|_| ada.play(&id)).collect();
    sockets.iter_mut().for_each(|socket| drop(socket.opened()));
    assert!(ada.play(&id).next("closed").as_str().unwrap().starts_with("Too many games are open"));
}
