//! `rebuild`, `doctor` and `frontends`.

use anyhow::Result;
use serde_json::json;
use tilereel_app::words::counted;
use tilereel_host::Source;
use tilereel_plugin::printable;
use tilereel_store::Diagnosis;

use crate::arguments::Json;
use crate::home::Home;
use crate::output::{Output, Progress, Status, object};

pub(super) fn rebuild(format: Json, home: &Home, out: &mut Output) -> Result<Status> {
    let progress = Progress::new("Rebuilding");
    let games = home.store.rebuild(&|done, total| progress.set(done, total))?;
    drop(progress);
    if format.json {
        out.json(&json!({ "games": games }))?;
    } else {
        out.line(format!(
            "Rebuilt the leaderboards and statistics from {}.",
            counted(games, "log")
        ))?;
    }
    Ok(Status::Success)
}

pub(super) fn doctor(format: Json, home: &Home, out: &mut Output) -> Result<Status> {
    let progress = Progress::new("Checking");
    let diagnosis = home.store.doctor(&|done, total| progress.set(done, total))?;
    drop(progress);
    let set_aside = diagnosis.set_aside.as_ref().map(|folder| folder.display().to_string());
    if format.json {
        let Diagnosis { games, lost, shortened, findings, .. } = &diagnosis;
        let strays: Vec<_> = diagnosis.strays.iter().map(|it| it.display().to_string()).collect();
        out.json(&object(json!({
            "games": games, "lost": lost, "shortened": shortened, "findings": findings,
            "strays": strays, "set_aside": set_aside,
        })))?;
    } else {
        // A finding may hold the name of any file.
        diagnosis.findings.iter().try_for_each(|finding| out.line(printable(finding)))?;
        if let Some(folder) = set_aside {
            out.line(format!("The damaged files are kept in {folder}."))?;
        }
        out.line(verdict(&diagnosis))?;
    }
    Ok(if diagnosis.lost == 0 { Status::Success } else { Status::Failed })
}

fn verdict(diagnosis: &Diagnosis) -> String {
    let mut harms = Vec::new();
    if diagnosis.lost > 0 {
        harms.push(format!("{} could not be recovered", diagnosis.lost));
    }
    if diagnosis.shortened > 0 {
        harms.push(format!("the last moves of {} are gone", counted(diagnosis.shortened, "game")));
    }
    let games = counted(diagnosis.games, "game");
    if !harms.is_empty() {
        format!("The store works again, and holds {games}; {}.", harms.join(", and "))
    } else if diagnosis.findings.len() > diagnosis.strays.len() {
        format!("The store is repaired, and holds {games}.")
    } else {
        format!("The store is sound, and holds {games}.")
    }
}

pub(super) fn frontends(format: Json, home: &Home, out: &mut Output) -> Result<Status> {
    let listings = home.frontends().list();
    let width = listings.iter().map(|listing| listing.name.chars().count()).max().unwrap_or(0);
    for listing in listings {
        let library = match &listing.source {
            Source::Library(path) => Some(path.display().to_string()),
            _ => None,
        };
        let problem = listing.problem.map(|problem| problem.to_string());
        if format.json {
            let (name, description, built_in) =
                (listing.name, listing.description, library.is_none());
            out.json(&object(json!({
                "name": name, "description": description, "built_in": built_in, "library": library, "problem": problem,
            })))?;
        } else {
            out.line(format!(
                "{:width$}  {}",
                listing.name,
                library.as_deref().unwrap_or("built in")
            ))?;
            let about =
                problem.map_or(listing.description, |problem| format!("unusable: {problem}"));
            out.line(format!("{:width$}  {about}", ""))?;
        }
    }
    if !format.json {
        out.line("")?;
        out.line(format!("To add one, put its library in {}", home.plugin_folder().display()))?;
    }
    Ok(Status::Success)
}
