//! A contest that is a race.

use super::Referee;

#[test]
fn a_race_contest_is_listed_played_and_ranked_by_the_time_to_its_tile() {
    let referee = Referee::new();
    referee.operate("contest create dash --game 2048 --race 16 --closes 2h");
    let home = referee.player("Ada");
    home.run("contests").ok().prints("2048 4x4 race 16");
    home.pipe("play --contest dash", &"asdw".repeat(20)).ok().prints("You won!");

    let (row, game) = (home.one("leaderboard --contest dash"), home.one("verify last"));
    assert_eq!([&row["tile_ms"], &game["receipt"]["ranked_ms"]], [&game["ms"]; 2]);
    assert_eq!(row["largest"], 16);
    assert_eq!(home.one("leaderboard --online --tile 16")["id"], row["id"]);
    assert_eq!(home.json("leaderboard --online").len(), 0);
}

#[test]
fn a_refereed_game_of_a_small_board_has_a_signed_goal() {
    let referee = Referee::new();
    let home = referee.player("Ada");
    assert_eq!(super::finish_a_game(&home, "--online --size 3")["refereed"], true);
    let mut log = home.one("export last");
    assert_eq!(log.as_object_mut().unwrap().remove("goal").unwrap(), 256);
    assert_eq!(home.pipe("verify -", &log.to_string()).prints("goal").status, Some(1));
}
