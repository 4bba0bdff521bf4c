//! What holds for every log, tried on seeded random play.

mod blocks;
mod dig;
mod encodings;
mod races;
mod tables;
mod tiles;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilereel_engine::{
    Event, Game, Header, Impossible, Kind, Log, Mark, Move, Note, OptionValue, Timeline, verify,
};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Default::default()
    }
}

fn header(game: &str, options: &[(&str, &str)], seed: &str) -> Header {
    let mut header = Header::new(Kind::named(game).unwrap());
    for (name, value) in options {
        header.options.set(name, OptionValue::Text((*value).into()));
    }
    header.seed = Some(seed.into());
    header
}

/// Plays those of `tries` that are possible, one at a time.
fn played(header: Header, tries: impl IntoIterator<Item = (u8, u32)>) -> (Log, Game) {
    let mut game = Game::start(&header).unwrap();
    let mut log = Log::new(header);
    for (code, gap_ms) in tries {
        let mut next = game.clone();
        if next.play(Move { code, gap_ms }).is_ok() {
            log.append(Event::Move(Move { code, gap_ms }));
            game = next;
        }
    }
    (log, game)
}

fn tries(codes: &'static [u8], most: usize) -> impl Strategy<Value = Vec<(u8, u32)>> {
    let gap = prop_oneof![8 => 0..300u32, 1 => 0..3000u32];
    prop::collection::vec((prop::sample::select(codes), gap), 0..most)
}

fn any_header() -> impl Strategy<Value = Header> {
    let rules: Vec<(&str, Vec<(&str, &str)>)> = vec![
        ("2048", vec![]),
        ("2048", vec![("size", "3x7"), ("fours", "50")]),
        ("1024", vec![("size", "5"), ("mode", "easy")]),
        ("blocks", vec![("level", "9")]),
        ("blocks", vec![("mode", "classic")]),
        ("blocks", vec![("mode", "ultra")]),
    ];
    (prop::sample::select(rules), "\\PC{0,12}")
        .prop_map(|((game, options), seed)| header(game, &options, &seed))
}

const ANY_MOVE: &[u8] = b"LLRRUDDQEZC<SAFH.";

fn results(game: &Game, log: &Log) -> serde_json::Value {
    game.results(log.header().game).into()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn continuing_at_any_point_equals_playing_through(
        header in any_header(), tries in tries(ANY_MOVE, 400), cut: prop::sample::Index,
    ) {
        let (log, through) = played(header.clone(), tries);
        let cut = cut.index(log.len() + 1);
        let (saved, _) = played(header, log.moves().take(cut).map(|step| (step.code, step.gap_ms)));
        let saved = tilereel_engine::reel::decode(&tilereel_engine::reel::encode(&saved)).unwrap();
        let mut continued = verify(&saved).unwrap();
        log.moves().skip(cut).for_each(|step| continued.play(step).unwrap());
        prop_assert_eq!(results(&continued, &log), results(&through, &log));
    }

    #[test]
    fn a_fork_verifies_on_its_own_to_the_position_that_it_left(
        header in any_header(), tries in tries(ANY_MOVE, 200), at: prop::sample::Index,
    ) {
        let (log, _) = played(header.clone(), tries);
        let at = at.index(log.len() + 1);
        let fork = log.fork(at, header);
        let there = Timeline::new(log.clone()).unwrap().after(at);
        prop_assert_eq!(results(&verify(&fork).unwrap(), &log), results(&there, &log));
        prop_assert!(fork.marks().has(Mark::Fork));
        prop_assert_eq!(fork.header().parent.unwrap().at, at);
    }

    #[test]
    fn a_fork_with_new_tiles_starts_where_a_plain_one_does(
        header in any_header(), tries in tries(ANY_MOVE, 200), at: prop::sample::Index,
    ) {
        let (log, _) = played(header.clone(), tries);
        let (at, mut fresh) = (at.index(log.len() + 1), header);
        fresh.seed = Some("another".into());
        let drill = log.fork_with_new_tiles(at, fresh.clone()).unwrap();
        let there = results(&Timeline::new(log.clone()).unwrap().after(at), &log);
        prop_assert_eq!(&results(&verify(&drill).unwrap(), &log), &there);
        prop_assert_eq!(&drill.header().seed, &fresh.seed);
        prop_assert!(drill.marks().has(Mark::Fork) && !drill.marks().has(Mark::Foreign));

        fresh.seed = Some("a third".into());
        let again = drill.fork_with_new_tiles(drill.dealt_anew_after().unwrap(), fresh).unwrap();
        prop_assert_eq!(&results(&verify(&again).unwrap(), &log), &there);
    }

    #[test]
    fn a_player_without_the_seed_sees_the_same_game_as_the_referee(
        header in any_header(), tries in tries(ANY_MOVE, 300),
    ) {
        let (log, _) = played(header.clone(), tries.into_iter().filter(|&(code, _)| code != b'<'));
        let mut referee = Game::start(&header).unwrap();
        let mut unseeded = header;
        unseeded.seed = None;
        let mut player = Game::start_dealt(&unseeded, &referee.dealt()).unwrap();
        for (index, step) in log.moves().enumerate() {
            referee.play(step).unwrap();
            // Pieces are revealed late, so that they sometimes run out.
            if player.play(step) == Err(Impossible::NoSpawn) {
                player.reveal(&referee.dealt());
                prop_assert_eq!(player.play(step), Ok(()), "move {}", index);
            }
            prop_assert_eq!(results(&player, &log), results(&referee, &log));
        }
    }
}

