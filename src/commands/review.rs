//! `review`.

use anyhow::{Error, Result};
use serde_json::Value;
use tilereel_app::reports;
use tilereel_engine::Mark;
use tilereel_engine::projection::Summary;

use super::play::look_ahead;
use crate::arguments::Review;
use crate::home::Home;
use crate::local::{self, Jobs, TableFolder};
use crate::output::{self, Output, Progress, Status, game_fields};
use crate::sources::{self, Loaded};

pub(super) fn run(arguments: &Review, home: &Home, out: &mut Output) -> Result<Status> {
    let mut status = Status::Success;
    sources::each_log(&arguments.game.source, home, &mut |name, loaded| {
        match sources::valid(name, loaded) {
            Ok(loaded) => review(&loaded, arguments, home, out)?,
            Err(error) => status = status.max(output::failure(&error)),
        }
        Ok(out.flush()?)
    })?;
    Ok(status)
}

fn review(loaded: &Loaded, arguments: &Review, home: &Home, out: &mut Output) -> Result<()> {
    let was_marked = look_ahead(loaded, arguments.game.yes, home)?;
    let (depth, tables) = (arguments.search.depth, TableFolder(home.table_folder()));
    let progress = Progress::new("Reviewing").reporter();
    let review = tilereel_coach::review_with_tables(&loaded.log, depth, Some(&tables), &progress)?;
    drop(progress);
    if !arguments.format.json {
        let view = reports::review(&review, &loaded.log, &local::ports(home, Jobs::Inline));
        return Ok(out.view(&view.map_err(Error::from_boxed)?)?);
    }
    let mut game = Summary::of(&loaded.log)?;
    if !loaded.is_stored() {
        game.id = None;
    } else if was_marked {
        game.marks = game.marks.with(Mark::Hint);
    }
    let mut fields = game_fields(&game);
    if let Value::Object(findings) = serde_json::to_value(&review)? {
        fields.extend(findings);
    }
    Ok(out.json(&fields)?)
}
