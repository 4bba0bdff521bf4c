//! `export`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};
use tilereel_app::words::counted;
use tilereel_engine::{Id, Log, json, reel};
use tilereel_gif::Encoder;

use super::play::check_move;
use crate::arguments::{Export, Format};
use crate::destination::{Destination, Volumes, is_device_or_pipe};
use crate::home::Home;
use crate::output::{self, Progress, Status, harmless_json};
use crate::sources;

/// The endings that name each format.
const ENDINGS: [(&str, Format); 5] = [
    ("reel", Format::Reel),
    ("json", Format::Json),
    ("jsonl", Format::Json),
    ("ndjson", Format::Json),
    ("gif", Format::Gif),
];
/// A GIF of more moves than this is announced with its likely size.
const LONG_GIF: u64 = 1000;

pub(super) fn run(export: &Export, home: &Home) -> Result<Status> {
    let format = format(export)?;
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
    let volumes = match volumes {
        Some(volumes) => volumes,
        None => Volumes::new(path(export, format, None), export.force)?,
    };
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
    let named = ENDINGS.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
    match (asked, named.map(|&(_, format)| format)) {
        (None, Some(named)) => Ok(named),
        (None, None) if is_device_or_pipe(file) => Ok(Format::Reel),
        (None, None) => bail!(
            "tilereel does not write .{ending} files; end the name in .reel, .json, .jsonl or .gif, \
             or keep it and add --format reel, json or gif"
        ),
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
