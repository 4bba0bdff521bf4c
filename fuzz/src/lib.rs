//! What must hold for every log that a reader accepts.

use tilereel_audit::audit;
use tilereel_engine::{Game, Log, json, reel, verify};

/// Judges `log`, and panics if the judgement depends on the path taken or the encoding.
pub fn check(log: &Log) {
    let results = |game: Game| game.results(log.header().game);
    let verified = verify(log).map(results).map_err(|invalid| invalid.to_string());

    let (stored, plain) = (reel::decode(&reel::encode(log)), json::decode(&json::encode(log)));
    // An invalid log may hold what an encoding tidies or refuses, such as a deeply nested claim.
    let Ok(verified) = verified else { return };
    assert_eq!(&stored.expect("a written .reel can be read"), log);
    assert_eq!(&plain.expect("written JSON can be read"), log);

    let mut game = Game::start(log.header()).expect("a valid log starts");
    log.moves().for_each(|step| game.play(step).expect("a valid log plays move by move"));
    assert_eq!(results(game), verified);

    let audit = audit(log);
    assert!(audit.pace.is_none_or(|pace| pace.typical <= pace.fastest && pace.fastest.is_finite()));
    let probabilities = audit.luck.map(|luck| [luck.fours_probability, luck.placement_probability]);
    assert!(probabilities.iter().flatten().all(|probability| (0.0..=1.0).contains(probability)));
}