#[test]
fn seeking_equals_stepping_across_keyframes() {
    let tries = b"LDRD<LU".iter().cycle().take(7000).map(|&code| (code, 5));
    let (log, _) = played(header("2048", &[("size", "8")], "seek"), tries);
    assert!(log.len() > 4200);
    let timeline = Timeline::new(log.clone()).unwrap();
    let mut game = Game::start(log.header()).unwrap();
    for (index, step) in log.moves().enumerate() {
        if index % 512 < 2 || index % 2048 == 2047 {
            assert_eq!(
                results(&timeline.after(index), &log),
                results(&game, &log),
                "after {index}"
            );
        }
        game.play(step).unwrap();
    }
}

#[test]
fn a_timeline_that_grows_equals_one_of_the_whole_log() {
    let tries = b"LDRD<LU".iter().cycle().take(4000).map(|&code| (code, 5));
    let (log, _) = played(header("2048", &[("size", "8")], "seek"), tries);
    let mut growing = Timeline::new(Log::new(log.header().clone())).unwrap();
    log.moves().for_each(|step| growing.append(Event::Move(step)).unwrap());
    assert!(growing.append(Event::Move(Move { code: b'?', gap_ms: 0 })).is_err());
    assert_eq!(growing.log(), &log);
    let whole = Timeline::new(log.clone()).unwrap();
    for at in [0, 2047, 2048, 2049, log.len() - 1, log.len()] {
        assert_eq!(results(&growing.after(at), &log), results(&whole.after(at), &log), "at {at}");
    }
}

#[test]
fn marks_pass_to_a_fork() {
    let (mut log, _) = played(header("2048", &[], "42"), [(b'L', 5), (b'D', 5), (b'<', 5)]);
    log.append(Event::Note(Note::Hint));
    let marks = log.fork(1, Header::default()).marks();
    assert_eq!(marks.iter().collect::<Vec<_>>(), [Mark::Undo, Mark::Hint, Mark::Fork]);
}

#[test]
fn a_name_is_one_player_however_its_accents_were_typed() {
    use tilereel_engine::projection::player_key;
    assert_eq!(player_key("Jos\u{e9}"), player_key(" JOSE\u{301}"));
    assert_ne!(player_key("Jos\u{e9}"), player_key("Jose"));
}
