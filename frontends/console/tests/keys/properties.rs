//! Seeded properties of whole streams.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::legacy::{KEYS, NOISE};
use super::*;

/// Bytes of which many steer the parser.
fn rubbish() -> impl Strategy<Value = Vec<u8>> {
    let telling = select(&b"\x1b\x1b\x1b[[O]P\\M;:0123?$~uAq\x07\r\n\x9b\x9c\xc3"[..]);
    vec(prop_oneof![4 => telling, 1 => any::<u8>()], 0..60)
}

/// `bytes` in parts of the given lengths, each after its delay, and then the rest.
fn split<'a>(mut bytes: &'a [u8], cuts: &[(u64, usize)]) -> Vec<(u64, &'a [u8])> {
    let mut parts = Vec::new();
    for &(ms, length) in cuts {
        let (part, rest) = bytes.split_at(length.min(bytes.len()));
        parts.push((ms, part));
        bytes = rest;
    }
    parts.push((0, bytes));
    parts.retain(|(_, part)| !part.is_empty());
    parts
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn keys_among_noise_come_out_alone_and_in_order_however_a_link_splits_them(
        stream in vec((select(KEYS), vec(select(NOISE), 0..3)), 0..12),
        cuts in vec((0..200_u64, 1..6_usize), 0..80),
    ) {
        let bytes: Vec<u8> =
            stream.iter().flat_map(|(key, noise)| [key.0, &noise.concat()].concat()).collect();
        let keys = presses(stream.iter().map(|(key, _)| key.1));
        prop_assert_eq!(decode_timed(&View::default(), &split(&bytes, &cuts)), keys);
    }

    #[test]
    fn any_split_of_any_bytes_gives_the_same_events(
        bytes in rubbish(),
        cuts in vec((0..200_u64, 1..6_usize), 0..30),
    ) {
        prop_assert_eq!(decode_timed(&View::default(), &split(&bytes, &cuts)), decode(&bytes));
    }

    #[test]
    fn after_any_bytes_and_a_pause_the_next_key_is_read(bytes in rubbish()) {
        let events = decode_timed(&View::default(), &[(0, &bytes), (SILENCE_MS, b"\x1b[97u")]);
        prop_assert_eq!(events, [decode(&bytes), typed("a")].concat());
    }
}

#[test]
fn the_decoder_can_move_between_threads() {
    let mut decoder = Decoder::default();
    decoder.feed(b"\x03", Instant::now());
    assert_eq!(std::thread::spawn(move || decoder.next_event()).join().unwrap(), Some(CLOSED));
}
