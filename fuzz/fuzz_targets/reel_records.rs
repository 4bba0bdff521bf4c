//! `.reel` records behind a valid hash chain, as a forger would make them.
//!
//! The input is a row of records, each a tag, a length and a payload.

#![no_main]

use sha2::{Digest, Sha256};
use tilereel_engine::reel;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match reel::decode(&chained(input)) {
        Ok(log) => tilereel_fuzz::check(&log),
        Err(broken) => broken.whole.iter().for_each(|log| tilereel_fuzz::check(log)),
    }
});

fn chained(mut input: &[u8]) -> Vec<u8> {
    const VERSION: u8 = 1;
    // MessagePack's markers.
    const ARRAY_OF_THREE: u8 = 0x93;
    const BYTES: u8 = 0xc4;

    let mut file = [reel::MAGIC, &[VERSION]].concat();
    let mut link = [0; 8];
    while let [tag, length, rest @ ..] = input {
        let payload;
        (payload, input) = rest.split_at(rest.len().min(usize::from(*length)));
        let hash = Sha256::new().chain_update(link).chain_update([*tag]).chain_update(payload);
        link.copy_from_slice(&hash.finalize()[..8]);
        file.extend([ARRAY_OF_THREE, *tag, BYTES, payload.len() as u8]);
        file.extend(payload);
        file.extend([BYTES, link.len() as u8]);
        file.extend(link);
    }
    file
}
