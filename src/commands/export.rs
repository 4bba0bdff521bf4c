//! `export`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};
use clap::ValueEnum;
use tilereel_app::words::counted;
use tilereel_engine::{Id, Log, json, reel};
use tilereel_gif::Film;

use super::play::check_move;
use crate::arguments::{Export, Format};
use crate::destination::{Destination, Volumes};
use crate::home::Home;
use crate::output::{self, Progress, Status, harmless_json};
use crate::sources;

pub(super) fn run(export: &Export, home: &Home) -> Result<Status> {
    let format = format(export);
    if format == Format::Gif {
        return gif(export, home);
    }
    let has_range = export.from.is_some() || export.to.is_some() || export.speed.is_some();
    ensure!(!has_range, "--from, --to and --speed go with --format gif");

    let (mut volumes, mut games) = (None, 0);
    let mut write = |log: Log| -> Result<()> {
        let is_only = export.sources.len() == 1;
        let volumes = match &mut volumes {
            Some(volumes) => volumes,
            None => volumes
                .insert(Volumes::new(path(export, format, is_only.then_some(&log)), export.force)?),
        };
        games += 1;
        match format {
            Format::Json => {
                volumes.write(format!("{}\n", harmless_json(json::encode(&log))).as_bytes())
            }
            _ => volumes.write(&reel::encode(&log)),
        }
    };
    if export.all {
        let (progress, mut written) = (Progress::new("Exporting"), Ok(()));
        home.store.each_log(&|done, total| progress.set(done, total), |log| {
            written = write(log);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written?;
    }
    for source in &export.sources {
        sources::each_log(source, home, &mut |name, loaded| {
            write(sources::valid(name, loaded)?.log)
        })?;
    }
    let volumes =
        volumes.map_or_else(|| Volumes::new(path(export, format, None), export.force), Ok)?;
    announce(&counted(games, "game"), &volumes.finish()?);
    Ok(Status::Success)
}

fn gif(export: &Export, home: &Home) -> Result<Status> {
    let [source] = export.sources.as_slice() else { bail!("a GIF shows one game; name just one") };
    let log = sources::one_log(source, home)?.log;
    let (from, to) = (export.from.unwrap_or(0), export.to.unwrap_or(log.len()));
    check_move(from.max(to), &log)?;
    ensure!(from <= to, "--from {from} is after --to {to}");

    let mut destination = Destination::new(path(export, Format::Gif, Some(&log)), export.force)?;
    let (steps, progress) = ((to - from) as u64, Progress::new("Drawing"));
    let mut film = Film::new(&mut destination).with_steps(steps);
    let drawn =
        tilereel_app::frames(log, from..=to, export.speed.unwrap_or(1.0), |view, shown_ms| {
            let at = view.progress.as_ref().map_or(0, |progress| progress.done);
            progress.set(at.saturating_sub(from as u64), steps);
            Ok(film.frame(view, shown_ms)?)
        });
    drawn.map_err(Error::from_boxed)?;
    film.finish()?;
    drop(progress);
    announce(&counted(steps, "move"), destination.finish()?.as_slice());
    Ok(Status::Success)
}

fn format(export: &Export) -> Format {
    let by_ending = |file: &Path| match file.extension().and_then(|ending| ending.to_str()) {
        _ if file == Path::new("-") => Format::Json,
        Some(ending) if ending.eq_ignore_ascii_case("jsonl") => Format::Json,
        ending => Format::from_str(ending.unwrap_or_default(), true).unwrap_or(Format::Reel),
    };
    let named = if export.json { Some(Format::Json) } else { export.format };
    named.unwrap_or_else(|| export.output.as_deref().map_or(Format::Json, by_ending))
}

/// The file to write, or `None` for standard output.
fn path(export: &Export, format: Format, only: Option<&Log>) -> Option<PathBuf> {
    let name = || {
        only.map_or("tilereel".into(), |log| {
            log.header().id.unwrap_or_else(|| Id::of(log)).to_string()
        })
    };
    match (&export.output, format) {
        (Some(file), _) => Some(file.clone()).filter(|file| file != Path::new("-")),
        (None, Format::Json) => None,
        (None, Format::Reel) => Some(format!("{}.reel", name()).into()),
        (None, Format::Gif) => Some(format!("{}.gif", name()).into()),
    }
}

fn announce(what: &str, files: &[PathBuf]) {
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    if !names.is_empty() {
        output::tell(format!("Wrote {what} to {}.", names.join(", ")));
    }
}
