//! What a good receipt is worth to this user.

use serde::Serialize;
use tilereel_client::TrustedKeys;
use tilereel_receipt::Receipt;

/// What a refereed game does not prove.
pub(super) const NOT_PROVEN: &str = "This shows that a referee that you trust dealt and timed these \
    moves for this account. It does not show that a person chose them.";

/// The keys that the user trusts.
#[derive(Default)]
pub(crate) struct Trust {
    pub(crate) kept: TrustedKeys,
    /// Those that were named for this command alone.
    pub(crate) named: Vec<String>,
}

impl Trust {
    pub(crate) fn has(&self, kid: &str) -> bool {
        self.kept.contains_key(kid) || self.named.iter().any(|named| named.trim() == kid)
    }
}

/// A receipt whose signature is good, and which agrees with its log.
#[derive(Serialize)]
pub(super) struct Signed {
    kid: String,
    pub(super) trusted: bool,
    /// Where the trusted key came from. `iss` is only what the signer calls itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    trusted_from: Option<String>,
    iss: String,
    finished: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    contest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ranked_ms: Option<u64>,
}

impl Signed {
    pub(super) fn new(Receipt { kid, payload, .. }: Receipt, trust: &Trust) -> Self {
        let trusted_from = trust.kept.get(&kid).map(ToString::to_string);
        Self {
            trusted: trust.has(&kid),
            kid,
            trusted_from,
            iss: payload.iss,
            finished: payload.finished,
            contest: payload.contest,
            ranked_ms: payload.ranked_ms,
        }
    }

    /// Whether it counts, in a few words.
    pub(super) fn in_brief(&self) -> String {
        match (&self.trusted_from, self.trusted) {
            (Some(referee), _) => format!("Refereed by {referee}."),
            (None, true) => format!("Refereed by the key {}.", self.kid),
            (None, false) => format!("Not refereed: it is signed by an unknown key, {}.", self.kid),
        }
    }

    pub(super) fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows = vec![("Receipt", self.in_brief())];
        if !self.trusted {
            let advice = "If you trust that referee, run `tilereel trust` with its address.";
            rows.push(("", format!("The signer calls itself {:.200}. {advice}", self.iss)));
        }
        rows.extend(self.contest.clone().map(|contest| ("Contest", contest)));
        rows.extend(self.ranked_ms.map(|ms| ("Ranks by", tilereel_app::words::race_time(ms))));
        rows
    }
}
