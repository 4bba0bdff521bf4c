//! Fair bets on a new tile, which pay off if somebody chose it.

use tilereel_engine::tiles::{Board, Direction};

/// Other odds of a four, as multiples of the true odds.
const OTHER_ODDS: [f64; 7] = [0.0, 0.25, 0.5, 0.75, 1.5, 2.5, 10.0];
pub(super) const ON_VALUE: usize = OTHER_ODDS.len();

/// The shares of a stake that are bet on one of a cell's [`traits`] being high or, if negative, low.
const BOLDNESS: [f64; 6] = [-0.9, -0.4, -0.15, 0.15, 0.4, 0.9];
const TRAITS: usize = 5;
pub(super) const ON_PLACE: usize = TRAITS * BOLDNESS.len();

/// The payouts for a tile that is a four or not, where a four has that `chance`.
pub(super) fn on_value(four: bool, chance: f64) -> [f64; ON_VALUE] {
    OTHER_ODDS.map(|odds| {
        let mean = 1.0 - chance + odds * chance;
        if mean == 0.0 { 1.0 } else { (if four { odds } else { 1.0 }) / mean }
    })
}

/// The payouts for a tile that lands `at` one of the empty cells of `board`, all equally likely.
pub(super) fn on_place(board: &Board, at: (u8, u8), exponent: u8) -> [f64; ON_PLACE] {
    let largest = board.places().max_by_key(|&place| board.exponent(place)).unwrap_or_default();
    let (mut sum, mut least, mut most) = ([0; TRAITS], [u32::MAX; TRAITS], [0; TRAITS]);
    for empty in board.places().filter(|&place| board.exponent(place) == 0) {
        for (index, value) in traits(board, empty, exponent, largest).into_iter().enumerate() {
            sum[index] += value;
            least[index] = least[index].min(value);
            most[index] = most[index].max(value);
        }
    }
    let chosen = traits(board, at, exponent, largest);
    std::array::from_fn(|bet| {
        let (index, boldness) = (bet % TRAITS, BOLDNESS[bet / TRAITS]);
        if least[index] == most[index] {
            return 1.0;
        }
        let mean = f64::from(sum[index]) / f64::from(board.empty_count());
        let worst = f64::from(if boldness > 0.0 { least[index] } else { most[index] });
        1.0 + boldness * (f64::from(chosen[index]) - mean) / (worst - mean).abs()
    })
}

/// What could make a player want a tile `at` that cell: its row and column, its distance from the
/// largest tile, whether a slide would merge it, and how unlike its neighbours it is.
fn traits(board: &Board, at: (u8, u8), exponent: u8, largest: (u8, u8)) -> [u32; TRAITS] {
    let (rows, columns) = board.size();
    let (mut merges, mut unlikeness) = (false, 0);
    for (down, right) in Direction::ALL[..4].iter().map(|direction| direction.step()) {
        let step = |&(row, column): &(u8, u8)| {
            let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            (next.0 < rows && next.1 < columns).then_some(next)
        };
        let ahead = std::iter::successors(step(&at), step).map(|place| board.exponent(place));
        if let Some((cells_between, other)) = ahead.enumerate().find(|&(_, other)| other > 0) {
            merges |= other == exponent;
            unlikeness += u32::from(other.abs_diff(exponent)) * u32::from(cells_between == 0);
        }
    }
    let distance = at.0.abs_diff(largest.0) + at.1.abs_diff(largest.1);
    [at.0.into(), at.1.into(), distance.into(), merges.into(), unlikeness]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bet_is_fair_and_loses_no_more_than_its_stake() {
        let mut board = Board::new(3, 4);
        for (at, exponent) in [((0, 0), 9), ((0, 1), 5), ((1, 0), 1), ((2, 3), 2)] {
            board.place(at, exponent);
        }
        let empty = board.places().filter(|&at| board.exponent(at) == 0);
        let payouts: Vec<_> = empty.map(|at| on_place(&board, at, 1)).collect();
        for bet in 0..ON_PLACE {
            let mean = payouts.iter().map(|payouts| payouts[bet]).sum::<f64>() / 8.0;
            assert!((mean - 1.0).abs() < 1e-12, "bet {bet} has a mean of {mean}");
            assert!(payouts.iter().all(|payouts| payouts[bet] > 0.0));
        }
        for chance in [0.0, 0.1, 0.9, 1.0] {
            for (four, two) in on_value(true, chance).into_iter().zip(on_value(false, chance)) {
                assert!((chance * four + (1.0 - chance) * two - 1.0).abs() < 1e-12);
            }
        }
    }
}
