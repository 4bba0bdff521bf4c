//! Random values, and the hashes that are stored in their place.

use sha2::{Digest, Sha256};
use tilereel_engine::Id;

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

/// 256 random bits in hex: a seed or a token.
pub(crate) fn new_secret() -> String {
    hex::encode(random::<32>())
}

pub(crate) fn new_key() -> [u8; 32] {
    random()
}

/// Short enough to type, and too long to guess.
pub(crate) fn new_invite() -> String {
    hex::encode(random::<10>())
}

pub(crate) fn new_id() -> Id {
    Id::from_bits(u64::from_le_bytes(random()))
}

/// Tokens and invitations are random, so they need no salt and no slow hash.
pub(crate) fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
