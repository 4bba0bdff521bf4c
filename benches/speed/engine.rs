//! The engine alone: replaying, seeking, and the size of a log.

use std::hint::black_box;

use tilereel_coach::Player;
use tilereel_engine::{Event, Game, Header, Kind, Log, Move, Timeline, reel, verify};

use super::support::games::{Chance, cornered, header};
use super::{baseline, time_ms};

pub(super) fn run() {
    let bare = baseline::ns_a_move();
    println!("baseline: {bare:.1} ns a move");
    let mut chance = Chance(1);
    let short = (0..10_000)
        .map(|seed| cornered(header("2048", "4", &seed.to_string()), usize::MAX, &mut chance));
    let short: Vec<Log> = short.collect();
    let long: Vec<Log> =
        (0..200).map(|seed| by_the_engine(header("2048", "4", &seed.to_string()))).collect();
    for logs in [&short, &long] {
        let moves: usize = logs.iter().map(Log::len).sum();
        let ms = time_ms(9, || logs.iter().for_each(|log| drop(black_box(verify(log).unwrap()))));
        let (ns, length) = (ms * 1e6 / moves as f64, moves / logs.len());
        println!("4x4 games of {length} moves: {ns:.1} ns a move, {:.2}x the baseline", ns / bare);
    }

    let lifetime = cornered(header("2048", "10", "long"), 120_000, &mut chance);
    println!(
        "120,000 moves on 10x10: replayed in {:.1} ms",
        time_ms(9, || drop(black_box(verify(&lifetime))))
    );
    let timeline = Timeline::new(lifetime).unwrap();
    let seeks =
        (0..120_000).step_by(997).map(|at| time_ms(3, || drop(black_box(timeline.after(at)))));
    println!("  the slowest seek: {:.2} ms", seeks.fold(0.0, f64::max));

    let mut blocks = Header::new(Kind::named("blocks").unwrap());
    blocks.seed = Some("size".into());
    for (name, logs) in [("2048", short), ("blocks", vec![by_the_engine(blocks)])] {
        let (mut bytes, mut moves) = (0, 0);
        for log in logs {
            let header_bytes = reel::encode(&Log::new(log.header().clone())).len();
            let timed = at_a_persons_pace(log.header().clone(), &log, &mut chance);
            (bytes, moves) = (bytes + reel::encode(&timed).len() - header_bytes, moves + log.len());
        }
        println!("{name} at a person's pace: {:.2} bytes a move", bytes as f64 / moves as f64);
    }
}

/// The moves of `log` under `header`, with a person's times.
pub(super) fn at_a_persons_pace(header: Header, log: &Log, chance: &mut Chance) -> Log {
    let mut timed = Log::new(header);
    for &code in log.codes() {
        timed.append(Event::Move(Move { code, gap_ms: chance.gap_ms() }));
    }
    timed
}

pub(super) fn by_the_engine(header: Header) -> Log {
    let (mut game, mut player) = (Game::start(&header).unwrap(), Player::heuristic(Some(1)));
    let mut log = Log::new(header);
    while let Some(step) = player.choose(&game) {
        game.play(step).unwrap();
        log.append(Event::Move(step));
    }
    log
}
