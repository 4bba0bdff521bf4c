//! The requests and answers of the referee's API, as its server and its client share them.
//!
//! The interface is their JSON, which `docs/api.md` describes. The Rust types gain fields as the
//! API grows, so they are hidden from these docs and are not public.
//!
//! Times are milliseconds since 1970, in UTC. Every text in an answer is a stranger's text.

#![forbid(unsafe_code)]

mod contests;
mod failure;
mod games;
mod lists;
mod players;
mod requests;

#[doc(hidden)]
pub mod limits;

use sha2::{Digest, Sha256};

#[doc(hidden)]
pub use {contests::*, failure::*, games::*, lists::*, players::*, requests::read_request};

/// What a referee publishes when a game starts, so that it cannot change the `seed` afterwards.
///
/// The prefix matters: the plain SHA-256 of a seed is the key of its dice.
///
/// ```
/// assert_eq!(
///     tilereel_protocol::commitment("42"),
///     "eca007cd2e3e5723609059049329f7cb6681de7231581bf80582cee344f4ff9a"
/// );
/// ```
pub fn commitment(seed: &str) -> String {
    hex::encode(Sha256::new().chain_update("tilereel commitment:").chain_update(seed).finalize())
}
