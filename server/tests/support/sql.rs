//! A connection to a server's database, behind its back.

use std::path::Path;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, query_scalar};
use tokio::runtime::{Builder, Runtime};

pub(crate) struct Sql {
    connection: Option<AnyConnection>,
    runtime: Runtime,
}

impl Sql {
    pub(crate) fn open(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        Self { connection: Some(runtime.block_on(AnyConnection::connect(url)).unwrap()), runtime }
    }

    pub(crate) fn sqlite(folder: &Path) -> Self {
        let mut sql = Self::open(&format!("sqlite:{}", folder.join("referee.sqlite").display()));
        sql.execute("PRAGMA busy_timeout = 60000");
        sql
    }

    pub(crate) fn execute(&mut self, sql: &str) {
        let connection = self.connection.as_mut().unwrap();
        self.runtime.block_on(connection.execute(AssertSqlSafe(sql))).unwrap();
    }

    /// The first column of each row.
    pub(crate) fn numbers(&mut self, sql: &'static str) -> Vec<i64> {
        let rows = query_scalar(sql).fetch_all(self.connection.as_mut().unwrap());
        self.runtime.block_on(rows).unwrap()
    }

    /// Copies the only game, which must have ended with no score, for so many new `players`. Each
    /// gets so many `games`, with scores below 100,000.
    ///
    /// All their places are counted into one section, which the next new place divides.
    pub(crate) fn copy_the_game(&mut self, players: u32, games: u32) {
        let numbers = |count: u32| {
            format!(
                "WITH RECURSIVE numbers (n) AS (
                     SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}
                 ), copies AS (
                     SELECT n, CAST(1000000000 + n AS TEXT) AS copy, 'p' || (n / {games}) AS owner,
                         n / {games} * 7919 % 100000 / (1 + n % {games}) AS score FROM numbers
                 )"
            )
        };
        let (all_players, all_games) = (numbers(players), numbers(players * games));
        self.execute(&format!(
            "{all_players} INSERT INTO players (name, name_key, bot, joined, banned, guest, token_hash)
                 SELECT 'p' || n, 'p' || n, 0, 0, 0, 0, 'p' || n FROM numbers;
             {all_games} INSERT INTO games (id, player, bot, game, rules, options, seed, started,
                     hidden, length, played, outcome, receipt, recent)
                 SELECT copy, owner, 0, game, rules, options, seed, started, 0, length, played,
                     REPLACE(outcome, '\"score\":0', '\"score\":' || score), receipt, ''
                 FROM copies CROSS JOIN (SELECT * FROM games LIMIT 1) AS original;
             {all_games} INSERT INTO results (game, board, player, standing, finished)
                 SELECT copy, board, owner, -score, finished FROM copies CROSS JOIN bests;
             {all_games} INSERT INTO bests (game, board, player, standing, finished, outcome)
                 SELECT copy, board, owner, -score, finished,
                     REPLACE(outcome, '\"score\":0', '\"score\":' || score)
                 FROM copies CROSS JOIN (SELECT * FROM bests LIMIT 1) AS original
                 WHERE n % {games} = 0;
             UPDATE sections SET places = places + {players}"
        ));
    }
}

impl Drop for Sql {
    fn drop(&mut self) {
        // It fails only if the database has gone first.
        let _ = self.runtime.block_on(self.connection.take().unwrap().close());
    }
}
