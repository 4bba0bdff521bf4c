//! Telling the coach's own players from others.

mod common;

use common::{Style, header};
use tilereel_coach::{Agreement, DEPTHS};
use tilereel_engine::Mark;

fn agreement(style: Style, rules: &str, moves: usize) -> Option<Agreement> {
    Agreement::of(&style.play(header(rules, "1"), moves).0)
}

#[test]
fn both_players_are_caught_at_every_depth() {
    for depth in DEPTHS.map(Some) {
        for (style, network) in [(Style::Coach(depth), true), (Style::Heuristic(depth), false)] {
            let found = agreement(style, "2048", 120).unwrap();
            assert_eq!((found.same, found.network), (found.choices, network), "{style:?}");
            assert!(found.warning().unwrap().contains("100% of"));
        }
    }
}

#[test]
fn the_heuristic_is_caught_under_other_rules() {
    for rules in ["2048 size=3x3", "2048 size=5x5", "2048 fours=50", "1024"] {
        let found = agreement(Style::Coach(Some(3)), rules, 130).expect(rules);
        assert!(found.warning().is_some() && !found.network, "{rules}: {found}");
    }
}

#[test]
fn a_few_moves_of_ones_own_do_not_hide_the_rest() {
    let (log, _) = Style::Coach(Some(2)).play_with_slips(header("2048", "1"), 600, 60);
    let found = Agreement::of(&log).unwrap();
    assert!(found.same < found.choices && found.warning().is_some(), "{found}");
}

#[test]
fn other_ways_to_play_are_not_flagged() {
    for style in [Style::Random, Style::Greedy, Style::Corner] {
        let found = agreement(style, "2048 size=4x5", 200).unwrap();
        assert_eq!(found.warning(), None, "{style:?}");
    }
}

#[test]
fn nothing_is_said_of_a_short_game_a_narrow_board_blocks_or_a_declared_bot() {
    let bot = Style::Coach(Some(1));
    for (rules, moves) in [("2048", 70), ("2048 size=2x10", 200), ("blocks", 200)] {
        assert_eq!(agreement(bot, rules, moves), None, "{rules}");
    }
    let mut declared = header("2048", "1");
    declared.marks = declared.marks.with(Mark::Bot);
    assert_eq!(Agreement::of(&bot.play(declared, 200).0), None);
}
