//! Seeded games of 2048 with listed tiles, honest or doctored.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilereel_audit::audit;
use tilereel_engine::tiles::{Board, Direction};
use tilereel_engine::{Event, Header, Log, Move, OptionValue, Spawn, verify};

/// Who picks the tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Dealer {
    Honest,
    NoFours,
    /// This many tiles in 100 go where the next slide can leave the most room.
    Kind(u32),
    /// Every tile goes as far from the player's corner as it can.
    OutOfTheWay,
}

/// How many of `games` games are flagged, and their mean length. Each stops at `most_moves`.
pub(crate) fn flagged(dealer: Dealer, side: u8, most_moves: usize, games: u64) -> (u64, u64) {
    let (mut flagged, mut moves) = (0, 0);
    for seed in 0..games {
        let log = play(dealer, side, most_moves, &mut ChaCha8Rng::seed_from_u64(seed));
        verify(&log).expect("doctored games are legal too");
        flagged += u64::from(!audit(&log).warnings.is_empty());
        moves += log.len() as u64;
    }
    (flagged, moves / games)
}

fn play(dealer: Dealer, side: u8, most_moves: usize, dice: &mut ChaCha8Rng) -> Log {
    let mut header = Header::default();
    header.options.set("size", OptionValue::Number(side.into()));
    let mut board = Board::new(side, side);
    header.spawns.extend([(); 2].map(|()| dealer.spawn(&mut board, dice)));
    let mut moves = Vec::new();
    while let Some((direction, slid)) = greedy(&board).filter(|_| moves.len() < most_moves) {
        board = slid;
        moves.push(Move { code: direction.code(), gap_ms: 0 });
        header.spawns.push(dealer.spawn(&mut board, dice));
    }
    let mut log = Log::new(header);
    moves.into_iter().for_each(|step| log.append(Event::Move(step)));
    log
}

/// The slide that leaves the most room, by preference towards the top left.
fn greedy(board: &Board) -> Option<(Direction, Board)> {
    [Direction::Down, Direction::Right, Direction::Left, Direction::Up]
        .into_iter()
        .map(|direction| (direction, board.slide(direction).0))
        .filter(|(_, slid)| slid != board)
        .max_by_key(|(_, slid)| slid.empty_count())
}

impl Dealer {
    fn spawn(self, board: &mut Board, dice: &mut ChaCha8Rng) -> Spawn {
        let four = dice.next_u32().is_multiple_of(10) && !matches!(self, Self::NoFours);
        let exponent = 1 + u8::from(four);
        let mut empty: Vec<_> = board.places().filter(|&at| board.exponent(at) == 0).collect();
        let first = dice.next_u32() as usize % empty.len();
        empty.rotate_left(first);
        let room_after = |&at: &(u8, u8)| {
            let mut board = *board;
            board.place(at, exponent);
            greedy(&board).map(|(_, slid)| slid.empty_count())
        };
        let at = match self {
            Self::Kind(share) if dice.next_u32() % 100 < share => {
                empty.into_iter().max_by_key(room_after)
            }
            Self::OutOfTheWay => empty.into_iter().max_by_key(|(row, column)| row + column),
            _ => empty.first().copied(),
        };
        let at = at.expect("a slide leaves an empty cell");
        board.place(at, exponent);
        Spawn::new(at.0, at.1, 1 << exponent).expect("it is a 2 or a 4 on the board")
    }
}
