//! The sizes and times that client and server must agree on.

/// The most bytes in the body of a request.
pub const BODY_BYTES: usize = 64 << 10;
/// The most moves in one request.
pub const BATCH_MOVES: usize = 4096;
/// The referee ends a game so that it has no more moves than this.
pub const GAME_MOVES: usize = 1_000_000;
/// The most rows in one page of a list.
pub const PAGE_ROWS: u32 = 200;

/// How long after a real-time game is made its play time is 0.
pub const COUNTDOWN_MS: u64 = 3000;
/// How far its play time may be ahead of the server's, besides a thousandth of that.
pub const AHEAD_MS: u64 = 100;
/// How far its play time may be behind the server's before the referee ends it.
pub const BEHIND_MS: u64 = 3000;
/// How much of that lag does not count against a game that ranks by time.
pub const FORGIVEN_MS: u64 = 300;
/// How long a game of turns waits for its next move.
pub const IDLE_MS: u64 = 30 * 24 * 60 * 60 * 1000;
