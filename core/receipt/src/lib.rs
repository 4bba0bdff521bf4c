//! A receipt is a referee's signature on a finished game: a compact JWS (RFC 7515), signed with
//! Ed25519 (RFC 8037), that carries its public key and is named by that key's thumbprint (RFC 7638).
//!
//! ```
//! use tilereel_engine::{Event, Header, Id, Log, Move};
//! use tilereel_receipt::{Payload, SecretKey, check};
//!
//! let mut header = Header::default();
//! header.id = Id::parse("0123456789");
//! header.seed = Some("42".into());
//! header.player = Some("Ada".into());
//! header.started = Some(1000);
//! let mut log = Log::new(header);
//! log.append(Event::Move(Move { code: Move::END, gap_ms: 900 }));
//!
//! let key = SecretKey::from_bytes(&[7; 32]);
//! let payload = Payload::of(&log, "https://example.org", 1900)?;
//! let log = log.with_receipt(Some(key.sign(&payload)));
//!
//! let receipt = check(&log)?.expect("it has one");
//! assert_eq!(receipt.kid, key.public_key().kid());
//! # Ok::<(), tilereel_receipt::Error>(())
//! ```
//!
//! Anybody can make a key and sign anything. A good receipt means something only to a reader who
//! trusts its `kid`.

#![forbid(unsafe_code)]

mod jws;
mod keys;
mod payload;

use tilereel_engine::Log;

pub use keys::{KeySet, PublicKey, SecretKey};
pub use payload::Payload;

/// A receipt whose signature is good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// The thumbprint of the key that signed it.
    pub kid: String,
    /// What was signed. Its `iss` is only what the signer calls itself.
    pub payload: Payload,
}

/// Why a receipt does not fit its log. No message quotes the receipt, so all are safe to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is not a receipt, for this reason.
    #[error("the receipt cannot be read: {0}")]
    Unreadable(&'static str),
    /// Its key did not sign it.
    #[error("the receipt's signature is wrong")]
    Signature,
    /// The log differs from what was signed, in this field.
    #[error("the receipt does not agree with the log's {0}")]
    Differs(&'static str),
    /// The log has this field, which a referee never writes.
    #[error("the log has \"{0}\", which its receipt does not cover")]
    Added(&'static str),
}

/// The receipt of `log`, if it has one, once its signature is good and it agrees with the whole log.
///
/// Whether the moves are possible is for [`verify`](tilereel_engine::verify) to say.
pub fn check(log: &Log) -> Result<Option<Receipt>, Error> {
    let Some(text) = log.receipt() else { return Ok(None) };
    let receipt = Receipt::read(text)?;
    receipt.payload.check(log)?;
    Ok(Some(receipt))
}

impl Receipt {
    /// Reads a receipt and checks its signature, without a log.
    pub fn read(text: &str) -> Result<Self, Error> {
        let (key, payload) = jws::open(text)?;
        let payload = serde_json::from_slice(&payload)
            .map_err(|_| Error::Unreadable("its payload does not describe a game"))?;
        Ok(Self { kid: key.kid(), payload })
    }
}

impl SecretKey {
    /// The receipt that says `payload`.
    pub fn sign(&self, payload: &Payload) -> String {
        jws::seal(self, &serde_json::to_vec(payload).expect("a payload is plain data"))
    }
}
