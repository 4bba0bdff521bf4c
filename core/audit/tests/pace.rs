//! Pace warns of what no person can do, and of nothing that a keyboard or a coarse clock explains.

use tilereel_audit::{audit, doubts};
use tilereel_engine::{Event, Header, Kind, Log, Mark, Move, Note};

/// Pace reads only codes and times, so these moves need not be possible.
fn extend(log: &mut Log, codes: &str, gaps: &[u32], moves: usize) {
    for (code, &gap_ms) in codes.bytes().cycle().zip(gaps.iter().cycle()).take(moves) {
        log.append(Event::Move(Move { code, gap_ms }));
    }
}

fn played(header: Header, codes: &str, gaps: &[u32], moves: usize) -> Log {
    let mut log = Log::new(header);
    extend(&mut log, codes, gaps, moves);
    log
}

fn foreign() -> Header {
    let mut header = Header::default();
    header.marks = header.marks.with(Mark::Foreign);
    header
}

fn warns(log: &Log) -> bool {
    !audit(log).warnings.is_empty()
}

#[test]
fn a_burst_shows_as_the_fastest_pace_only() {
    let mut log = played(Header::default(), "LD", &[500], 210);
    extend(&mut log, "LD", &[100], 50);
    let pace = audit(&log).pace.unwrap();
    assert_eq!((pace.typical, pace.fastest), (2.0, 10.0));
    assert!(!warns(&log));
}

#[test]
fn a_program_is_too_fast_but_a_held_or_mashed_key_is_not() {
    let log = played(Header::default(), "LDRD", &[10], 60);
    assert_eq!(
        audit(&log).warnings,
        ["50 changes of direction in a row took 0.50 s. \
          No person keeps up more than 50 a second for so many."]
    );
    assert!(warns(&played(Header::default(), "LDRD", &[30], 1000)));
    assert!(!warns(&played(Header::default(), "LDRD", &[40], 5000)));
    assert!(!warns(&played(Header::default(), "LLLLLLLLDDDDDDDD", &[10], 5000)));
}

#[test]
fn blocks_is_judged_by_its_pieces() {
    let blocks = || Header::new(Kind::named("blocks").unwrap());
    let piece = |ms| [ms, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    assert!(!warns(&played(blocks(), "LLLLCSSSSSSD", &piece(125), 1200)));
    assert!(warns(&played(blocks(), "LLLLCSSSSSSD", &piece(90), 1200)));
}

#[test]
fn another_programs_clock_raises_no_warning() {
    assert_eq!(audit(&played(Header::default(), "LD", &[0], 500)).pace, None);

    let seconds = played(foreign(), "LD", &[0, 0, 0, 0, 1000], 500);
    assert_eq!(audit(&seconds).pace.unwrap().typical, 5.0);
    assert!(!warns(&seconds));

    let mut partly_timed = played(foreign(), "LD", &[0], 500);
    extend(&mut partly_timed, "LD", &[250], 100);
    assert_eq!(audit(&partly_timed).pace.unwrap().fastest, 4.0);

    let mut continued = played(foreign(), "LD", &[0], 500);
    continued.append(Event::Note(Note::Resumed(1)));
    extend(&mut continued, "LD", &[250], 100);
    assert!(!warns(&continued));
}

#[test]
fn missing_times_raise_a_warning_unless_a_mark_explains_them() {
    let mut log = played(Header::default(), "LD", &[0], 60);
    let warning = "60 moves have no time, as when a program has played them.";
    assert_eq!(audit(&log).warnings, [warning]);
    log.append(Event::Note(Note::Resumed(1)));
    extend(&mut log, "LD", &[250], 1);
    assert_eq!(audit(&log).warnings, [warning]);

    let mut bot = Header::default();
    bot.marks = bot.marks.with(Mark::Bot);
    let doubts = doubts(&played(bot, "LD", &[0], 60));
    assert!(doubts.warnings.is_empty() && doubts.doubtful_time);
}

#[test]
fn a_burst_is_found_wherever_it_lies() {
    for before in 0..60 {
        let mut log = played(Header::default(), "LD", &[60_000], before * 2);
        extend(&mut log, "LD", &[19], 50);
        extend(&mut log, "LD", &[60_000], 100);
        assert!(doubts(&log).doubtful_time, "after {before} pairs of moves");
    }
}

#[test]
fn making_a_fork_is_no_suspension() {
    let mut fresh = Header::default();
    fresh.started = Some(5);
    let mut fork = played(Header::default(), "LD", &[250], 4).fork(2, fresh);
    assert_eq!(audit(&fork).suspensions, 0);
    fork.append(Event::Note(Note::Suspended(6)));
    fork.append(Event::Note(Note::Resumed(7)));
    assert_eq!(audit(&fork).suspensions, 1);
}
