//! The compact serialisation of a JSON Web Signature.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ed25519_dalek::{Signature, Signer};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tilereel_engine::limits;

use crate::keys::ALGORITHM;
use crate::{Error, PublicKey, SecretKey};

#[derive(Serialize, Deserialize)]
struct Header {
    alg: String,
    kid: String,
    jwk: PublicKey,
    /// Extensions that a reader must understand. There are none that this one does.
    #[serde(skip_serializing)]
    crit: Option<IgnoredAny>,
}

pub(crate) fn seal(key: &SecretKey, payload: &[u8]) -> String {
    let jwk = key.public_key();
    let header = Header { alg: ALGORITHM.into(), kid: jwk.kid(), jwk, crit: None };
    sign(key, &serde_json::to_vec(&header).expect("a header is plain data"), payload)
}

fn sign(key: &SecretKey, header: &[u8], payload: &[u8]) -> String {
    let signed = format!("{}.{}", BASE64.encode(header), BASE64.encode(payload));
    format!("{signed}.{}", BASE64.encode(key.0.sign(signed.as_bytes()).to_bytes()))
}

/// The key in the header of `text`, and the payload that this key signed.
pub(crate) fn open(text: &str) -> Result<(PublicKey, Vec<u8>), Error> {
    limits::RECEIPT.check(text.len()).map_err(|_| Error::Unreadable("it is too long"))?;
    let [header, payload, _] = text.split('.').collect::<Vec<_>>()[..] else {
        return Err(Error::Unreadable("it does not have three parts"));
    };
    let header: Header = serde_json::from_slice(&decode(header)?)
        .map_err(|_| Error::Unreadable("its header needs alg, kid and an Ed25519 jwk"))?;
    // RFC 9864 gives the same algorithm a second name, which a later referee may have to use.
    if ![ALGORITHM, "Ed25519"].contains(&header.alg.as_str()) {
        return Err(Error::Unreadable("its algorithm is not EdDSA"));
    }
    if header.crit.is_some() {
        return Err(Error::Unreadable("it needs an extension"));
    }
    if header.kid != header.jwk.kid() {
        return Err(Error::Unreadable("its kid is not the thumbprint of its key"));
    }
    verify(&header.jwk, text)?;
    Ok((header.jwk, decode(payload)?))
}

fn verify(key: &PublicKey, text: &str) -> Result<(), Error> {
    let (signed, signature) = text.rsplit_once('.').ok_or(Error::Signature)?;
    let signature = Signature::from_slice(&decode(signature)?).map_err(|_| Error::Signature)?;
    // The strict check also refuses weak keys, under which one signature fits many messages.
    key.0.verify_strict(signed.as_bytes(), &signature).map_err(|_| Error::Signature)
}

fn decode(part: &str) -> Result<Vec<u8>, Error> {
    BASE64.decode(part).map_err(|_| Error::Unreadable("it is not in base64url"))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// The key of RFC 8037, appendix A.1.
    fn example_key() -> SecretKey {
        let secret = decode("nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A").unwrap();
        SecretKey::from_bytes(&secret.try_into().unwrap())
    }

    #[test]
    fn the_examples_of_rfc_8037_come_out() {
        let (secret, public) = (example_key(), example_key().public_key());
        let x = "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo";
        assert_eq!(json!(public), json!({ "kty": "OKP", "crv": "Ed25519", "x": x }));
        assert_eq!(public.kid(), "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");

        let example = "eyJhbGciOiJFZERTQSJ9.RXhhbXBsZSBvZiBFZDI1NTE5IHNpZ25pbmc.hgyY0il_MGCjP0JzlnLWG1\
            PPOt7-09PGcvMg3AIbQR6dWbhijcNR4ki4iylGjg5BhVsPt9g7sVvpAr_MuM0KAg";
        assert_eq!(sign(&secret, br#"{"alg":"EdDSA"}"#, b"Example of Ed25519 signing"), example);
        assert_eq!(verify(&public, example), Ok(()));
    }

    #[test]
    fn a_header_is_refused_even_with_a_good_signature() {
        let key = example_key();
        let other = SecretKey::from_bytes(&[1; 32]).public_key();
        let opened = |name: &str, value: Value| {
            let jwk = key.public_key();
            let mut header = json!({ "alg": "EdDSA", "kid": jwk.kid(), "jwk": jwk });
            header[name] = value;
            open(&sign(&key, header.to_string().as_bytes(), b"{}"))
        };
        assert!(opened("typ", json!("JWT")).is_ok());
        assert!(opened("alg", json!("Ed25519")).is_ok());
        for (name, value) in [
            ("alg", json!("none")),
            ("alg", json!("HS256")),
            ("crit", json!(["b64"])),
            ("kid", json!(other.kid())),
            ("jwk", json!(other)),
            ("jwk", Value::Null),
        ] {
            assert!(opened(name, value).is_err(), "{name}");
        }
    }

    #[test]
    fn a_weak_key_signs_nothing() {
        // With the neutral point as the key and as R, and 0 as S, the plain equation always holds.
        let mut signature = [0; 64];
        signature[0] = 1;
        let jwk = json!({ "kty": "OKP", "crv": "Ed25519", "x": BASE64.encode(&signature[..32]) });
        let key = PublicKey::deserialize(jwk).unwrap();
        let text = format!("e30.e30.{}", BASE64.encode(signature));
        assert_eq!(verify(&key, &text), Err(Error::Signature));
    }
}
