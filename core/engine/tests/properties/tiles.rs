use proptest::prelude::*;
use tilereel_engine::tiles::{Board, Direction};
use tilereel_engine::{Event, Game, Impossible, Invalid, Move, Spawn, Start, Verdict, verify};

use crate::{config, header, played, results, tries};

/// The rule as the manual words it, one lane at a time.
fn slide_by_the_book(board: &Board, direction: Direction) -> (Board, u64) {
    let (rows, columns) = board.size();
    let (down, right) = direction.step();
    let step = |(row, column): (u8, u8), way: i8| {
        let at = (row.checked_add_signed(down * way)?, column.checked_add_signed(right * way)?);
        (at.0 < rows && at.1 < columns).then_some(at)
    };
    let (mut slid, mut points) = (Board::new(rows, columns), 0);
    for edge in board.places().filter(|&at| step(at, 1).is_none()) {
        let lane = || std::iter::successors(Some(edge), |&at| step(at, -1));
        let mut tiles = lane().map(|at| board.exponent(at)).filter(|&tile| tile > 0).peekable();
        for at in lane() {
            let Some(tile) = tiles.next() else { break };
            let merges = tiles.next_if_eq(&tile).is_some();
            slid.place(at, tile + u8::from(merges));
            points += if merges { 2 << tile } else { 0 };
        }
    }
    (slid, points)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn all_lanes_at_once_equal_one_lane_at_a_time(
        rows in 2..=10u8, columns in 2..=10u8, tiles in prop::collection::vec(0..4u8, 100), base in 0..20u8,
    ) {
        let mut board = Board::new(rows, columns);
        for (at, tile) in board.places().zip(tiles).filter(|&(_, tile)| tile > 0) {
            board.place(at, base + tile);
        }
        for direction in Direction::ALL {
            prop_assert_eq!(board.slide(direction), slide_by_the_book(&board, direction));
        }
    }

    /// `verify` takes whichever fast path this processor has, if any, and `played` never does.
    /// The tests in `tiles::fast` hold each path to the plain rules.
    #[test]
    fn verifying_equals_playing_move_by_move(
        seed in "[a-z]{4}",
        fours in prop::sample::select(&["0", "10", "100"][..]),
        corner in prop::sample::select(&[0u32, 8192, 16_384, 32_768, 65_536][..]),
        runs in prop::collection::vec((tries(b"LDLDRU", 120), 0..40usize), 1..4),
    ) {
        let mut header = header("2048", &[("fours", fours)], &seed);
        if corner > 0 {
            let board = vec![vec![2, 0, 0, 0], vec![0; 4], vec![corner / 2, 0, 0, 0], vec![corner, corner / 4, corner / 4, 0]];
            header.start = Some(Start::new(board, 5, 7));
        }
        let tries = runs.into_iter().flat_map(|(slides, undos)| slides.into_iter().chain(vec![(b'<', 1); undos]));
        let (log, plain) = played(header, tries);
        let fast = verify(&log).unwrap();
        prop_assert_eq!(results(&fast, &log), results(&plain, &log));
        let (Game::Tiles(fast), Game::Tiles(plain)) = (fast, plain) else { unreachable!() };
        prop_assert!(fast.spawned().eq(plain.spawned()));
    }

    #[test]
    fn verifying_equals_playing_move_by_move_at_every_size(
        seed in "[a-z]{4}", rows in 2..=10u8, columns in 2..=10u8, tries in tries(b"LDRU", 1500),
    ) {
        let size = format!("{rows}x{columns}");
        let (log, plain) = played(header("2048", &[("size", &size), ("fours", "40")], &seed), tries);
        prop_assert_eq!(results(&verify(&log).unwrap(), &log), results(&plain, &log));
    }

    #[test]
    fn verifying_names_the_first_impossible_move(seed in "[a-z]{4}", size in "[345]", tries in tries(b"LDRU", 300)) {
        let (valid, _) = played(header("2048", &[("size", &size)], &seed), tries.iter().copied().take(40));
        let mut log = valid.clone();
        tries.iter().for_each(|&(code, gap_ms)| log.append(Event::Move(Move { code, gap_ms })));
        let mut game = Game::start(log.header()).unwrap();
        let plain = log.moves().position(|step| game.play(step).is_err());
        match verify(&log) {
            Err(Invalid::Move { at, game: found, .. }) => {
                prop_assert_eq!(Some(at - 1), plain);
                prop_assert_eq!(results(&found, &log), results(&game, &log));
            }
            other => prop_assert!(other.is_ok() && plain.is_none()),
        }
    }

    #[test]
    fn undone_moves_leave_no_trace(seed in "[a-z]{4}", tries in tries(b"LDRUQEZC<<<", 300)) {
        let header = header("1024", &[("size", "6")], &seed);
        let (log, game) = played(header.clone(), tries.into_iter().map(|(code, _)| (code, 0)));
        let mut standing = Vec::new();
        for &code in log.codes() {
            if code == Move::UNDO { standing.pop(); } else { standing.push((code, 0)) }
        }
        prop_assert_eq!(results(&played(header, standing).1, &log), results(&game, &log));
    }
}

#[test]
fn two_32768_tiles_merge_in_a_long_run() {
    let mut header = header("2048", &[], "big");
    header.start = Some(Start::new(
        vec![vec![0; 4], vec![0; 4], vec![0; 4], vec![32_768, 32_768, 0, 0]],
        0,
        0,
    ));
    let (log, _) = played(header, b"LDRD".repeat(15).into_iter().map(|code| (code, 0)));
    assert!(log.len() > 32);
    assert_eq!(verify(&log).unwrap().outcome().figures, [65_536]);
}

#[test]
fn a_long_game_can_be_taken_back_to_its_start() {
    let header = header("2048", &[("size", "10")], "long");
    let slides = b"LDRU".repeat(1500).into_iter();
    let (log, game) = played(header.clone(), slides.chain([b'<'; 7000]).map(|code| (code, 0)));
    assert_eq!(log.len(), 12_000);
    assert_eq!(results(&game, &log), results(&Game::start(&header).unwrap(), &log));
}

#[test]
fn listed_tiles_are_legal_until_the_list_or_the_room_runs_out() {
    let mut header = header("2048", &[("size", "2x3")], "");
    header.seed = None;
    header.spawns = [(0, 0, 2), (0, 2, 2), (1, 1, 4), (1, 1, 2), (1, 0, 2)]
        .map(|spawn| Spawn::try_from(spawn).unwrap())
        .into();
    // The undo does not rewind the list: R gets the tile at (1, 1) that L would have had next.
    let (log, mut game) = played(header, [(b'L', 0), (b'<', 0), (b'R', 0)]);
    assert_eq!(results(&game, &log)["board"], serde_json::json!([[0, 0, 4], [0, 2, 0]]));
    assert_eq!(Verdict::of_valid(&log), Verdict::Legal);
    assert_eq!(game.play(Move { code: b'L', gap_ms: 0 }), Err(Impossible::BadSpawn));
    game.play(Move { code: b'D', gap_ms: 0 }).unwrap();
    assert_eq!(game.play(Move { code: b'U', gap_ms: 0 }), Err(Impossible::NoSpawn));
}
