//! Games and players for the tests and the benchmarks.

#![allow(dead_code, reason = "each test and benchmark uses its own share")]

pub(crate) mod tables;

use std::ops::ControlFlow;

use tilereel_coach::{BlocksReview, Player, Review, TilesReview, review};
use tilereel_engine::tiles::{Board, Direction};
use tilereel_engine::{Dice, Event, Game, Header, Kind, Log, Move, OptionValue, Start};

/// The header for a game and its options, written as `2048 size=3x3 fours=50`.
pub(crate) fn header(rules: &str, seed: &str) -> Header {
    let mut words = rules.split_whitespace();
    let mut header = Header::new(words.next().and_then(Kind::named).expect("a game's name"));
    for word in words {
        let (name, value) = word.split_once('=').expect("an option is name=value");
        header.options.set(name, OptionValue::Text(value.into()));
    }
    header.seed = Some(seed.into());
    header
}

/// A game of 2048 that starts from these tiles.
pub(crate) fn position(board: [[u32; 4]; 4], seed: &str) -> Header {
    let mut header = header("2048", seed);
    header.start = Some(Start::new(board.map(Vec::from).into(), 0, 0));
    header
}

/// A log of these moves, each `gap_ms` after the one before.
pub(crate) fn log_of(header: Header, codes: &str, gap_ms: u32) -> Log {
    let mut log = Log::new(header);
    codes.bytes().for_each(|code| log.append(Event::Move(Move { code, gap_ms })));
    log
}

/// A way to play.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Style {
    /// Any possible slide.
    Random,
    /// The slide that scores most at once.
    Greedy,
    /// The coach's own player, at this depth.
    Coach(Option<u8>),
    /// The same without the trained network.
    Heuristic(Option<u8>),
    /// The first that is possible of down, left, right and up.
    Corner,
}

impl Style {
    /// Plays until the game is over or the log has `most` moves.
    pub(crate) fn play(self, header: Header, most: usize) -> (Log, Game) {
        self.play_with_slips(header, most, 0)
    }

    /// The same, but about so many moves in 1,000 are made at random.
    pub(crate) fn play_with_slips(self, header: Header, most: usize, slips: u32) -> (Log, Game) {
        let mut dice = Dice::new(&format!("slips of {:?}", header.seed));
        let mut game = Game::start(&header).expect("a valid header");
        let mut log = Log::new(header);
        let mut player = match self {
            Self::Coach(depth) => Player::new(depth),
            Self::Heuristic(depth) => Player::heuristic(depth),
            _ => Player::heuristic(None),
        };
        while log.len() < most {
            let step = match self {
                _ if dice.below(1000) < slips => Self::Random.unthinking_move(&game, log.len()),
                Self::Coach(_) | Self::Heuristic(_) => player.choose(&game),
                _ => self.unthinking_move(&game, log.len()),
            };
            let Some(step) = step else { break };
            game.play(step).expect("players choose possible moves");
            log.append(Event::Move(step));
        }
        (log, game)
    }

    fn unthinking_move(self, game: &Game, salt: usize) -> Option<Move> {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

        let Game::Tiles(tiles) = game else { return None };
        let slides = tiles.variant().directions().iter().filter_map(|&direction| {
            let (_, points) = tiles.variant().slide(tiles.board(), direction)?;
            let chance = (salt, tiles.spawned().next(), direction.code());
            let chance = BuildHasherDefault::<DefaultHasher>::default().hash_one(chance);
            let liking = match self {
                Self::Greedy => points,
                Self::Corner => b"URLD".iter().position(|&code| code == direction.code())? as u64,
                _ => 0,
            };
            Some((liking, chance, direction.code()))
        });
        slides.max().map(|(_, _, code)| Move { code, gap_ms: 0 })
    }
}

/// Each slide of a log without undos, with the board that it was made on.
pub(crate) fn slides(log: &Log) -> Vec<(Board, Direction)> {
    let mut game = Game::start(log.header()).expect("a valid header");
    let slide = |step: Move| {
        let Game::Tiles(tiles) = &game else { panic!("a game of tiles") };
        let board = *tiles.board();
        game.play(step).expect("a possible move");
        (board, Direction::from_code(step.code).expect("a slide"))
    };
    log.moves().map(slide).collect()
}

pub(crate) fn review_tiles(log: &Log, depth: Option<u8>) -> TilesReview {
    match review(log, depth, &|_, _| ControlFlow::Continue(())) {
        Ok(Review::Tiles(review)) => review,
        other => panic!("expected a review of tiles, got {other:?}"),
    }
}

pub(crate) fn review_blocks(log: &Log) -> BlocksReview {
    match review(log, None, &|_, _| ControlFlow::Continue(())) {
        Ok(Review::Blocks(review)) => review,
        other => panic!("expected a review of blocks, got {other:?}"),
    }
}

/// A board from its rows, written as `2 0/4 8`.
pub(crate) fn board(text: &str) -> Board {
    let rows = text.split('/').count();
    let values: Vec<u64> = text.split([' ', '/']).map(|value| value.parse().unwrap()).collect();
    let mut board = Board::new(rows as u8, (values.len() / rows) as u8);
    for (at, value) in board.places().zip(values) {
        board.place(at, value.checked_ilog2().unwrap_or(0) as u8);
    }
    board
}

/// A report of progress that never cancels.
pub(crate) fn go_on(_done: u64, _total: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
