//! The real binary, killed again and again under play. `TILEREEL_KILLS` says how often.

use tilereel_engine::Dice;

use crate::instance::{Instance, operate};
use crate::site::Database;
use crate::witness::{Play, Witness};

#[test]
fn kills_under_play_lose_nothing_that_was_acknowledged() {
    let kills: usize = std::env::var("TILEREEL_KILLS").map_or(5, |kills| kills.parse().unwrap());
    let database = Database::new();
    let mut server = Instance::start(&database, &[]);
    let mut witnesses = Witness::four(&server.visitor);
    let mut dice = Dice::new("kills");

    for _ in 0..kills {
        let url = server.url().to_owned();
        Play::during(&mut witnesses, &[&url], |play| {
            play.goes_on(2 + dice.below(40) as usize);
            server.process.child.kill().unwrap();
        });
        server = Instance::start(&database, &[]);
    }

    witnesses.iter().for_each(|witness| witness.check(server.url()));
    operate(&database, &["verify"]);
    let sum = |count: fn(&Witness) -> usize| witnesses.iter().map(count).sum::<usize>();
    let (moves, games) = (sum(Witness::moves), sum(Witness::finished));
    assert!(moves > kills);
    println!("{kills} kills, {moves} acknowledged moves, {games} signed games, none lost");
}
