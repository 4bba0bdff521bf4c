//! A program written against the libraries of tilereel 1.0, where it gives these same values.
//! It is never edited: if it fails to build or to pass, a promise has been broken.

#![allow(warnings, unreachable_pub, clippy::all, reason = "later advice cannot change this file")]

use std::ffi::CStr;
use std::ops::ControlFlow;
use std::time::Duration;

use tilereel_app::Settings;
use tilereel_audit::audit;
use tilereel_coach::{Player, Review, review};
use tilereel_engine::blocks::{Blocks, Mode};
use tilereel_engine::projection::{Board, BoardQuery, Row, StatsQuery, Summary, player_key};
use tilereel_engine::tiles::Direction;
use tilereel_engine::{
    Event, Game, Header, Id, Impossible, Invalid, Kind, Log, Mark, Move, Note, OptionValue,
    Ranking, Timeline, Verdict, json, limits, reel, verify,
};
use tilereel_gif::Film;
use tilereel_host::Registry;
use tilereel_imports::Context;
use tilereel_plugin::{Cell, Field, Frontend, Grid, Ink, Input, Key, Role, Shape, Stroke, View};
use tilereel_store::{Error, Filter, Status, Store};

fn header(game: &str, seed: &str, player: &str, number: u64) -> Header {
    let mut header = Header::new(Kind::named(game).unwrap());
    header.options = header.game.complete(&header.options).unwrap();
    (header.seed, header.player) = (Some(seed.into()), Some(player.into()));
    (header.id, header.started) = (Some(Id::from_bits(number)), Some(1_700_000_000_000 + number));
    header
}

/// A whole game of 3x3, in which each move is the first of four that is possible.
fn finished(seed: &str, player: &str, number: u64) -> Log {
    let mut header = header("2048", seed, player, number);
    header.options.set("size", OptionValue::Text("3x3".into()));
    let (mut game, mut log) = (Game::start(&header).unwrap(), Log::new(header));
    let steps = b"LDRU".map(|code| Move { code, gap_ms: 500 });
    while let Some(step) = steps.into_iter().find(|&step| game.play(step).is_ok()) {
        log.append(Event::Move(step));
    }
    log
}

fn three_games() -> Vec<Log> {
    vec![finished("a", "Ada", 1), finished("b", "Bo", 2), finished("c", "Ada", 3)]
}

fn scores(games: &[Summary]) -> Vec<u64> {
    games.iter().map(|game| game.outcome.score).collect()
}

#[test]
fn it_plays_and_verifies_2048() {
    let names: Vec<&str> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    assert_eq!(names[..3], ["2048", "1024", "blocks"]);

    let mut log = finished("a", "Ada", 1);
    let outcome = verify(&log).unwrap().outcome();
    assert_eq!((outcome.score, outcome.moves, outcome.ms), (544, 69, 34_500));
    assert_eq!((outcome.won, outcome.over, outcome.figures[0]), (false, true, 64));
    let verdict = match Verdict::of_valid(&log) {
        Verdict::Verified => "verified",
        Verdict::Legal => "legal",
        Verdict::Invalid => "invalid",
    };
    assert_eq!(verdict, "verified");

    let Game::Tiles(tiles) = Timeline::new(log.clone()).unwrap().after(10) else { panic!() };
    let values: Vec<u64> = tiles.board().places().map(|at| tiles.board().value(at)).collect();
    assert_eq!(values, [8, 2, 0, 4, 0, 0, 8, 2, 0]);
    assert_eq!(tiles.board().slide(Direction::from_code(b'D').unwrap()).1, 4);

    let fork = log.fork(10, header("2048", "unused", "Bo", 9));
    assert_eq!((fork.len(), fork.marks().has(Mark::Fork)), (10, true));

    log.append(Event::Move(Move { code: b'L', gap_ms: 1 }));
    let Err(Invalid::Move { at, why, .. }) = verify(&log) else { panic!() };
    assert_eq!((at, why), (log.len(), Impossible::Over));
    assert!(limits::NAME.check(64).is_ok() && limits::NAME.check(65).is_err());
}

