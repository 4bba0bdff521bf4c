//! The player and the review of blocks.

mod common;

use common::{Style, header, log_of, review_blocks};
use tilereel_coach::{BlocksReview, Player, splits};
use tilereel_engine::{Event, Game, Header, Move};

fn reviewed(options: &str, codes: &str) -> BlocksReview {
    review_blocks(&log_of(header(&format!("blocks {options}"), "1"), codes, 50))
}

/// Each fault as `played -> best`.
fn faults(options: &str, codes: &str) -> Vec<String> {
    let faults = reviewed(options, codes).mistakes.into_iter();
    faults.map(|fault| format!("{} -> {}", fault.played, fault.best)).collect()
}

fn clears(review: &BlocksReview) -> Vec<(&str, u64)> {
    let happened = review.clears.iter().filter(|clears| clears.count > 0);
    happened.map(|clears| (clears.name.as_str(), clears.count)).collect()
}

#[test]
fn the_player_wins_every_mode_that_can_be_won() {
    let modes = ["mode=sprint", "mode=marathon", "mode=marathon level=15", "mode=ultra"];
    for options in modes.into_iter().chain(["mode=dig", "mode=dig rows=100"]) {
        let (_, game) = Style::Coach(None).play(header(&format!("blocks {options}"), "1"), 9000);
        assert!(game.outcome().won, "{options}: {:?}", game.outcome());
        assert_eq!(Player::new(None).choose(&game), None);
    }
}

#[test]
fn the_player_clears_lines_in_classic() {
    let (_, game) = Style::Coach(None).play(header("blocks mode=classic", "1"), 500);
    assert!(!game.outcome().over && game.outcome().figures[0] > 30, "{:?}", game.outcome());
}

/// The player's moves until `pieces` pieces have locked.
fn moves_for(pieces: u64, header: Header) -> Vec<u8> {
    let (mut game, mut player, mut codes) =
        (Game::start(&header).unwrap(), Player::new(None), vec![]);
    while game.outcome().figures[1] < pieces {
        let step = player.choose(&game).unwrap();
        game.play(step).unwrap();
        codes.push(step.code);
    }
    codes
}

#[test]
fn the_player_does_not_see_past_the_previews() {
    const PIECES: &str = "TSZLJIOLTIZOSJ";
    for (mode, previews) in [("marathon", 5), ("classic", 1)] {
        for placed in 1..=PIECES.len() - previews {
            // The games agree on all that shows until so many pieces are placed, and on no more.
            let shown = &PIECES[..placed + previews];
            let game = |hidden: &str| {
                header(&format!("blocks mode={mode} pieces={shown}{hidden}"), hidden)
            };
            let moves = |pieces: usize, hidden| moves_for(pieces as u64, game(hidden));
            for hidden in ["J", "L", "O", "S", "T", "Z"] {
                assert_eq!(moves(placed, hidden), moves(placed, "I"), "{mode}: {shown}{hidden}");
            }
            assert_ne!(moves(shown.len() + 5, "O"), moves(shown.len() + 5, "I"));
        }
    }
}

#[test]
fn a_piece_that_turns_a_million_times_at_the_wall_is_reviewed_in_one_pass() {
    let codes = format!("LLLL{}D", "C".repeat(1_000_000));
    let review = review_blocks(&log_of(header("blocks pieces=O", "1"), &codes, 0));
    assert_eq!((review.keys_per_piece, &*review.mistakes[0].best), (1_000_002.0, "DAS left"));
}

#[test]
fn needless_keys_are_faults() {
    assert_eq!(faults("pieces=T", "LLRD"), ["left, left, right -> left"]);
    assert_eq!(faults("pieces=T", "CCCD"), ["CW, CW, CW -> CCW"]);
    assert_eq!(faults("pieces=O", "CD"), ["CW -> just drop"]);
    assert_eq!(faults("pieces=O", "LLLD"), ["left, left, left -> DAS left, right"]);
    assert_eq!(faults("pieces=S", "CLD"), ["CW, left -> CCW"]);

    let review = reviewed("pieces=OOO", "DLRDLLLLD");
    assert_eq!((review.mistakes[0].at, review.mistakes[0].piece), (4, 'O'));
    assert_eq!((review.accuracy, review.keys_per_piece), (66.7, 2.0));
}

#[test]
fn a_run_to_the_wall_is_one_key_even_across_a_turn() {
    for codes in ["LLLD", "RRRRD", "LLLRD", "CLLLLD", "LLCLLD", "LLLCLD", "LLLCD"] {
        assert_eq!(faults("pieces=T", codes), [""; 0], "{codes}");
    }
}

#[test]
fn the_half_turn_is_asked_only_of_those_who_use_it() {
    assert_eq!(faults("pieces=TT", "CCDCCD"), [""; 0]);
    assert_eq!(faults("pieces=TT", "FDCCD"), ["CW, CW -> 180"]);
}

#[test]
fn hold_starts_the_count_again() {
    assert_eq!(faults("pieces=TO", "LRLRHLD"), [""; 0]);
    assert_eq!(reviewed("pieces=TO", "LRLRHLD").keys_per_piece, 7.0);
}

#[test]
fn tucks_and_spins_are_not_faults() {
    let tuck = format!("RR{}LLD", "S".repeat(19));
    assert_eq!(faults("pieces=O field=######....,..........,..........", &tuck), [""; 0]);

    let spin = format!("C{}CD", "S".repeat(18));
    let review = reviewed("pieces=T field=####......,###...####,####.#####", &spin);
    assert_eq!((clears(&review), review.accuracy), (vec![("T-spin", 1)], 100.0));
}

#[test]
fn locks_between_two_moves_all_count() {
    let mut log = log_of(header("blocks pieces=OO field=####..####,####..####", "1"), "", 0);
    log.append(Event::Move(Move { code: Move::END, gap_ms: u32::MAX }));

    let review = review_blocks(&log);
    assert_eq!(clears(&review), [("double", 1), ("all clear", 1)]);
    assert_eq!(review.keys_per_piece, 0.0);
}

#[test]
fn a_sprint_has_four_splits_and_figures_that_add_up() {
    let (log, game) = Style::Coach(None).play(header("blocks mode=sprint", "2"), 9000);
    let (review, outcome) = (review_blocks(&log), game.outcome());
    assert_eq!(review.splits, splits(&log));
    assert!(review.splits.len() == 4 && review.splits.is_sorted());
    assert_eq!(review.splits[3], outcome.ms);

    let lines: u64 = (1..=4).zip(&review.clears).map(|(lines, clears)| lines * clears.count).sum();
    assert_eq!(lines, outcome.figures[0]);
    let pace = 1000.0 * outcome.figures[1] as f64 / outcome.ms as f64;
    assert!((review.pieces_per_second - pace).abs() < 0.01);
    assert_eq!(review.pace.last().map(|pace| pace.ms), Some(outcome.ms));
}

#[test]
fn a_log_without_times_has_no_pace() {
    let log = log_of(header("blocks", "1"), "LDRRDD", 0);
    let review = review_blocks(&log);
    assert_eq!((review.pieces_per_second, review.pace.len()), (0.0, 0));
    assert!(splits(&log_of(header("2048", "1"), "LD", 0)).is_empty());
}
