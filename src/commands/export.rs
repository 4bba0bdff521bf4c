//! `export`.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};
use tilereel_app::words::counted;
use tilereel_engine::projection::Summary;
use tilereel_engine::{Id, Kind, Log};
use tilereel_gif::Encoder;
use tilereel_store::Filter;

use super::export_html;
use super::play::check_move;
use crate::arguments::{Export, Format};
use crate::destination::{Destination, is_device_or_pipe};
use crate::exporting::{self, LogFile, Written};
use crate::home::Home;
use crate::output::{self, Progress, Status};
use crate::sources;

/// A GIF of more moves than this is announced with its likely size.
const LONG_GIF: u64 = 1000;

pub(super) fn run(export: &Export, home: &Home) -> Result<Status> {
    let format = format(export)?;
    if format == Format::Gif {
        return gif(export, home);
    }
    ensure!(export.speed.is_none(), "--speed goes with --format gif");
    if format == Format::Html {
        return html(export, home);
    }
    let has_range = export.from.is_some() || export.to.is_some();
    ensure!(!has_range, "--from and --to go with --format gif or html");

    let written = match (filter(export, format, home)?, format) {
        (Some(filter), Format::Csv) => {
            exporting::csv(&listed(&filter, home)?, path(export, format, None), export.force)?
        }
        (None, Format::Csv) => {
            exporting::csv(&named_games(export, home)?, path(export, format, None), export.force)?
        }
        (Some(filter), _) => stored_logs(&filter, export, format, home)?,
        (None, _) => named_logs(export, format, home)?,
    };
    announce(&written.what, &written.files);
    Ok(Status::Success)
}

/// Which stored games to write, or `None` if the games are named one by one.
fn filter(export: &Export, format: Format, home: &Home) -> Result<Option<Filter>> {
    let mut filter = Filter::default();
    (filter.game, filter.player) = (export.game, export.player.clone());
    (filter.unfinished, filter.limit) = (export.unfinished, export.top);
    // A table is of all games unless it is told otherwise.
    let is_of_many = export.has_filter() || format == Format::Csv;
    if export.sources.is_empty() {
        ensure!(is_of_many, "name the games to export, or choose them with --all or a filter");
        return Ok(Some(filter));
    }
    // `2048` may also be a file, or the start of an ID.
    if let [source] = export.sources.as_slice()
        && let Some(game) = source.to_str().and_then(Kind::named)
        && export.game.is_none()
        && (export.has_filter() || !source.exists())
        && (is_of_many || home.store.resolve(game.name()).is_err())
    {
        filter.game = Some(game);
        return Ok(Some(filter));
    }
    ensure!(
        !export.has_filter(),
        "either name the games to export, or choose them with --all or a filter"
    );
    Ok(None)
}

fn listed(filter: &Filter, home: &Home) -> Result<Vec<Summary>> {
    let mut games = Vec::new();
    home.store.list(filter, |game| {
        games.push(game);
        ControlFlow::Continue(())
    })?;
    home.mark_refereed(&mut games);
    Ok(games)
}

fn stored_logs(filter: &Filter, export: &Export, format: Format, home: &Home) -> Result<Written> {
    let mut file = LogFile::new(path(export, format, None), format, export.force)?;
    let wanted = if *filter == Filter::default() { None } else { Some(listed(filter, home)?) };
    let progress = Progress::new("Exporting");
    file.add_stored(&home.store, wanted.as_deref(), &|done, total| progress.set(done, total))?;
    file.finish()
}

fn named_logs(export: &Export, format: Format, home: &Home) -> Result<Written> {
    let create =
        |only: Option<&Log>| LogFile::new(path(export, format, only), format, export.force);
    // The first game may give the file its name.
    let mut file = None;
    for source in &export.sources {
        sources::each_log(source, home, &mut |name, loaded| {
            let log = sources::valid(name, loaded)?.log;
            let file = match &mut file {
                Some(file) => file,
                None => file.insert(create((export.sources.len() == 1).then_some(&log))?),
            };
            file.add(&log)
        })?;
    }
    file.map_or_else(|| create(None), Ok)?.finish()
}

