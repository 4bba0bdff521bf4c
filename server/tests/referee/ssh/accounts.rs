//! Keys as accounts.

use serde_json::json;

use super::openssh::{ENTER, ESCAPE};
use super::*;
use crate::site::{Database, tiles};

const NEW_KEY: &str = "Your SSH key is new here";

fn register(site: &Site, name: &str) -> String {
    site.visitor.post("players", json!({ "name": name })).expect(201).text_of("token").into()
}

#[test]
#[ignore = "it needs OpenSSH"]
fn each_kind_of_key_picks_a_name_once() {
    let site = site(&[]);
    for kind in ["ed25519", "ecdsa", "rsa"] {
        let (machine, name) = (Machine::with_key(kind), format!("Zoë {kind}"));
        machine.connect(&site).picks_name(&name).sees(&format!("Playing as {name}"));
        machine.connect(&site).sees(&format!("Playing as {name}"));
    }
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_key_counts_only_once_it_has_signed() {
    let site = site(&[]);
    let (machine, _ada) = member(&site, "Ada");
    let stranger = Machine::without_key();
    std::fs::copy(machine.path("key.pub"), stranger.path("key.pub")).unwrap();
    let log = stranger.run(site.server.ssh_address(), &["-v"]).stderr;
    assert!(String::from_utf8_lossy(&log).contains("Server accepts key"), "it is offered");
    stranger.connect(&site).sees(GUEST).press(ACCOUNT).sees("you came without one");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_certificate_counts_as_its_key() {
    let site = site(&[]);
    let (machine, _ada) = member(&site, "Ada");
    machine.keygen(&["-q", "-s", "key", "-I", "somebody else", "key.pub"]);
    let only = ["-o", "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"];
    machine.connect_with(site.server.ssh_address(), &only, &[], (80, 24)).sees("Playing as Ada");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn somebody_with_a_key_can_be_a_guest_and_pick_a_name_later() {
    let (site, machine) = (site(&[]), Machine::with_key("ed25519"));
    let ada = machine.connect(&site);
    ada.sees(NEW_KEY).press("3").sees(GUEST).press(NEW_GAME).press(ENTER).sees("Score");
    ada.press("x").press("y").sees("unranked").press(ESCAPE).sees(GUEST).press(ACCOUNT);
    ada.picks_name("Ada").sees("Playing as Ada").press(NEW_GAME).press(ENTER).sees("Score");
    first_game(&site.visitor, "players/Ada/games", has_moves(0));

    let as_guest = ["-l", "guest", "-o", "BatchMode=yes"];
    machine.connect_with(site.server.ssh_address(), &as_guest, &[], (80, 24)).sees(GUEST);
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_refused_name_can_be_mended_and_a_key_gets_only_one() {
    let (site, machine) = (site(&[]), Machine::with_key("ed25519"));
    site.join("Ada");
    let (first, second) = (machine.connect(&site), machine.connect(&site));
    second.sees(NEW_KEY);
    first.picks_name("ADA").sees("That name is taken").answer("<").sees("U+003C");
    first.answer("\x7fM").sees("Playing as ADAM");
    second.picks_name("Eve").sees("This key has an account already");
    site.join("Eve");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_closed_server_asks_for_an_invitation_and_lets_others_only_watch() {
    let site = site(&["--registration", "invite", "--guests", "off"]);
    let (machine, keyless) = (Machine::with_key("ed25519"), Machine::without_key());
    let ada = machine.connect(&site);
    ada.picks_name("Ada").sees("Your invitation?").answer("0").sees("needs an invitation");
    let invite = site.operate("invite");
    ada.press("\x7f").answer(invite.trim()).sees("Playing as Ada");
    let again = site.visitor.post("players", json!({ "name": "Bea", "invite": invite }));
    assert_eq!(again["error"], "invite_needed");

    let watcher = keyless.connect(&site);
    watcher.sees("Only watch").press("2").sees("Watching as a guest");
    watcher.press(NEW_GAME).press(ENTER).sees("Pick a name to play here");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_token_links_a_key_and_the_account_goes_on_with_its_games() {
    let (site, machine) = (site(&[]), Machine::with_key("ed25519"));
    let token = register(&site, "Ada");
    let api = site.visitor.with_token(&token);
    api.start(tiles());
    let ada = machine.connect(&site);
    ada.sees(NEW_KEY).press("2").gives_token("0").sees("does not know that token");
    ada.press("\x7f").gives_token(&token.to_uppercase()).sees("Playing as Ada");
    assert!(!ada.received().contains(&token.to_uppercase()[..8]));

    let ada = machine.connect(&site);
    ada.sees("Playing as Ada").press(CONTINUE).sees("2048").press(ENTER).sees("Best").press(ROUND);
    first_game(&api, "players/Ada/games", has_moves(2));

    let keys = api.get("me/keys").expect(200)["keys"].clone();
    let public = std::fs::read_to_string(machine.path("key.pub")).unwrap();
    let listed = machine.keygen(&["-l", "-f", "key.pub"]);
    assert_eq!(keys, json!([{ "public": public.trim(), "fingerprint": listed.split(' ').nth(1) }]));
    site.visitor.get("me/keys").expect(401);
}

#[test]
#[ignore = "it needs OpenSSH"]
fn without_a_key_a_token_holds_for_one_connection() {
    let site = site(&[]);
    let token = register(&site, "Ada");
    let ada = guest(&site);
    ada.press(ACCOUNT).sees("I have an account").press(ENTER).gives_token(&token);
    ada.sees("Playing as Ada").press(ACCOUNT).sees("until you leave").press("1").press("y");
    ada.sees("Whoever has this token").press(ESCAPE).sees("Playing as Ada");
    site.visitor.with_token(&token).get("me").expect(401);
    guest(&site);
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_new_token_opens_the_account_elsewhere() {
    let site = site(&[]);
    let (_machine, mut ada) = member(&site, "Ada");
    ada.press(ACCOUNT).sees("Make a new token").press(ENTER).sees("will stop working").press("y");
    let text = ada.sees("--token -").text();
    let token = text.split_whitespace().find(|word| word.len() == 64).unwrap();
    assert_eq!(site.visitor.with_token(token).get("me").expect(200)["name"], "Ada");
    ada.press(CTRL_C);
    ada.ends(0, &format!("Your token: {token}"));
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_ban_holds_at_once_and_for_the_key() {
    let site = site(&[]);
    let (machine, ada) = member(&site, "Ada");
    ada.press(NEW_GAME).press(ENTER).sees("Score");
    site.operate("ban Ada --why cheating");
    ada.press(ROUND).sees("A moderator has banned this account.");
    assert_eq!(
        site.visitor.with_token(&site.operate("token Ada")).get("me/keys")["keys"]
            .as_array()
            .unwrap()
            .len(),
        1
    );

    let ada = machine.connect(&site);
    ada.sees("A moderator has banned Ada").press(ACCOUNT).sees("Remove this key").press("2y");
    ada.sees("banned this account");
    let other = Machine::with_key("ed25519");
    let token = site.operate("token Ada");
    other
        .connect(&site)
        .sees(NEW_KEY)
        .press("2")
        .gives_token(token.trim())
        .sees("banned this account");
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_removed_key_stops_at_once_even_in_a_game() {
    let site = site(&[]);
    let (lost, in_game) = member(&site, "Ada");
    in_game.press(NEW_GAME).press(ENTER).sees("Score").press(ROUND);
    first_game(&site.visitor, "players/Ada/games", has_moves(2));
    // The keys are listed by age.
    site.wait(1);
    let kept = Machine::with_key("ed25519");
    let ada = kept.connect(&site);
    ada.sees(NEW_KEY)
        .press("2")
        .gives_token(site.operate("token Ada").trim())
        .sees("Playing as Ada");
    ada.press(ACCOUNT).sees("Remove another key").press("2").sees("no longer open").press("y");
    assert!(eventually(|| !ada.text().contains("another key  ") && !ada.text().contains("Go on?")));
    in_game.press(ROUND).sees("You are signed out.");
    lost.connect(&site).sees(NEW_KEY);

    kept.connect(&site).sees("Playing as Ada");
    site.operate("token Ada --remove-keys");
    kept.connect(&site).sees(NEW_KEY);
}

#[test]
#[ignore = "it needs OpenSSH"]
fn keys_leave_with_the_player() {
    let site = site(&[]);
    let (machine, ada) = member(&site, "Ada");
    ada.press(ACCOUNT).sees("Erase").press("3").sees("type its name").answer("Ad");
    ada.sees("not the name").answer("a").sees(NEW_KEY);
    site.visitor.get("players/Ada/games").expect(404);

    machine.connect(&site).picks_name("Bea").sees("Playing as Bea");
    site.visitor.with_token(&site.operate("token Bea")).send("DELETE", "me", "").expect(204);
    machine.connect(&site).sees(NEW_KEY);
}

#[test]
#[ignore = "it needs OpenSSH"]
fn a_backup_has_the_players_keys_and_the_hosts() {
    let site = site(&[]);
    let (machine, _ada) = member(&site, "Ada");
    let file = machine.path("backup").display().to_string();
    site.server.operate(&["backup", &file]).unwrap();

    // This server has made a host key of its own, which the backup's replaces.
    let flags = ["--ssh", "127.0.0.1:0"];
    let Site { server, database, .. } = Site::on(Database::sqlite(), &flags);
    server.operate(&["restore", &file]).unwrap();
    drop(server);
    machine.connect(&Site::on(database, &flags)).sees("Playing as Ada");
}
