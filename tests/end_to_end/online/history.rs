//! What can be done to a refereed game once it is stored.

use super::{Referee, finish_a_game};
use crate::history::is_on_the_disk;

#[test]
fn a_refereed_game_keeps_its_name_and_is_erased_with_its_evidence() {
    let referee = Referee::new();
    let home = referee.player("Ada");
    let game = finish_a_game(&home, "--online");
    home.run("rename last --to Bea").fails(2, "cannot be renamed");
    home.pipe("--frontend line", "replays\nrename\n").ok().prints("its name cannot change");

    home.run("delete last --yes").ok();
    // A kill leaves this file if it comes just after the game is stored.
    let evidence =
        home.write(&format!("home/online/games/{}.json", game["id"].as_str().unwrap()), "{}");
    home.run("compact").ok();
    assert!(!evidence.exists() && !is_on_the_disk(&home, game["seed"].as_str().unwrap()));
}
