//! SSH keys as ways into accounts. A key comes here only once its holder has signed with it.

use tilereel_protocol::{Code, Player, SshKey};

use super::Referee;
use super::accounts::{key_taken, refuse_if_banned};
use crate::error::{Error, Result};
use crate::storage::Linking;

const MOST_KEYS: u32 = 10;

impl Referee {
    pub(crate) async fn ssh_host_key(&self) -> anyhow::Result<[u8; 32]> {
        self.storage.ssh_host_key().await
    }

    pub(crate) async fn owner_of(&self, key: &SshKey) -> Result<Option<Player>> {
        Ok(self.storage.player_with_ssh_key(&key.fingerprint).await?)
    }

    pub(crate) async fn ssh_keys(&self, player: &Player) -> Result<Vec<SshKey>> {
        Ok(self.storage.ssh_keys_of(&player.name).await?)
    }

    pub(crate) async fn link_ssh_key(&self, player: &Player, key: &SshKey) -> Result<()> {
        refuse_if_banned(player)?;
        match self.storage.link_ssh_key(&player.name, key, MOST_KEYS, self.clock.now()).await? {
            Linking::Done => Ok(()),
            Linking::KeyTaken => Err(key_taken()),
            Linking::TooManyKeys => {
                let message =
                    format!("that account has {MOST_KEYS} keys already; remove one of them");
                Err(Error::refused(Code::TooLarge, message))
            }
        }
    }

    /// A ban holds for the account's keys. Only erasing the whole account frees them.
    pub(crate) async fn remove_ssh_key(&self, player: &Player, fingerprint: &str) -> Result<()> {
        refuse_if_banned(player)?;
        Ok(self.storage.remove_ssh_key(&player.name, fingerprint).await?)
    }
}
