//! The audit's warnings, and a moderator's decisions.

use anyhow::{Context, Result, ensure};
use tilereel_audit::audit;
use tilereel_coach::Agreement;
use tilereel_engine::Id;

use super::Operator;
use crate::game::GameRecord;

const LONGEST_REASON: usize = 500;

impl Operator<'_> {
    pub(super) async fn audit(&mut self, game: Option<Id>) -> Result<()> {
        let games = match game {
            Some(id) => vec![self.game(id).await?.id],
            None => self.storage.ranked_games().await?,
        };
        let mut suspect = 0;
        for &id in &games {
            let Some((record, entries)) = self.whole_game(id).await? else { continue };
            let log = record.log(&entries);
            let mut warnings = audit(&log).warnings;
            warnings.extend(Agreement::of(&log).and_then(|agreement| agreement.warning()));
            suspect += usize::from(!warnings.is_empty());
            for warning in warnings {
                let (player, score) = (&record.player, record.progress.outcome.score);
                writeln!(self.out, "{id} by {player}, {score} in {}: {warning}", record.game)?;
            }
        }
        Ok(writeln!(self.out, "Games with warnings: {suspect} of {}.", games.len())?)
    }

    pub(super) async fn set_hidden(
        &mut self,
        id: Id,
        hidden: bool,
        why: Option<String>,
    ) -> Result<()> {
        let (game, why) = (self.game(id).await?, reason(why)?);
        let changed = self.storage.set_hidden(&game, hidden, &why, self.now).await?;
        self.report(&format!("The game {id}"), changed, if hidden { "hidden" } else { "shown" })
    }

    pub(super) async fn set_banned(
        &mut self,
        typed: &str,
        banned: bool,
        why: Option<String>,
    ) -> Result<()> {
        let (player, why) = (self.player(typed).await?, reason(why)?);
        let changed = self.storage.set_banned(&player, banned, &why, self.now).await?;
        self.report(&player, changed, if banned { "banned" } else { "free to play" })
    }

    fn report(&mut self, subject: &str, changed: bool, state: &str) -> Result<()> {
        let is = if changed { "is now" } else { "was already" };
        Ok(writeln!(self.out, "{subject} {is} {state}.")?)
    }

    async fn game(&self, id: Id) -> Result<GameRecord> {
        self.storage.game(id).await?.with_context(|| format!("there is no game {id}"))
    }
}

/// The record is public and is never rewritten, so it takes only a short line of text.
fn reason(given: Option<String>) -> Result<String> {
    let Some(why) = given else { return Ok(String::new()) };
    let why = why.trim();
    let fits =
        (1..=LONGEST_REASON).contains(&why.chars().count()) && !why.contains(char::is_control);
    ensure!(fits, "--why takes one line of up to {LONGEST_REASON} characters");
    Ok(why.to_owned())
}
