use proptest::prelude::*;
use tilereel_engine::{Event, Game, Impossible, Invalid, Move, verify};

use crate::{config, header, played, results, tries};

fn pieces(game: &Game) -> u64 {
    let Game::Blocks(blocks) = game else { unreachable!() };
    blocks.pieces()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn one_long_time_step_equals_many_short_ones(
        mode in prop::sample::select(&["marathon", "ultra", "classic"][..]),
        level in 1..=15u8,
        tries in tries(b"LRCAFSSDH", 80),
        slice in 1..200u32,
    ) {
        let header = header("blocks", &[("mode", mode), ("level", &level.to_string())], "time");
        let (log, long) = played(header.clone(), tries);
        let sliced = log.moves().flat_map(|step| {
            let waits = std::iter::repeat_n((Move::WAIT, slice), (step.gap_ms / slice) as usize);
            waits.chain([(step.code, step.gap_ms % slice)])
        });
        prop_assert_eq!(results(&played(header, sliced).1, &log), results(&long, &log));
    }

    /// The player repeats any pattern for ever, at any pace, on a field made for kicking upwards.
    #[test]
    fn no_sequence_of_moves_keeps_a_piece_in_play_for_ever(
        piece in "[IJLOSTZ]",
        field in prop::collection::vec("[.#]{9}\\.", 0..6),
        pattern in prop::collection::vec((prop::sample::select(&b"LRCCAAFSH"[..]), 20..499u32), 1..9),
    ) {
        let header = header("blocks", &[("pieces", &piece), ("field", &field.join(","))], "stall");
        let mut game = Game::start(&header).unwrap();
        for &(code, gap_ms) in pattern.iter().cycle() {
            // An impossible move still lets its time pass.
            let _ = game.play(Move { code, gap_ms });
            if pieces(&game) > 0 {
                break;
            }
            // Two pieces, by hold; 22 rows; 16 resets a row; and 3 s to come down from each.
            prop_assert!(game.outcome().ms < 2 * 22 * 16 * 3000);
        }
    }
}

#[test]
fn a_log_whose_player_stalled_gravity_is_invalid() {
    // With no time passing, the piece has 19 rows to go. After five seconds it has only 14.
    let drops = [(b'S', 0); 19];
    let (honest, _) = played(header("blocks", &[("pieces", "O")], "stall"), drops);
    assert_eq!(honest.len(), 19);
    let mut stalled = tilereel_engine::Log::new(honest.header().clone());
    stalled.append(Event::Move(Move { code: Move::WAIT, gap_ms: 5000 }));
    honest.moves().for_each(|step| stalled.append(Event::Move(step)));
    assert!(matches!(
        verify(&stalled),
        Err(Invalid::Move { at: 16, why: Impossible::Blocked, .. })
    ));
}
