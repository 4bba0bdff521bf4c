//! The readers of receipts and keys. No signature can be hit by chance, so payloads and logs are
//! also signed here, to reach what comes after it.

#![no_main]

use tilereel_engine::json;
use tilereel_receipt::{KeySet, Payload, Receipt, SecretKey, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let key = || SecretKey::from_bytes(&[7; 32]);
    // A longer receipt is refused unread.
    let is_short = text.len() < 2000;

    if let Ok(receipt) = Receipt::read(text) {
        assert_eq!(receipt.kid.len(), 43);
    }
    if let Ok(keys) = serde_json::from_str::<KeySet>(text) {
        assert_eq!(serde_json::from_value::<KeySet>(serde_json::json!(keys)).unwrap(), keys);
    }
    if is_short && let Ok(payload) = serde_json::from_str::<Payload>(text) {
        assert_eq!(Receipt::read(&key().sign(&payload)).unwrap().payload, payload);
    }
    if let Ok(log) = json::decode(text) {
        let described = Payload::of(&log, "https://example.org", 0);
        if let Ok(Some(receipt)) = check(&log) {
            assert_eq!(described.as_ref().map(|found| &found.digest), Ok(&receipt.payload.digest));
        }
        if is_short && let Ok(payload) = described {
            let signed = log.with_receipt(Some(key().sign(&payload)));
            assert_eq!(check(&signed).unwrap().unwrap().payload, payload);
        }
    }
});
