//! Luck flags doctored games and spares honest ones.

mod simulation;

use simulation::{Dealer, flagged};
use tilereel_audit::audit;
use tilereel_engine::json;

#[test]
fn under_one_honest_game_in_a_thousand_is_flagged() {
    assert_eq!(flagged(Dealer::Honest, 3, 1000, 1000).0, 0);
    assert_eq!(flagged(Dealer::Honest, 5, 1000, 10).0, 0);
}

#[test]
fn doctored_games_are_flagged() {
    for dealer in [Dealer::NoFours, Dealer::Kind(100), Dealer::OutOfTheWay] {
        assert_eq!(flagged(dealer, 5, 600, 5).0, 5, "{dealer:?}");
    }
}

#[test]
fn only_listed_tiles_are_counted() {
    let luck = |spawns: &str| {
        let text = format!(
            r#"{{"tilereel":1,"game":"2048","rules":1,"seed":"1","spawns":[{spawns}],"moves":"RD"}}"#
        );
        audit(&json::decode(&text).unwrap()).luck
    };
    assert_eq!(luck(""), None);
    let luck = luck("[0,0,2],[0,1,4],[1,0,2]").unwrap();
    assert_eq!((luck.spawns, luck.fours, luck.expected_fours), (3, 1, 0.3));
    assert_eq!(
        luck.to_string(),
        "Fours are 1 of 3 listed tiles, against 0 expected: within chance. \
         The placement is within chance."
    );
}
