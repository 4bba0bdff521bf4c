//! `rename`, `delete` and `compact`.

use std::io::{IsTerminal, stdin};

use anyhow::{Result, ensure};
use serde_json::json;
use tilereel_app::reports::{self, history};
use tilereel_engine::Id;
use tilereel_engine::projection::Summary;
use tilereel_store::Error;

use crate::arguments::{Delete, Json, Rename};
use crate::home::Home;
use crate::output::{self, Output, Progress, Status, game_fields};

pub(super) fn rename(rename: &Rename, home: &Home, out: &mut Output) -> Result<Status> {
    let mut game = home.store.rename(home.store.resolve(&rename.id)?, &rename.to)?;
    if rename.format.json {
        let previous = std::mem::replace(&mut game.player, rename.to.clone());
        let mut fields = game_fields(&game);
        fields.insert("previous_player".into(), previous.into());
        out.json(&fields)?;
    } else {
        out.line(history::renamed(&game, &rename.to))?;
    }
    Ok(Status::Success)
}

pub(super) fn delete(delete: &Delete, home: &Home, out: &mut Output) -> Result<Status> {
    // Each search opens the store, and a script may give thousands of whole IDs.
    let resolve = |text: &String| Id::parse(text).map_or_else(|| home.store.resolve(text), Ok);
    let ids = delete.ids.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
    if !delete.yes {
        ask(&ids, home)?;
    }
    let games = home.delete(&ids)?;
    for game in &games {
        if delete.format.json {
            let mut fields = game_fields(game);
            fields.insert("deleted".into(), true.into());
            out.json(&fields)?;
        } else {
            out.line(history::deleted(game))?;
        }
    }
    if !delete.format.json {
        out.line("`tilereel compact` erases deleted games from the disk.")?;
    }
    Ok(Status::Success)
}

fn ask(ids: &[Id], home: &Home) -> Result<()> {
    if let Some(&live) = ids.iter().find(|&&id| home.store.is_live(id)) {
        return Err(Error::Live(live).into());
    }
    ensure!(stdin().is_terminal(), "nothing was deleted, since there is nobody to ask; add --yes");
    let mut games = Vec::new();
    for &id in ids {
        let game = Summary::of(&home.store.log(id)?)?;
        output::tell(format!("{id}  {}", reports::in_brief(&game)));
        games.push(game);
    }
    ensure!(output::confirm(&history::before_deleting(&games))?, "stopped; nothing was deleted");
    Ok(())
}

pub(super) fn compact(format: Json, home: &Home, out: &mut Output) -> Result<Status> {
    let progress = Progress::new("Compacting");
    let compaction = home.compact(&|done, total| progress.set(done, total))?;
    drop(progress);
    if format.json {
        let [removed, left] = [&compaction.removed, &compaction.left]
            .map(|paths| paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>());
        out.json(&json!({
            "games": compaction.games, "erased": compaction.erased,
            "bytes_before": compaction.bytes_before, "bytes_after": compaction.bytes_after,
            "bytes_saved": compaction.bytes_saved(), "removed": removed, "left": left,
        }))?;
    } else {
        crate::local::compaction_report(&compaction).iter().try_for_each(|line| out.line(line))?;
    }
    Ok(Status::Success)
}
