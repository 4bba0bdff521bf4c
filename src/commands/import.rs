//! `import`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tilereel_app::reports;
use tilereel_app::words::counted;
use tilereel_engine::Log;
use tilereel_engine::projection::Origin;
use tilereel_store::{Imported, Importer};

use crate::arguments::Import;
use crate::home::Home;
use crate::judgement::Judgement;
use crate::output::{self, InvalidGame, Output, Progress, Status, game_fields};
use crate::sources;

/// Logs are verified and stored in batches of up to so many games, or so many moves.
const BATCH_GAMES: usize = 2048;
const BATCH_MOVES: usize = 2_000_000;
/// Without `--json`, only the first few games get a line of their own.
const MOST_LINES: u64 = 20;

/// An import that is under way.
struct Importing<'a> {
    home: &'a Home,
    importer: Importer,
    out: &'a mut Output,
    json: bool,
    progress: Progress,
    /// Each log with the name of its source.
    batch: Vec<(String, Log)>,
    batch_moves: usize,
    stored: u64,
    known: u64,
    refused: u64,
    status: Status,
}

pub(super) fn run(import: &Import, home: &Home, out: &mut Output) -> Result<Status> {
    let origin = if import.mine { Origin::Mine } else { Origin::Imported };
    let mut importing = Importing {
        home,
        importer: home.store.importer().with_origin(origin),
        out,
        json: import.format.json,
        progress: Progress::new("Importing"),
        batch: Vec::new(),
        batch_moves: 0,
        stored: 0,
        known: 0,
        refused: 0,
        status: Status::Success,
    };
    let mut files: Vec<(PathBuf, bool)> = Vec::new();
    for path in &import.files {
        if Importer::is_store_file(path) {
            files.push((path.clone(), false));
            continue;
        }
        match sources::files(path) {
            Ok(found) => files.extend(found.into_iter().map(|file| (file, path.is_dir()))),
            Err(error) => importing.refuse(&error),
        }
    }
    let size = |file: &Path| file.metadata().map_or(0, |metadata| metadata.len());
    importing.progress.set(0, files.iter().map(|(file, _)| size(file)).sum());
    for (file, in_folder) in files {
        if Importer::is_store_file(&file) {
            importing.take_store_files(&file, import.salvage)?;
        } else {
            importing.take_file(&file, in_folder, import.salvage)?;
        }
    }
    importing.finish()
}

impl Importing<'_> {
    /// A bad file is reported. Only a failing store or output is an error.
    fn take_file(&mut self, file: &Path, in_folder: bool, salvage: bool) -> Result<()> {
        let source = match sources::open(file) {
            Ok(source) => self.progress.reading(source),
            Err(error) => {
                self.refuse(&error);
                return Ok(());
            }
        };
        let mut number = 0;
        sources::each_in_file(source, file, in_folder, &mut |file, loaded| {
            number += 1;
            let name = if number == 1 { file.to_owned() } else { format!("{file}, game {number}") };
            match loaded {
                Ok(loaded) => self.take(name, loaded.log),
                Err(error) => {
                    self.refuse(&sources::unreadable(file, &error));
                    match error.whole().filter(|whole| !whole.is_empty()) {
                        Some(whole) if salvage => return self.take(name, whole.clone()),
                        Some(_) => self.progress.aside(|| {
                            output::tell("`import --salvage` stores the moves that are whole.")
                        }),
                        None => {}
                    }
                    Ok(())
                }
            }
        })
    }

    /// Takes a mirror, a journal or a whole home.
    fn take_store_files(&mut self, path: &Path, salvage: bool) -> Result<()> {
        self.store_batch()?;
        let name = path.display().to_string();
        let mut taken = self.importer.add_store_files(path, salvage)?;
        self.home.mark_refereed(taken.games.iter_mut().map(|game| &mut game.summary));
        taken.games.into_iter().try_for_each(|game| self.report(&name, game))?;
        for problem in taken.problems {
            self.refuse(&InvalidGame(format!("{name}: {problem}")).into());
        }
        Ok(())
    }

    fn take(&mut self, name: String, log: Log) -> Result<()> {
        self.batch_moves += log.len();
        self.batch.push((name, log));
        if self.batch.len() >= BATCH_GAMES || self.batch_moves >= BATCH_MOVES {
            self.store_batch()
        } else {
            Ok(())
        }
    }

    fn store_batch(&mut self) -> Result<()> {
        self.batch_moves = 0;
        let (names, logs): (Vec<String>, Vec<Log>) = self.batch.drain(..).unzip();
        if logs.is_empty() {
            return Ok(());
        }
        let mut results = self.importer.add(logs)?;
        self.home.mark_refereed(results.iter_mut().flatten().map(|game| &mut game.summary));
        for (name, result) in names.iter().zip(results) {
            match result {
                Ok(imported) => self.report(name, imported)?,
                Err(invalid) => {
                    self.refuse(&InvalidGame(format!("{name} is invalid: {invalid}")).into());
                    if self.json {
                        self.out.json(&Judgement::of_replay(name, Err(invalid)).json())?;
                    }
                }
            }
        }
        Ok(self.progress.aside(|| self.out.flush())?)
    }

    fn report(&mut self, name: &str, imported: Imported) -> Result<()> {
        let (status, count) = match imported.status {
            tilereel_store::Status::AlreadyThere => ("known", &mut self.known),
            tilereel_store::Status::Extended => ("extended", &mut self.stored),
            _ => ("added", &mut self.stored),
        };
        *count += 1;
        let game = &imported.summary;
        let id = game.id.map(String::from).unwrap_or_default();
        if self.json {
            let mut fields = game_fields(game);
            fields.extend([("status".into(), status.into()), ("source".into(), name.into())]);
            fields.extend(imported.split_from.map(|it| ("split_from".into(), it.as_str().into())));
            fields.extend(
                imported.stored_player.clone().map(|it| ("stored_player".into(), it.into())),
            );
            self.out.json(&fields)?;
        } else if self.stored + self.known <= MOST_LINES {
            self.out.line(format!("{status:8}  {id}  {}", reports::in_brief(game)))?;
        }
        for warning in game.warnings.iter().filter(|_| !self.json) {
            self.out.line(format!("warning   {id}  {warning}"))?;
        }
        if imported.was_deleted {
            self.remark(format!("Game {id} had been deleted, and is back."));
        }
        if imported.disowned {
            self.remark(format!(
                "{name} adds moves to your game {id}, which now counts as imported. \
                 If you made them, import it again with --mine."
            ));
        }
        if let Some(other) = imported.split_from {
            self.remark(format!(
                "Game {other} was played on in two places, so it has split: \
                 the one in {name} is kept as game {id}."
            ));
        }
        if let Some(player) = &imported.stored_player {
            self.remark(format!(
                "{name} is the same game as {id}, which is stored under the name {player} and stays so."
            ));
        }
        Ok(())
    }

    fn remark(&self, sentence: String) {
        self.progress.aside(|| output::tell(sentence));
    }

    fn refuse(&mut self, error: &anyhow::Error) {
        self.refused += 1;
        self.status = self.status.max(self.progress.aside(|| output::failure(error)));
    }

    fn finish(mut self) -> Result<Status> {
        self.store_batch()?;
        self.importer.finish()?;
        drop(self.progress);
        if !self.json && self.stored + self.known > 0 {
            let (stored, known, refused) = (counted(self.stored, "game"), self.known, self.refused);
            self.out
                .line(format!("Imported {stored}; {known} already there, {refused} refused."))?;
        }
        Ok(self.status)
    }
}