#[test]
fn it_plays_blocks() {
    let mut game = Game::start(&header("blocks", "42", "Ada", 1)).unwrap();
    for code in
        [Blocks::LEFT, Blocks::CLOCKWISE, Blocks::HARD_DROP, Blocks::HOLD, Blocks::HARD_DROP]
    {
        game.play(Move { code, gap_ms: 100 }).unwrap();
    }
    assert_eq!(game.outcome().score, 68);
    let Game::Blocks(blocks) = game else { panic!() };
    assert!(matches!(blocks.mode(), Mode::Marathon));
    assert_eq!((blocks.pieces(), blocks.held().map(|piece| piece.letter())), (2, Some('O')));
    assert_eq!(blocks.previews().map(|piece| piece.letter()).collect::<String>(), "SJLLJ");
}

#[test]
fn it_writes_and_reads_logs() {
    let mut log = finished("a", "Ada", 1);
    log.append(Event::Note(Note::Finished(1_700_000_100_000)));
    let bytes = reel::encode(&log);
    assert_eq!((bytes.len(), Id::of(&log).as_str()), (320, "mj08s8q7bx"));
    assert_eq!(reel::decode(&bytes).ok(), Some(log.clone()));
    assert_eq!(json::decode(&json::encode(&log)).unwrap(), log);
    assert!(json::decode("{").is_err() && reel::decode(&bytes[..bytes.len() - 1]).is_err());

    let save = "4:0,2:0,0:0,\n0:0,16:0,0:0,\n0:0,0:0,0:0,\n[52:9]\n";
    let found = tilereel_imports::read(save.as_bytes(), Context::new("save")).next();
    let found = found.unwrap().unwrap();
    assert_eq!((found.format, Verdict::of_valid(&found.log)), ("2048.cpp save", Verdict::Legal));
    assert_eq!(verify(&found.log).unwrap().outcome().score, 52);
}

#[test]
fn it_ranks_games() {
    let summaries = three_games().into_iter().map(|log| Summary::of(&log).unwrap());
    let rows: Vec<Row> = (0..).zip(summaries).map(|(place, it)| Row::new(place, it)).collect();
    let query = BoardQuery::new(rows[0].summary.rule_set());
    assert!(matches!(query.rule_set.ranking(), Ranking::Score));

    let mut board = Board::new(query);
    rows.iter().for_each(|row| board.add(row));
    assert_eq!(scores(&board.finish()), [544, 432, 200]);
    assert_eq!(player_key("ADA"), player_key("ada"));
}

#[test]
fn it_keeps_games_in_a_store() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    assert!(matches!(store.resolve("last"), Err(Error::NoGames)));

    let mut importer = store.importer();
    for expected in [Status::Added, Status::AlreadyThere] {
        let results = importer.add(three_games()).unwrap();
        let statuses: Vec<Status> = results.into_iter().map(|it| it.unwrap().status).collect();
        assert_eq!(statuses, [expected; 3]);
    }
    importer.finish().unwrap();

    let id = Id::from_bits(4);
    let step = |code| Event::Move(Move { code, gap_ms: 900 });
    let mut journal = store.begin(&Log::new(header("2048", "42", "Bo", 4))).unwrap();
    journal.append(&step(b'L')).unwrap();
    let mut follower = store.follow(id).unwrap();
    assert_eq!(follower.poll().unwrap().unwrap().codes(), b"L");
    assert!(follower.is_live() && matches!(store.resume(id), Err(Error::Live(_))));
    journal.close().unwrap();
    let (mut journal, _) = store.resume(id).unwrap();
    journal.append(&step(b'D')).unwrap();
    journal.close().unwrap();
    assert_eq!(store.log(store.resolve(id.as_str()).unwrap()).unwrap().codes(), b"LD");

    let (mut filter, mut listed) = (Filter::default(), Vec::new());
    filter.player = Some("ada".into());
    let keep = |game| {
        listed.push(game);
        ControlFlow::Continue(())
    };
    store.list(&filter, keep).unwrap();
    assert_eq!(scores(&listed), [544, 432]);

    let query = BoardQuery::new(listed[0].rule_set());
    assert_eq!(scores(&store.leaderboard(&query).unwrap()), [544, 432, 200]);
    assert_eq!(store.rank(&query, Id::from_bits(1)).unwrap(), Some(1));
    assert_eq!(store.best(&query.rule_set).unwrap().map(|best| best.outcome.score), Some(544));
    let stats = store.stats(&StatsQuery::default()).unwrap();
    assert_eq!((stats.games, stats.finished, stats.best, stats.moves), (4, 3, 544, 157));
    assert_eq!((stats.recent.len(), stats.rule_sets.len()), (3, 2));
    let milestones: Vec<_> = stats.milestones.iter().map(|it| (it.value, it.games)).collect();
    assert_eq!(milestones, [(4, 1), (32, 1), (64, 2)]);

    let check = store.verify_all(&|_, _| {}, |_, _| ControlFlow::Continue(())).unwrap();
    assert_eq!((check.games, check.is_sound()), (4, true));
    assert_eq!(store.rebuild(&|_, _| {}).unwrap(), 4);
    let diagnosis = store.doctor(&|_, _| {}).unwrap();
    assert_eq!((diagnosis.games, diagnosis.lost, diagnosis.findings.len()), (4, 0, 0));
    assert!(store.take_warnings().is_empty());
}

