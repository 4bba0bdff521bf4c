//! Where a game came from, and what a receipt protects.

use std::fs;

use tilereel_engine::projection::Origin::{self, Imported, Mine, Played};
use tilereel_engine::projection::{StatsQuery, Summary};
use tilereel_engine::{Event, Invalid, Log};
use tilereel_receipt::{Payload, SecretKey};
use tilereel_store::Status::{Added, AlreadyThere, Extended};
use tilereel_store::{Error, Filter};

use crate::games::{game, header, moves_after, played_on};
use crate::{Home, QUIET, id};

impl Home {
    /// Those of the numbered games, by their numbers.
    fn origins(&self) -> Vec<Origin> {
        let mut games = self.listed(&Filter::default());
        games.sort_by_key(|game| game.started);
        games.iter().map(|game| game.origin.unwrap()).collect()
    }

    fn own_games(&self) -> u64 {
        let mut query = StatsQuery::default();
        query.mine = true;
        self.stats(&query).unwrap().games
    }
}

fn signed(log: &Log) -> Log {
    let payload = Payload::of(log, "https://example.org", 1).unwrap();
    log.clone().with_receipt(Some(SecretKey::from_bytes(&[7; 32]).sign(&payload)))
}

#[test]
fn origins_outlast_sittings_rebuilds_and_the_loss_of_either_copy() {
    let home = Home::new();
    home.play(1, 10).0.close().unwrap();
    home.import(&[game(2, 10), game(3, 10)]);
    home.import_as(Mine, &[game(3, 5)]);
    home.import_as(Mine, &[game(4, 10)]);
    home.import_as(Mine, &[game(1, 10)]);
    let expected = [Played, Imported, Mine, Mine];
    for number in 1..=4 {
        let (journal, _) = home.take_up(id(&game(number, 0)), |log| moves_after(log, 3));
        assert_eq!((home.origins(), home.verified()), (expected.to_vec(), 4));
        journal.close().unwrap();
    }
    let games = home.listed(&Filter::default());
    let harms: [fn(&Home); 4] = [
        |home| assert_eq!(home.rebuild(QUIET).unwrap(), 4),
        |home| fs::remove_dir_all(home.sled()).unwrap(),
        |home| fs::remove_file(home.path("store/mirror")).unwrap(),
        |home| fs::write(home.path("store/mirror"), "damaged".repeat(20)).unwrap(),
    ];
    for harm in harms {
        let home = home.copy();
        harm(&home);
        home.doctor(QUIET).unwrap();
        assert_eq!(home.origins(), expected);
        assert_eq!((home.own_games(), home.verified()), (3, 4));
        assert_eq!(home.listed(&Filter::default()), games);
    }
}

#[test]
fn moves_from_outside_never_pass_as_played_here() {
    let home = Home::new();
    let (journal, log) = home.play(1, 10);
    journal.close().unwrap();
    home.import(std::slice::from_ref(&log));
    assert_eq!(home.origins(), [Played]);

    let longer = played_on(log, 10);
    assert!(home.importer().add(vec![longer.clone()]).unwrap().remove(0).unwrap().disowned);
    home.rebuild(QUIET).unwrap();
    assert_eq!((home.origins(), home.own_games()), (vec![Imported], 0));
    assert_eq!(home.own_best(&Summary::of(&longer).unwrap().rule_set()).unwrap(), None);
    home.import_as(Mine, &[longer]);
    assert_eq!((home.origins(), home.own_games(), home.verified()), (vec![Mine], 1, 1));
}

#[test]
fn the_best_game_may_be_an_imported_one_but_never_a_live_one() {
    let home = Home::new();
    let imported = game(1, 60);
    let by_score = Summary::of(&imported).unwrap().rule_set();
    let race = by_score.clone().with_race(Some(8));
    let bests = || [&by_score, &race].map(|it| home.best(it).unwrap().and_then(|best| best.id));
    let (journal, played) = home.play(2, usize::MAX);
    assert_eq!(bests(), [None, None]);

    home.import(std::slice::from_ref(&imported));
    assert_eq!(bests(), [None, Some(id(&imported))]);
    assert_eq!(home.own_best(&race).unwrap(), None);

    journal.close().unwrap();
    assert_eq!(bests()[0], Some(id(&played)));
}

#[test]
fn claiming_a_home_leaves_its_imports_imported() {
    let (other, home) = (Home::with(&[game(2, 10)]), Home::new());
    other.play(1, 10).0.close().unwrap();
    home.importer().add_store_files(other.folder.path(), false).unwrap();
    assert_eq!(home.origins(), [Imported, Imported]);
    home.importer().with_origin(Mine).add_store_files(other.folder.path(), false).unwrap();
    assert_eq!(home.origins(), [Mine, Imported]);
}

#[test]
fn a_receipt_upgrades_a_finished_game_and_is_never_dropped() {
    let (finished, unfinished) = (game(1, usize::MAX), game(2, 10));
    let home = Home::with_own(&[finished.clone(), unfinished.clone()]);
    let offers = [signed(&finished), finished.clone(), signed(&finished), signed(&unfinished)];
    assert_eq!(home.import(&offers), [Extended, AlreadyThere, AlreadyThere, AlreadyThere]);
    home.rebuild(QUIET).unwrap();
    assert_eq!(home.logs().unwrap(), [signed(&finished), unfinished]);
    assert_eq!((home.origins(), home.verified()), (vec![Played; 2], 2));
}

#[test]
fn nothing_is_appended_to_a_game_with_a_receipt() {
    let log = signed(&game(1, 10));
    let home = Home::with(std::slice::from_ref(&log));
    assert!(matches!(home.resume(id(&log)), Err(Error::Signed(_))));
    assert_eq!(home.import(&[played_on(game(1, 10), 5)]), [Added]);
    assert_eq!(home.log(id(&log)).unwrap(), log);
}

#[test]
fn a_receipt_that_does_not_fit_gets_in_by_no_way() {
    let mut renamed = signed(&game(1, 10));
    renamed.append(Event::Named("eve".into()));
    let home = Home::with(&[game(2, 10)]);
    let verdict = home.importer().add(vec![renamed.clone()]).unwrap().remove(0);
    assert!(matches!(verdict, Err(Invalid::Receipt(_))));
    assert!(matches!(home.begin(&renamed), Err(Error::Signed(_))));
    fs::write(home.journal(&renamed), tilereel_engine::reel::encode(&renamed)).unwrap();
    home.doctor(QUIET).unwrap();
    assert_eq!(home.logs().unwrap(), [game(2, 10)]);
}

#[test]
fn a_signed_game_whose_id_is_taken_is_kept_once_without_its_receipt() {
    let home = Home::with(&[game(2, 10).with_id(header(1).id)]);
    assert_eq!(home.import(&[signed(&game(1, 10))]), [Added]);
    assert!(home.take_warnings()[0].contains("without its receipt"));
    assert_eq!((home.import(&[signed(&game(1, 10))]), home.verified()), (vec![AlreadyThere], 2));
}
