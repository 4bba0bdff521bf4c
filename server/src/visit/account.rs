//! The account of a visitor who has the whole menu.

use tilereel_app::ports::{Failure, HostedAccount, Identity};
use tilereel_protocol::{Code, Listing, NewPlayer, is_guest};

use super::visitor::Visitor;
use crate::error::Error;

impl HostedAccount for Visitor {
    fn identity(&self) -> Result<Identity, Failure> {
        Ok(self.ask(async |visitor| {
            let referee = &visitor.referee;
            let account = visitor.viewer().await?.filter(|player| !is_guest(&player.name));
            let keys = match &account {
                Some(player) => referee.ssh_keys(player).await?,
                None => Vec::new(),
            };
            Ok(Identity {
                is_banned: account.as_ref().is_some_and(|player| player.banned),
                name: account.map(|player| player.name),
                keys,
                own_key: visitor.key.as_ref().map(|key| key.fingerprint.clone()),
                address: referee.policy.url.clone(),
                needs_invite: referee.policy.needs_invite,
                admits_guests: referee.policy.admits_guests,
            })
        })?)
    }

    fn take_name(&self, name: &str, invite: Option<&str>) -> Result<(), Failure> {
        let request = NewPlayer { name: name.into(), bot: false, invite: invite.map(Into::into) };
        Ok(self.ask(async |visitor| {
            let refusal = || Error::refused(Code::Unauthorized, "a name needs an SSH key");
            let key = visitor.key.as_deref().ok_or_else(refusal)?;
            visitor.referee.register_with_key(request, Some(key), visitor.address).await?;
            visitor.hold_token(None);
            Ok(())
        })?)
    }

    fn sign_in(&self, token: &str) -> Result<(), Failure> {
        let token = token.trim().to_lowercase();
        Ok(self.ask(async move |visitor| {
            let player = visitor.referee.authenticate(&token).await?;
            match &visitor.key {
                Some(key) => {
                    visitor.referee.link_ssh_key(&player, key).await?;
                    visitor.hold_token(None);
                }
                None => visitor.hold_token(Some(&token)),
            }
            Ok(())
        })?)
    }

    fn replace_token(&self) -> Result<String, Failure> {
        Ok(self.ask(async |visitor| {
            let token = visitor.referee.replace_token(&visitor.account_holder().await?).await?;
            if visitor.key.is_none() {
                visitor.hold_token(Some(&token));
            }
            visitor.note_new_token(Some(&token));
            Ok(token)
        })?)
    }

    fn remove_key(&self, fingerprint: &str) -> Result<(), Failure> {
        let fingerprint = fingerprint.to_owned();
        Ok(self.ask(async move |visitor| {
            visitor.referee.remove_ssh_key(&visitor.account_holder().await?, &fingerprint).await
        })?)
    }

    fn erase(&self) -> Result<(), Failure> {
        Ok(self.ask(async |visitor| {
            visitor.referee.leave(&visitor.account_holder().await?).await?;
            visitor.hold_token(None);
            visitor.note_new_token(None);
            Ok(())
        })?)
    }

    fn finished_games(&self) -> Result<Vec<Listing>, Failure> {
        let mut games = self.ask(async |visitor| visitor.own_games(false).await)?;
        games.retain(|game| game.over);
        Ok(games)
    }
}