fn named_games(export: &Export, home: &Home) -> Result<Vec<Summary>> {
    let (mut games, mut stored_rows) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
    for source in &export.sources {
        sources::each_log(source, home, &mut |name, loaded| {
            let loaded = loaded.map_err(|error| sources::unreadable(name, &error))?;
            let game = sources::summary(name, &loaded.log)?;
            if loaded.is_stored() {
                stored_rows.entry(game.id).or_default().push(games.len());
            }
            games.push(game);
            Ok(())
        })?;
    }
    // Only the store knows where its games came from.
    if !stored_rows.is_empty() {
        home.store.list(&Filter::default(), |game| {
            for row in stored_rows.remove(&game.id).unwrap_or_default() {
                games[row] = game.clone();
            }
            if stored_rows.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
    }
    home.mark_refereed(&mut games);
    Ok(games)
}

/// The game that `showing` is to show, and the moves after which it starts and ends.
fn shown_moves(export: &Export, showing: &str, home: &Home) -> Result<(Log, usize, usize)> {
    let ([source], false) = (export.sources.as_slice(), export.has_filter()) else {
        bail!("{showing} shows one game; name just one")
    };
    let log = sources::one_log(source, home)?.log;
    let (from, to) = (export.from.unwrap_or(0), export.to.unwrap_or(log.len()));
    check_move(from.max(to), &log)?;
    ensure!(from <= to, "--from {from} is after --to {to}");
    Ok((log, from, to))
}

fn html(export: &Export, home: &Home) -> Result<Status> {
    let (log, from, to) = shown_moves(export, "a page", home)?;
    let mut destination = Destination::new(path(export, Format::Html, Some(&log)), export.force)?;
    export_html::write(log, from, to, &mut destination)?;
    announce(&counted((to - from) as u64, "move"), destination.finish()?.as_slice());
    Ok(Status::Success)
}

fn gif(export: &Export, home: &Home) -> Result<Status> {
    let (log, from, to) = shown_moves(export, "a GIF", home)?;
    let mut destination = Destination::new(path(export, Format::Gif, Some(&log)), export.force)?;
    let (steps, speed) = ((to - from) as u64, export.speed.unwrap_or(1.0));
    if steps > LONG_GIF {
        let size = tilereel_gif::likely_size(steps, |stretch, encoder| {
            let moves = from + *stretch.start() as usize..=from + *stretch.end() as usize;
            tilereel_app::frames(log.clone(), moves, speed, |view, ms| Ok(encoder.frame(view, ms)?))
        });
        let megabytes = size.map_err(Error::from_boxed)?.div_ceil(1_000_000);
        output::tell(format!(
            "A GIF of {steps} moves takes about {megabytes} MB. For a shorter one, choose the \
             moves with --from and --to, or raise --speed."
        ));
    }
    let progress = Progress::new("Drawing");
    let mut encoder = Encoder::new(&mut destination).with_steps(steps);
    let drawn = tilereel_app::frames(log, from..=to, speed, |view, shown_ms| {
        let at = view.progress.as_ref().map_or(0, |progress| progress.done);
        progress.set(at.saturating_sub(from as u64), steps);
        Ok(encoder.frame(view, shown_ms)?)
    });
    drawn.map_err(Error::from_boxed)?;
    encoder.finish()?;
    drop(progress);
    announce(&counted(steps, "move"), destination.finish()?.as_slice());
    Ok(Status::Success)
}

/// The format that a flag asks for, or else the one that the file's ending names.
fn format(export: &Export) -> Result<Format> {
    let asked = if export.json { Some(Format::Json) } else { export.format };
    let file = match &export.output {
        Some(file) if file != Path::new("-") => file,
        _ => return Ok(asked.unwrap_or(Format::Json)),
    };
    // A date or a number, as in `games.2026-12-31`, names no format.
    let ending = file.extension().unwrap_or_default().to_string_lossy();
    if !ending.contains(char::is_alphabetic) {
        return Ok(asked.unwrap_or(Format::Reel));
    }
    match (asked, Format::of_ending(&ending)) {
        (None, Some(named)) => Ok(named),
        (None, None) if is_device_or_pipe(file) => Ok(Format::Reel),
        (None, None) => {
            let known: Vec<&str> = Format::ENDINGS.iter().map(|&(ending, _)| ending).collect();
            bail!(
                ".{ending} is not a format to export to; end the name in one of .{}, \
                 or keep it and add --format",
                known.join(", .")
            )
        }
        (Some(asked), named) => {
            let is_plain_text = asked == Format::Json && ending.eq_ignore_ascii_case("txt");
            if named != Some(asked) && !is_plain_text {
                output::tell(format!(
                    "The format that you asked for is not .{ending}, but the name is kept."
                ));
            }
            Ok(asked)
        }
    }
}

/// The file to write, or `None` for standard output.
fn path(export: &Export, format: Format, only: Option<&Log>) -> Option<PathBuf> {
    let name = || match only {
        Some(log) => log.header().id.unwrap_or_else(|| Id::of(log)).to_string(),
        None => "tilereel".into(),
    };
    match (&export.output, format) {
        (Some(file), _) if file == Path::new("-") => None,
        (Some(file), _) => Some(file.clone()),
        (None, Format::Json | Format::Csv) => None,
        (None, Format::Reel) => Some(format!("{}.reel", name()).into()),
        (None, Format::Gif) => Some(format!("{}.gif", name()).into()),
        (None, Format::Html) => Some(format!("{}.html", name()).into()),
    }
}

fn announce(what: &str, files: &[PathBuf]) {
    if !files.is_empty() {
        output::tell(exporting::wrote(what, files));
    }
}
