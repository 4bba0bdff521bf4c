//! `bot`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};

use anyhow::{Error, Result};
use tilereel_app::ports::Calendar;
use tilereel_app::{Launch, NewGame, Seed, reports};
use tilereel_coach::{Aim, Solver, TableStore};
use tilereel_engine::projection::{Origin, Summary};
use tilereel_engine::{Event, Game, Header, Log, Note, verify};

use super::bot_summary::BotSummary;
use crate::arguments::{Bot, PlayFlags};
use crate::home::Home;
use crate::interactive::Interactive;
use crate::local::{SystemCalendar, TableFolder};
use crate::output::{self, Output, Progress, Status, game_fields};

/// How many played games may wait to be stored.
const BACKLOG: usize = 1024;
/// To search so many games on a small board takes about as long as to solve it.
const WORTH_A_TABLE: u64 = 20;

pub(super) fn run<'a>(
    bot: Bot,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    let (choices, depth, games) = (bot.game.choices()?, bot.search.depth, bot.games.get());
    let mut summary = BotSummary::new(choices.rule_set().map_err(Error::from_boxed)?);
    let mut next = 1;
    if bot.watch {
        let screen = interactive(PlayFlags { shown_by: bot.shown_by, player: None })?;
        let log = Log::new(header(&nth(&choices, 1))?);
        let id = log.header().id.expect("a new game has an ID");
        screen.run(Launch::Bot(log, depth, bot.moves))?;
        next += 1;
        // The viewer may have left before the end, or before anything was stored.
        if let Ok(log) = home.store.log(id)
            && let outcome = verify(&log)?.outcome()
            && outcome.over
        {
            summary.add(outcome);
        }
    }

    let tables: Arc<dyn TableStore> = Arc::new(TableFolder(home.table_folder()));
    if depth.is_none() && games >= WORTH_A_TABLE {
        make_table(&choices, &*tables)?;
    }
    let progress = Progress::new("Playing");
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    let unplayed = AtomicU64::new(next);
    // Sending fails, and so the playing stops, once storing has failed.
    let work = |sender: SyncSender<(u64, Result<Log>)>| {
        let numbers = std::iter::repeat_with(|| unplayed.fetch_add(1, Relaxed));
        numbers.take_while(|&number| number <= games).all(|number| {
            let player = tilereel_app::Bot::new(depth, bot.moves, Some(tables.clone()));
            let log = play(&nth(&choices, number), player);
            sender.send((number, log)).is_ok()
        })
    };
    std::thread::scope(|scope| {
        // Not rayon's threads: storing needs those while these wait for it.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for sender in std::iter::repeat_n(sender, cores) {
            scope.spawn(|| work(sender));
        }
        let receiver = receiver;
        let mut importer = home.store.importer().with_origin(Origin::Played);
        let mut waiting = BTreeMap::new();
        progress.set(next - 1, games);
        while let Ok(played) = receiver.recv() {
            waiting.extend([played].into_iter().chain(receiver.try_iter().take(BACKLOG)));
            // Games end in any order, and are stored in theirs.
            let ready = (next..).map_while(|number| waiting.remove(&number));
            let logs = ready.collect::<Result<Vec<Log>>>()?;
            next += logs.len() as u64;
            for imported in importer.add(logs)? {
                let game = imported?.summary;
                if !bot.summary {
                    progress.aside(|| print_game(&game, bot.format.json, out))?;
                }
                summary.add(game.outcome);
            }
            progress.set(next - 1 + waiting.len() as u64, games);
        }
        importer.finish().map(drop).map_err(Error::from)
    })?;
    drop(progress);

    match (bot.summary, bot.format.json) {
        (false, _) if games == 1 => {}
        (true, true) => out.json(&summary.fields())?,
        // Scripts take each object for a game.
        (false, true) => summary.lines().iter().for_each(output::tell),
        (_, false) => summary.lines().iter().try_for_each(|line| out.line(line))?,
    }
    Ok(Status::Success)
}

/// Solves the board of `new` for points, if it is small enough.
fn make_table(new: &NewGame, tables: &dyn TableStore) -> Result<()> {
    let header = header(new)?;
    if let Game::Tiles(game) = Game::start(&header)?
        && let Some(solver) =
            Solver::new(game.board().size(), game.variant(), Aim::Points, Some(tables))
        && let Err(error) = solver.make_table(&Progress::new("Solving").reporter())
    {
        output::complain(format!("{error}; the bot searches instead"));
    }
    Ok(())
}

fn header(new: &NewGame) -> Result<Header> {
    new.bot_header(&SystemCalendar).map_err(Error::from_boxed)
}

fn nth(choices: &NewGame, number: u64) -> NewGame {
    let mut nth = choices.clone();
    if let Seed::Chosen(seed) = &mut nth.seed {
        *seed += &format!("-{number}");
    }
    nth
}

fn play(new: &NewGame, mut bot: tilereel_app::Bot) -> Result<Log> {
    let header = header(new)?;
    let mut game = Game::start(&header)?;
    let mut log = Log::new(header);
    while let Some(step) = bot.choose(&game, &log) {
        game.play(step)?;
        log.append(Event::Move(step));
    }
    log.append(Event::Note(Note::Finished(SystemCalendar.now_ms())));
    Ok(log)
}

fn print_game(game: &Summary, json: bool, out: &mut Output) -> Result<()> {
    if json {
        out.json(&game_fields(game))?;
    } else {
        let id = game.id.map(String::from).unwrap_or_default();
        out.line(format!("{id}  {}", reports::in_brief(game)))?;
    }
    Ok(out.flush()?)
}
