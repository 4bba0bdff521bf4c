//! Ed25519 keys, and their form as JSON Web Keys.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ed25519_dalek::{SigningKey, VerifyingKey};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The name of the signature algorithm in JOSE.
pub(crate) const ALGORITHM: &str = "EdDSA";

/// A referee's key to sign with.
pub struct SecretKey(pub(crate) SigningKey);

impl SecretKey {
    /// The key of 32 secret, random bytes.
    pub fn from_bytes(secret: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(secret))
    }

    /// The key that checks its signatures.
    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key())
    }
}

/// A key that checks signatures. It is written as a JWK, and a `kid` in one is never believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(pub(crate) VerifyingKey);

impl PublicKey {
    /// Its RFC 7638 thumbprint.
    pub fn kid(&self) -> String {
        // The required members in alphabetical order, with no white space.
        let members = format!(r#"{{"crv":"Ed25519","kty":"OKP","x":"{}"}}"#, self.x());
        BASE64.encode(Sha256::digest(members))
    }

    fn x(&self) -> String {
        BASE64.encode(self.0.as_bytes())
    }
}

impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "crv": "Ed25519", "kty": "OKP", "x": self.x() }).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PublicKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Jwk {
            kty: String,
            crv: String,
            x: String,
        }

        let Jwk { kty, crv, x } = Jwk::deserialize(deserializer)?;
        let bytes = BASE64.decode(x).unwrap_or_default();
        match VerifyingKey::try_from(bytes.as_slice()) {
            Ok(key) if kty == "OKP" && crv == "Ed25519" => Ok(Self(key)),
            _ => Err(de::Error::custom("it is not an Ed25519 key")),
        }
    }
}

/// The keys that a server publishes at `/.well-known/jwks.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Jwks", into = "Jwks")]
pub struct KeySet(Vec<PublicKey>);

impl KeySet {
    /// Its keys. A server lists the newest first.
    pub fn keys(&self) -> &[PublicKey] {
        &self.0
    }
}

impl FromIterator<PublicKey> for KeySet {
    fn from_iter<Keys: IntoIterator<Item = PublicKey>>(keys: Keys) -> Self {
        Self(keys.into_iter().collect())
    }
}

#[derive(Serialize, Deserialize)]
struct Jwks {
    keys: Vec<Value>,
}

impl From<Jwks> for KeySet {
    /// Keys of other types are passed over, as RFC 7517 asks.
    fn from(set: Jwks) -> Self {
        Self(set.keys.iter().filter_map(|key| PublicKey::deserialize(key).ok()).collect())
    }
}

impl From<KeySet> for Jwks {
    fn from(set: KeySet) -> Self {
        let describe = |key: &PublicKey| {
            let mut jwk = json!(key);
            jwk["kid"] = key.kid().into();
            jwk["alg"] = ALGORITHM.into();
            jwk["use"] = "sig".into();
            jwk
        };
        Self { keys: set.0.iter().map(describe).collect() }
    }
}
