//! Accounts.

use serde::{Deserialize, Serialize};

/// How the name of every guest begins. No other name can hold a `#`.
pub const GUEST: &str = "Guest #";

/// Whether a referee gave this `name` to a guest, whose games do not rank.
pub fn is_guest(name: &str) -> bool {
    name.starts_with(GUEST)
}

/// Asks for an account.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewPlayer {
    /// Letters and digits of any script, with spaces and `-_.'` among them.
    pub name: String,
    /// Whether a program chooses the moves. Programs rank apart.
    #[serde(default)]
    pub bot: bool,
    /// The operator's code, where registration needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

/// An account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Player {
    /// Its name, as the server spells it.
    pub name: String,
    /// Whether it is a program's.
    pub bot: bool,
    /// When it was made.
    pub joined: u64,
    /// Whether a moderator has banned it.
    pub banned: bool,
}

/// A new account. It has no `Debug`, which would print the token.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Registered {
    /// Its name, as the server spells it.
    pub name: String,
    /// Whether it is a program's.
    pub bot: bool,
    /// The secret for `Authorization: Bearer`. It is shown only this once.
    pub token: String,
}

/// A key with which a player comes in over SSH.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SshKey {
    /// As `ssh-keygen -l` prints it: `SHA256:` and a hash.
    pub fingerprint: String,
    /// The public key, as a line of `authorized_keys` has it.
    pub public: String,
}

/// The SSH keys that open an account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SshKeys {
    /// The oldest first.
    pub keys: Vec<SshKey>,
}
