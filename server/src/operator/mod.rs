//! The operator's commands. They go straight to the database, so they work whether or not it is served.

mod backups;
mod checks;
mod contests;
mod moderation;

use std::io::Write;

use anyhow::{Result, bail};

pub(crate) use checks::Unsound;

use crate::arguments::{Command, ContestCommand, KeyCommand, Location};
use crate::clock::Clock;
use crate::secrets;
use crate::storage::{Database, Storage};

struct Operator<'a> {
    storage: &'a Storage,
    now: u64,
    out: &'a mut dyn Write,
}

pub(crate) async fn run(
    command: Command,
    location: &Location,
    clock: &Clock,
    out: &mut dyn Write,
) -> Result<()> {
    let database = location.database()?;
    let can_come_first = matches!(
        command,
        Command::Contest(_) | Command::Invite | Command::Restore { .. } | Command::Key(_)
    );
    // A mistyped folder or address must not pass `verify`, or give an empty backup.
    if !can_come_first && !database.exists().await? {
        match database {
            Database::Sqlite(folder) => bail!("there is no database in {}", folder.display()),
            Database::Postgres(_) => bail!("no referee has used {database}"),
        }
    }
    let storage = Storage::open(&database).await?;
    let done = Operator { storage: &storage, now: clock.now(), out }.run(command).await;
    storage.close().await;
    done
}

impl Operator<'_> {
    async fn run(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Contest(ContestCommand::Create(contest)) => self.create_contest(contest).await,
            Command::Invite => self.invite().await,
            Command::Token { player, remove_keys } => {
                self.replace_token(&player, remove_keys).await
            }
            Command::Audit { game } => self.audit(game).await,
            Command::Hide { game, why } => self.set_hidden(game, true, Some(why)).await,
            Command::Unhide { game, why } => self.set_hidden(game, false, why).await,
            Command::Ban { player, why } => self.set_banned(&player, true, Some(why)).await,
            Command::Unban { player, why } => self.set_banned(&player, false, why).await,
            Command::Rebuild => self.rebuild().await,
            Command::Verify => self.verify().await,
            Command::Backup { file } => self.back_up(&file).await,
            Command::Restore { file, end_games } => self.restore(&file, end_games).await,
            Command::Key(KeyCommand::Rotate) => self.rotate_key().await,
        }
    }

    async fn invite(&mut self) -> Result<()> {
        let code = secrets::new_invite();
        self.storage.add_invite(&code).await?;
        Ok(writeln!(self.out, "{code}")?)
    }

    async fn replace_token(&mut self, typed: &str, remove_keys: bool) -> Result<()> {
        let (name, token) = (self.player(typed).await?, secrets::new_secret());
        if remove_keys {
            self.storage.remove_ssh_keys(&name).await?;
        }
        self.storage.set_token(&name, &token).await?;
        Ok(writeln!(self.out, "{token}")?)
    }

    async fn rotate_key(&mut self) -> Result<()> {
        let kid = self.storage.rotate_key().await?.kid();
        Ok(writeln!(self.out, "Receipts are now signed with the key {kid}")?)
    }

    /// The name of a player, as it is stored.
    async fn player(&self, typed: &str) -> Result<String> {
        match self.storage.player_named(typed).await? {
            Some(player) => Ok(player.name),
            None => bail!("there is no player named {typed:?}"),
        }
    }
}
