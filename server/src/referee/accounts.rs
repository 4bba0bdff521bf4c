//! Joining and leaving.

use std::net::IpAddr;

use tilereel_protocol::{Code, NewPlayer, Player, Registered, SshKey, is_guest};

use super::{Activity, Referee};
use crate::error::{Error, Result};
use crate::names::Name;
use crate::secrets;
use crate::storage::Enrolment;

/// A token and whose it may be, or a key that has signed.
#[derive(Clone, Copy)]
pub(crate) enum Bearer<'a> {
    Account(&'a str),
    AccountOrGuest(&'a str),
    SshKey(&'a SshKey),
}

impl Bearer<'_> {
    /// What the database knows it by.
    pub(super) fn credential(self) -> String {
        match self {
            Self::Account(token) | Self::AccountOrGuest(token) => secrets::hash(token),
            Self::SshKey(key) => key.fingerprint.clone(),
        }
    }

    pub(super) fn may_be(self, player: &Player) -> bool {
        matches!(self, Self::AccountOrGuest(_)) || !is_guest(&player.name)
    }
}

impl Referee {
    pub(crate) async fn register(&self, request: NewPlayer, from: IpAddr) -> Result<Registered> {
        self.register_with_key(request, None, from).await
    }

    /// Makes an account that also `key` opens, or else makes nothing.
    pub(crate) async fn register_with_key(
        &self,
        request: NewPlayer,
        key: Option<&SshKey>,
        from: IpAddr,
    ) -> Result<Registered> {
        let name = Name::parse(&request.name).map_err(Error::invalid)?;
        self.rate_limits.check_address(Activity::Registration, from)?;
        let typed = request.invite.unwrap_or_default().trim().to_lowercase();
        let invite = self.policy.needs_invite.then_some(typed.as_str());
        let (bot, token) = (request.bot, secrets::new_secret());
        let enrolment = if name.is_reserved() {
            Enrolment::NameTaken
        } else {
            self.storage.add_player(&name, bot, &token, key, invite, self.clock.now()).await?
        };
        match enrolment {
            Enrolment::Done => Ok(Registered { name: name.as_str().to_owned(), bot, token }),
            Enrolment::NameTaken => Err(Error::refused(
                Code::NameTaken,
                "that name is taken, or looks like one that is",
            )),
            Enrolment::KeyTaken => Err(key_taken()),
            Enrolment::BadInvite => Err(Error::refused(
                Code::InviteNeeded,
                "this server needs an invitation that has not been used",
            )),
        }
    }

    /// The account that has this `token`. A guest's is refused, since a program could fill the
    /// database with it far faster than a visitor can.
    pub(crate) async fn authenticate(&self, token: &str) -> Result<Player> {
        let player = self.identify(token).await?;
        player.filter(|player| !is_guest(&player.name)).ok_or_else(unknown_token)
    }

    /// The account or the guest that has this `token`.
    pub(crate) async fn identify(&self, token: &str) -> Result<Option<Player>> {
        Ok(self.storage.player_with_token(token).await?)
    }

    pub(crate) async fn player_of(&self, bearer: Bearer<'_>) -> Result<Player> {
        match bearer {
            Bearer::Account(token) => self.authenticate(token).await,
            Bearer::AccountOrGuest(token) => self.identify(token).await?.ok_or_else(signed_out),
            Bearer::SshKey(key) => self.owner_of(key).await?.ok_or_else(signed_out),
        }
    }

    /// Gives a new token, and the one before stops working.
    pub(crate) async fn replace_token(&self, player: &Player) -> Result<String> {
        let token = secrets::new_secret();
        self.storage.set_token(&player.name, &token).await?;
        Ok(token)
    }

    pub(crate) async fn leave(&self, player: &Player) -> Result<()> {
        Ok(self.storage.remove_player(&player.name).await?)
    }
}

pub(crate) fn signed_out() -> Error {
    Error::refused(Code::Unauthorized, "you are signed out")
}

pub(super) fn unknown_token() -> Error {
    Error::refused(Code::Unauthorized, "this server does not know that token")
}

pub(super) fn refuse_if_banned(player: &Player) -> Result<()> {
    if player.banned {
        return Err(Error::refused(Code::Banned, "a moderator has banned this account"));
    }
    Ok(())
}

pub(super) fn key_taken() -> Error {
    Error::invalid("this key has an account already; connect again to use it")
}
