//! Guests, who play at once. They neither rank nor enter contests, and their games are not kept.

use std::net::IpAddr;
use std::sync::Arc;

use tilereel_protocol::{Code, GUEST, NewGame, Player, is_guest};

use super::{Activity, Referee, SWEEP};
use crate::error::{Error, Result};
use crate::secrets;

/// A guest's game is deleted so many days after its last move.
pub(crate) const GUEST_DAYS: u64 = 7;
const HOUR_MS: u64 = 3_600_000;

impl Referee {
    /// Makes a guest who is to play `game`, and gives it with its token.
    pub(crate) async fn admit_guest(
        &self,
        from: IpAddr,
        game: &NewGame,
    ) -> Result<(Player, String)> {
        self.refuse_if_closed_to_guests(game)?;
        self.rate_limits.check_address(Activity::NewGuest, from)?;
        let (token, joined) = (secrets::new_secret(), self.clock.now());
        loop {
            let name = format!("{GUEST}{:.6}", secrets::new_secret());
            if self.storage.add_guest(&name, &token, joined).await? {
                return Ok((Player { name, bot: false, joined, banned: false }, token));
            }
        }
    }

    /// Refuses a game that `player` may not start as a guest. A guest costs nothing to make, so the
    /// games of all those at one address count together.
    pub(super) fn check_guest(&self, player: &Player, from: IpAddr, game: &NewGame) -> Result<()> {
        if !is_guest(&player.name) {
            return Ok(());
        }
        self.refuse_if_closed_to_guests(game)?;
        self.rate_limits.check_address(Activity::GuestStart, from)
    }

    fn refuse_if_closed_to_guests(&self, game: &NewGame) -> Result<()> {
        if game.contest.is_some() {
            return Err(Error::refused(Code::Unauthorized, "pick a name to enter a contest"));
        }
        if !self.policy.admits_guests {
            return Err(Error::refused(Code::Unauthorized, "pick a name to play here"));
        }
        Ok(())
    }

    /// Deletes the guests' old games, once an hour.
    pub(super) async fn forget_guests(self: Arc<Self>) {
        let mut due = 0;
        loop {
            let now = self.clock.now();
            if now >= due {
                due = now + HOUR_MS;
                let since = now.saturating_sub(GUEST_DAYS * 24 * HOUR_MS);
                if let Err(error) = self.storage.remove_guests(since).await {
                    let error = format!("{error:#}");
                    tracing::error!(error, "cannot delete the old games of guests");
                }
            }
            tokio::time::sleep(SWEEP).await;
        }
    }
}
