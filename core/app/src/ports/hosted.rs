//! The port to the account of a visitor whose screens run on the referee's machine.

use tilereel_protocol::{Listing, SshKey};

use super::Failure;

/// The account that a visitor has, or may take.
pub trait HostedAccount: Send + Sync {
    /// Who the visitor is now.
    fn identity(&self) -> Result<Identity, Failure>;
    /// Makes an account that the visitor's key opens.
    fn take_name(&self, name: &str, invite: Option<&str>) -> Result<(), Failure>;
    /// Enters the account that has this `token`. If the visitor has a key, that opens it from now on.
    fn sign_in(&self, token: &str) -> Result<(), Failure>;
    /// Gives a new token, in place of the one before.
    fn replace_token(&self) -> Result<String, Failure>;
    /// Stops the key with this `fingerprint` from opening the account.
    fn remove_key(&self, fingerprint: &str) -> Result<(), Failure>;
    /// Erases the account with its games and keys.
    fn erase(&self) -> Result<(), Failure>;
    /// The visitor's games that are over, the latest first.
    fn finished_games(&self) -> Result<Vec<Listing>, Failure>;
}

/// Who a visitor is, and what the referee lets them become.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The name of their account. A guest has none.
    pub name: Option<String>,
    /// Whether a moderator has banned it.
    pub is_banned: bool,
    /// The keys that open it.
    pub keys: Vec<SshKey>,
    /// The fingerprint of the key that they came with.
    pub own_key: Option<String>,
    /// The referee's public address.
    pub address: String,
    /// Whether a new account needs an invitation.
    pub needs_invite: bool,
    /// Whether one may play without an account.
    pub admits_guests: bool,
}
