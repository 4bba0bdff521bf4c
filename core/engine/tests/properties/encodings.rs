use proptest::prelude::*;
use tilereel_engine::{Event, Id, Log, Mark, Move, Note, ReadError, Spawn, Start, json, reel};

use crate::{any_header, config, header, played};

fn any_event() -> impl Strategy<Value = Event> {
    let gap = prop_oneof![0..300u32, any::<u32>()];
    prop_oneof![
        20 => (prop::sample::select(crate::ANY_MOVE), gap).prop_map(|(code, gap_ms)| Event::Move(Move { code, gap_ms })),
        1 => Just(Event::Note(Note::Hint)),
        1 => any::<u64>().prop_map(|at| Event::Note(Note::Suspended(at))),
        1 => any::<u64>().prop_map(|at| Event::Note(Note::Resumed(at))),
        1 => ".{0,20}".prop_map(Event::Named),
        1 => any::<u64>().prop_map(|score| Event::Claimed([("score".into(), score.into())].into_iter().collect())),
    ]
}

/// Any log at all: the encodings do not judge moves.
fn any_log() -> impl Strategy<Value = (Log, Vec<Event>)> {
    (any_header(), any::<Option<u64>>(), prop::collection::vec(any_event(), 0..60)).prop_map(
        |(mut header, extra, events)| {
            if let Some(bits) = extra {
                (header.id, header.started) = (Some(Id::from_bits(bits)), Some(bits));
                header.marks = header.marks.with(Mark::Seeded).with(Mark::Foreign);
                header.spawns = vec![Spawn::new(9, 9, 4).unwrap(), Spawn::new(0, 3, 2).unwrap()];
                header.start = Some(Start::new(vec![vec![0, 65_536], vec![2, 0]], 12, 3));
                header = Log::new(header.clone()).fork(0, header).header().clone();
            }
            (Log::new(header), events)
        },
    )
}

fn with(mut log: Log, events: &[Event]) -> Log {
    events.iter().for_each(|event| log.append(event.clone()));
    log
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn both_encodings_round_trip((log, events) in any_log()) {
        let log = with(log, &events);
        prop_assert_eq!(&reel::decode(&reel::encode(&log)).unwrap(), &log);
        prop_assert_eq!(&json::decode(&json::encode(&log)).unwrap(), &log);
    }

    #[test]
    fn a_log_written_event_by_event_reads_as_the_same_log_without_its_end((log, events) in any_log()) {
        let (mut appender, mut bytes) = reel::Appender::begin(&log);
        events.iter().for_each(|event| appender.append(event, &mut bytes));
        let broken = reel::decode(&bytes).unwrap_err();
        prop_assert!(matches!(broken.error, ReadError::Cut { .. }), "{}", broken.error);
        prop_assert_eq!(*broken.whole.unwrap(), with(log, &events));
    }

    #[test]
    fn no_cut_or_flipped_bit_goes_unnoticed((log, events) in any_log(), bit in 0..8u8) {
        let log = with(log, &events);
        let bytes = reel::encode(&log);
        for place in 0..bytes.len() {
            let cut = reel::decode(&bytes[..place]).unwrap_err();
            prop_assert!(cut.whole.is_none_or(|whole| log.codes().starts_with(whole.codes())));
            let mut flipped = bytes.clone();
            flipped[place] ^= 1u8 << bit;
            prop_assert!(reel::decode(&flipped).is_err(), "byte {}", place);
        }
    }
}

#[test]
fn a_move_at_a_persons_pace_takes_under_two_and_a_half_bytes() {
    // Mostly a quarter of a second, with a long think every tenth move.
    let gaps = [180, 240, 150, 310, 200, 420, 260, 700, 1100, 6000].into_iter().cycle();
    for (game, codes) in [("2048", &b"LDRDLDU"[..]), ("blocks", b"LLCSDRRAFHD.")] {
        let mut log = Log::new(header(game, &[], "size"));
        let empty = reel::encode(&log).len();
        for (&code, gap_ms) in codes.iter().cycle().zip(gaps.clone()).take(1000) {
            log.append(Event::Move(Move { code, gap_ms }));
        }
        assert!(reel::encode(&log).len() - empty < 2500, "{game}");
    }
}

#[test]
fn newer_versions_are_named_before_anything_else_is_read() {
    let message = |text: &str| json::decode(text).unwrap_err().to_string();
    assert!(message(r#"{"moves":7,"tilereel":2}"#).contains("format version 2"));
    assert!(
        message(r#"{"tilereel":1,"game":"2048","rules":3,"moves":7}"#).contains("rules version 3")
    );
    let newer = [reel::MAGIC, b"\x09 anything"].concat();
    assert!(reel::decode(&newer).unwrap_err().to_string().contains("format version 9"));
}

#[test]
fn limits_are_refused_by_name() {
    let refusal = |field: &str, length: usize| {
        let mut log =
            serde_json::json!({"tilereel": 1, "game": "2048", "rules": 1, "seed": "", "moves": ""});
        log[field] = "L".repeat(length).into();
        json::decode(&log.to_string()).err().map(|error| error.to_string())
    };
    for (field, most, name) in
        [("seed", 256, "256 bytes a seed"), ("player", 64, "64 characters a name")]
    {
        assert_eq!(refusal(field, most), None);
        assert_eq!(refusal(field, most + 1), Some(format!("past the limit of {name}")));
    }
    assert!(refusal("unknown", 61_000_000).unwrap().contains("past the limit"));
    assert!(refusal("moves", 10_000_001).unwrap().contains("10 million moves a game"));
}

#[test]
fn letter_case_and_spaces_change_nothing() {
    let typed = r#"{"tilereel":1,"game":" Blocks","rules":1,"options":{"Mode":"SPRINT ","pieces":"t i"},"Seed":"x","MOVES":"ll d"}"#;
    let typed = json::decode(typed).unwrap();
    let (log, game) = played(
        header("blocks", &[("mode", "sprint"), ("pieces", "TI")], "x"),
        b"LLD".map(|code| (code, 0)),
    );
    assert_eq!(
        crate::results(&tilereel_engine::verify(&typed).unwrap(), &log),
        crate::results(&game, &log)
    );
}
