//! The player's accounts, and the keys whose receipts the player believes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tilereel_engine::Log;
use tilereel_protocol::{Code, NewPlayer, SshKey};
use tilereel_receipt::KeySet;

use crate::address::Address;
use crate::api::Api;
use crate::error::{Error, Result};
use crate::files;

/// The address that each trusted key came from, by the key's thumbprint.
pub type TrustedKeys = BTreeMap<String, Address>;

/// An account with one referee. It has no `Debug`, which would print the token.
#[derive(Clone, Serialize, Deserialize)]
pub struct Account {
    /// The referee.
    pub address: Address,
    /// The player's name there.
    pub name: String,
    /// Whether a program plays under it.
    pub bot: bool,
    /// The secret that proves it.
    pub token: String,
    allow_http: bool,
}

/// How to get into an account.
pub enum Credentials {
    /// By making it.
    New(NewPlayer),
    /// By its token, from another machine.
    Token(String),
    /// By the token that this home has kept.
    Kept,
}

/// The files of accounts and keys in one folder.
#[derive(Clone, Debug)]
pub struct Accounts(pub(crate) PathBuf);

impl Account {
    pub(crate) fn api(&self) -> Result<Api> {
        Ok(private_api(&self.address, self.allow_http)?.with_token(&self.token))
    }

    /// The log of each game that was finished under it.
    pub fn finished_games(&self) -> Result<Vec<Log>> {
        self.api()?.finished_games()
    }

    /// The SSH keys that open it.
    pub fn ssh_keys(&self) -> Result<Vec<SshKey>> {
        Ok(self.api()?.ssh_keys()?.keys)
    }
}

impl Accounts {
    /// The account that online games are played under: the one that was joined last.
    pub fn current(&self) -> Result<Account> {
        self.all()?.into_iter().next().ok_or(Error::NotJoined)
    }

    /// Makes the account at `address` the current one, and trusts that referee's keys.
    pub fn join(
        &self,
        address: Address,
        credentials: Credentials,
        allow_http: bool,
    ) -> Result<Account> {
        let mut all = self.all()?;
        // Whatever cannot be written shows now, before there is a token to lose.
        files::write(&self.accounts_file(), &all)?;
        let kept = all.iter().position(|it| it.address == address).map(|index| all.remove(index));
        let allow_http = allow_http || kept.as_ref().is_some_and(|kept| kept.allow_http);
        let api = private_api(&address, allow_http)?;
        let keys = api.keys()?;
        let owner = |token: &str| api.clone().with_token(token).me();
        // A token is the only way into its account, so one that still works is never replaced.
        let kept = match kept.map(|kept| (owner(&kept.token), kept.token)) {
            Some((Err(error), _)) if error.code() == Some(Code::Unauthorized) => None,
            Some((player, token)) => Some((player?.name, token)),
            None => None,
        };
        let token = match (credentials, kept) {
            (Credentials::Kept, None) => return Err(Error::NoAccount(address)),
            (Credentials::Kept, Some((_, token))) => token,
            (Credentials::New(new), Some((name, token)))
                if new.name.trim().to_lowercase() == name.to_lowercase() =>
            {
                token
            }
            (Credentials::Token(given), Some((_, token)))
                if given.trim().eq_ignore_ascii_case(&token) =>
            {
                token
            }
            (_, Some((name, _))) => return Err(Error::AlreadyJoined { address, name }),
            // A referee's tokens are hex in lower case, however they were copied.
            (Credentials::Token(given), None) => checked(given.to_ascii_lowercase())?,
            (Credentials::New(new), None) => {
                let made = api.register(&new)?;
                let (name, bot, token) = (made.name, made.bot, checked(made.token)?);
                return self.keep(Account { address, name, bot, token, allow_http }, all, keys);
            }
        };
        let player = owner(&token)?;
        self.keep(
            Account { address, name: player.name, bot: player.bot, token, allow_http },
            all,
            keys,
        )
    }

    fn keep(&self, account: Account, mut others: Vec<Account>, keys: KeySet) -> Result<Account> {
        others.insert(0, account.clone());
        files::write(&self.accounts_file(), &others)?;
        self.add_keys(&account.address, keys)?;
        Ok(account)
    }

    /// Has the referee erase the current account, and forgets its token.
    pub(crate) fn leave(&self) -> Result<()> {
        self.current()?.api()?.leave()?;
        files::write(&self.accounts_file(), &self.all()?.get(1..).unwrap_or_default())
    }

    /// Trusts the keys that the referee at `address` publishes now, and gives their thumbprints.
    pub fn trust(&self, address: &Address, allow_http: bool) -> Result<Vec<String>> {
        self.add_keys(address, private_api(address, allow_http)?.keys()?)
    }

    /// Stops trusting the keys that came from `address`, and gives how many there were.
    pub fn distrust(&self, address: &Address) -> Result<usize> {
        let mut trusted = self.trusted()?;
        let before = trusted.len();
        trusted.retain(|_, from| from != address);
        files::write(&self.keys_file(), &trusted)?;
        Ok(before - trusted.len())
    }

    /// The keys that are trusted.
    pub fn trusted(&self) -> Result<TrustedKeys> {
        Ok(files::read(&self.keys_file())?.unwrap_or_default())
    }

    pub(crate) fn add_keys(&self, address: &Address, keys: KeySet) -> Result<Vec<String>> {
        let kids: Vec<String> = keys.keys().iter().map(|key| key.kid()).collect();
        let mut trusted = self.trusted()?;
        for kid in &kids {
            // Anybody can publish another's public key, and must not get the credit for it.
            trusted.entry(kid.clone()).or_insert_with(|| address.clone());
        }
        files::write(&self.keys_file(), &trusted)?;
        Ok(kids)
    }

    fn all(&self) -> Result<Vec<Account>> {
        Ok(files::read(&self.accounts_file())?.unwrap_or_default())
    }

    fn accounts_file(&self) -> PathBuf {
        self.0.join("accounts.json")
    }

    fn keys_file(&self) -> PathBuf {
        self.0.join("trusted.json")
    }
}

/// For what must not be read or changed on its way: tokens and keys.
fn private_api(address: &Address, allow_http: bool) -> Result<Api> {
    if !address.is_private() && !allow_http {
        return Err(Error::PlainHttp(address.clone()));
    }
    Ok(Api::new(address.clone()))
}

/// A token goes into a header.
fn checked(token: String) -> Result<String> {
    let token = token.trim();
    let is_plain =
        (1..=512).contains(&token.len()) && token.bytes().all(|it| it.is_ascii_graphic());
    if is_plain { Ok(token.into()) } else { Err(Error::NotAToken) }
}
