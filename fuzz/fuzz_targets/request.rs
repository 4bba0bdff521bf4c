//! The referee's reader of requests. What it accepts is then tried on the rules, as the referee does.

#![no_main]

use tilereel_engine::{Game, Header, Kind, Options};
use tilereel_protocol::limits::BATCH_MOVES;
use tilereel_protocol::{Failure, Moves, NewGame, NewPlayer, read_request};

fn start(game: Kind, options: Options) -> Option<Game> {
    let mut header = Header::new(game);
    header.options = options;
    header.seed = Some("42".into());
    Game::start(&header).ok()
}

fn check_refusal(failure: Failure) {
    assert!((400..500).contains(&failure.error.status()));
    assert!(failure.message.chars().count() <= 300 && !failure.message.contains(char::is_control));
}

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    if let Err(failure) = read_request::<NewPlayer>(body) {
        check_refusal(failure);
    }
    match read_request::<NewGame>(body) {
        Ok(request) => drop(start(request.game.unwrap_or_default(), request.options)),
        Err(failure) => check_refusal(failure),
    }
    for &kind in Kind::ALL {
        match read_request::<Moves>(body).and_then(|request| request.steps(kind)) {
            Ok(steps) => {
                assert!(steps.len() <= BATCH_MOVES);
                let mut game = start(kind, Options::default()).expect("the defaults make a game");
                for step in steps {
                    assert!(step.code.is_ascii() && (kind.real_time() || step.gap_ms == 0));
                    if game.play(step).is_err() {
                        break;
                    }
                }
                let dealt = game.dealt();
                assert!(dealt.upcoming <= dealt.pieces.len());
            }
            Err(failure) => check_refusal(failure),
        }
    }
});