/// A later coach may play and judge better, so only what follows from the rules is compared.
#[test]
fn it_asks_the_coach_and_the_audit() {
    let log = finished("a", "Ada", 1);
    let mut game = Game::start(log.header()).unwrap();
    let mut player = Player::new(Some(1));
    while let Some(step) = player.choose(&game) {
        game.play(step).unwrap();
    }
    assert!(game.outcome().over);

    let reviewed = review(&log, Some(2), &|_, _| ControlFlow::Continue(())).unwrap();
    let Review::Tiles(reviewed) = reviewed else { panic!() };
    assert_eq!((reviewed.health.len(), reviewed.health.last()), (log.len() + 1, Some(&0)));

    let audit = audit(&log);
    assert_eq!((audit.suspensions, audit.pace.map(|pace| pace.typical)), (0, Some(2.0)));
    assert!(audit.warnings.is_empty());
}

/// A frontend that types the title of the view that it was last given.
struct Echo(String);

impl Frontend for Echo {
    const NAME: &'static CStr = c"echo";
    const DESCRIPTION: &'static CStr = c"Types what it is shown";
    const REAL_TIME: bool = false;

    fn open() -> Result<Self, tilereel_plugin::Error> {
        Ok(Self(String::new()))
    }

    fn present(&mut self, view: &View) -> Result<(), tilereel_plugin::Error> {
        self.0 = view.title.clone();
        Ok(())
    }

    fn poll(&mut self, _: Option<Duration>) -> Result<Option<Input>, tilereel_plugin::Error> {
        Ok(self.0.pop().map(|letter| Input::Key(Key::Char(letter), Stroke::Press)))
    }
}

tilereel_plugin::export_frontend!(Echo, tilereel_frontend_echo);

#[test]
fn it_shows_a_view_in_a_frontend_and_in_a_gif() {
    let mut grid = Grid::new(2, 2, Shape::Tiles);
    grid.cells.push(Cell::new((1, 0), Ink::Step(5), Role::Plain).with_text("32"));
    let mut view = View::new("x");
    view.grid = Some(grid);
    view.fields.push(Field::new("Score", 128));
    assert!(view.to_text().contains("32") && view.to_text().contains("128"));

    let folder = tempfile::tempdir().unwrap();
    let registry = Registry::new(folder.path(), &[tilereel_frontend_echo]);
    assert!(matches!(registry.load("absent"), Err(tilereel_host::Error::Unknown { .. })));
    let mut instance = registry.load("echo").unwrap().open().unwrap();
    instance.present(&view).unwrap();
    assert_eq!(instance.poll(None).unwrap(), Some(Input::Key(Key::Char('x'), Stroke::Press)));

    let mut bytes = Vec::new();
    let mut film = Film::new(&mut bytes).with_steps(1);
    film.frame(&view, 1000).unwrap();
    film.finish().unwrap();
    assert!(bytes.starts_with(b"GIF89a") && bytes.ends_with(b";"));
}

#[test]
fn it_reads_settings() {
    assert_eq!(Settings::parse("frontend = 'raw'").unwrap().frontend(), Some("raw"));
    assert!(Settings::parse("theme = 'neon'").unwrap_err().to_string().starts_with("line 1"));
}
