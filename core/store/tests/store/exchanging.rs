//! The second law: exchanging exports in any order, any number of times, ends with the same games
//! in every home, each once.

use tilereel_engine::{Event, Kind, Log, Move, Note, verify};
use tilereel_store::Status::{Added, AlreadyThere, Extended};

use crate::games::{Dice, game, has_moves_of, header, played_on, sitting};
use crate::{Home, NOTHING, id, trials};

/// A new game, which may lack a date or an ID as those from other programs do.
fn new_game(number: u64, dice: &mut Dice) -> Log {
    let mut header = header(number);
    header.started = header.started.filter(|_| dice.below(3) > 0);
    header.id = header.id.filter(|_| dice.below(3) > 0);
    played_on(Log::new(header), 5)
}

/// Plays on, only opens, or finishes and names one game of `home`.
fn play_in(home: &Home, at: u64, dice: &mut Dice) -> Option<Log> {
    let mut logs = home.logs().unwrap();
    logs.retain(|log| !verify(log).unwrap().outcome().over);
    let chosen = id(logs.get(dice.below(4) as usize)?);
    let end =
        [Event::Move(Move { code: Move::END, gap_ms: at as u32 }), Event::Named(format!("{at}"))];
    Some(home.sit(chosen, |log| match dice.below(4) {
        0 => sitting(log, 0, at),
        1 => [&sitting(log, 0, at)[..1], &end].concat(),
        _ => sitting(log, 2, at),
    }))
}

#[test]
fn exchanges_end_with_the_same_games_in_every_home_and_each_once() {
    for trial in 0..trials(5) {
        let mut dice = Dice(trial);
        let mut played = vec![new_game(0, &mut dice), new_game(1, &mut dice)];
        let first = Home::with(&played);
        let homes = [first.copy(), first.copy(), first];
        let mut exports = vec![played.clone()];
        for at in 2..36 {
            let home = dice.pick(&homes);
            match dice.below(8) {
                0 => {
                    played.push(new_game(at, &mut dice));
                    home.import(&played[played.len() - 1..]);
                }
                1..5 => played.extend(play_in(home, at, &mut dice)),
                _ => {
                    // An export may be old, partial and in any order.
                    exports.push(dice.pick(&homes).logs().unwrap());
                    let export = if dice.below(3) == 0 {
                        dice.pick(&exports)
                    } else {
                        &exports[exports.len() - 1]
                    };
                    home.import(&Vec::from_iter(export.iter().map(|_| dice.pick(export).clone())));
                }
            }
        }
        for (from, to) in [(0, 1), (1, 2), (2, 0), (0, 1)] {
            homes[to].import(&homes[from].logs().unwrap());
        }

        let moves =
            |log: &Log| (log.header().seed.clone(), log.codes().to_vec(), log.gaps().to_vec());
        let is_last =
            |log: &&Log| !played.iter().any(|it| it.len() > log.len() && has_moves_of(it, log));
        let mut expected: Vec<_> = played.iter().filter(is_last).map(moves).collect();
        expected.sort();
        expected.dedup();
        exports.extend(homes.iter().map(|home| home.logs().unwrap()));
        for home in &homes {
            let mut found: Vec<_> = home.logs().unwrap().iter().map(moves).collect();
            found.sort();
            assert!(
                found == expected,
                "trial {trial}: {} games of {}",
                found.len(),
                expected.len()
            );
            assert!(
                home.import(&exports.concat()).iter().all(|&status| status == AlreadyThere),
                "trial {trial}"
            );
            assert_eq!(home.take_warnings(), NOTHING);
        }
    }
}

#[test]
fn a_split_is_told_once_and_each_half_can_go_on() {
    let (here, original) = (Home::with(&[game(1, 9)]), id(&game(1, 0)));
    let there = here.copy();
    here.sit(original, |log| sitting(log, 3, 1));
    let theirs = there.sit(original, |log| sitting(log, 3, 2));
    let import = |log| here.importer().add(vec![log]).unwrap().remove(0).unwrap();
    let split = import(theirs);
    assert_eq!((split.status, split.split_from), (Added, Some(original)));

    let further = import(there.sit(original, |log| sitting(log, 3, 3)));
    assert_eq!((further.status, further.split_from), (Extended, None));
    assert_eq!((further.summary.id, here.verified()), (split.summary.id, 2));
}

#[test]
fn another_name_or_id_does_not_make_another_game() {
    let log = game(1, 10_000);
    let home = Home::with(std::slice::from_ref(&log));
    let mut renamed = log.clone();
    renamed.append(Event::Named("mallory".into()));
    let mut noted = renamed.clone();
    noted.append(Event::Note(Note::Hint));
    let copies =
        vec![renamed.clone().with_id(None), renamed.clone().with_id(header(2).id), renamed, noted];
    for imported in home.importer().add(copies).unwrap().into_iter().map(Result::unwrap) {
        assert_eq!((imported.status, imported.summary.id), (AlreadyThere, header(1).id));
        assert_eq!(imported.stored_player.as_deref(), Some("ada"));
    }
    assert_eq!(home.logs().unwrap(), [log]);
}

#[test]
fn the_same_moves_played_at_another_time_are_another_game() {
    let log = game(1, 10);
    let mut later = log.header().clone();
    (later.id, later.started) = (header(2).id, header(2).started);
    let mut again = Log::new(later);
    log.moves().for_each(|step| again.append(Event::Move(step)));
    assert_eq!(Home::new().import(&[log, again]), [Added, Added]);
}

#[test]
fn an_import_never_takes_a_hint_away() {
    let home = Home::with(&[game(1, 9)]);
    let hinted = home.sit(id(&game(1, 0)), |_| vec![Event::Note(Note::Hint)]);
    assert_eq!(home.import(&[game(1, 9), game(1, 20)]), [AlreadyThere, Added]);
    assert_eq!(home.log(id(&hinted)).unwrap(), hinted);
}

#[test]
fn time_that_passed_in_a_game_that_was_only_opened_does_not_split_it() {
    let mut header = header(1);
    header.game = Kind::named("blocks").unwrap();
    let with = |codes: &[u8]| {
        let mut log = Log::new(header.clone());
        codes.iter().for_each(|&code| log.append(Event::Move(Move { code, gap_ms: 100 })));
        log
    };
    let (opened, played) = (with(b"L..."), with(b"L.R"));
    assert_eq!(Home::new().import(&[opened.clone(), played.clone()]), [Added, Extended]);
    assert_eq!(Home::new().import(&[played, opened]), [Added, AlreadyThere]);
}
