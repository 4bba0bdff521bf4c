//! Opening either database, and the little in which the two differ.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::pool::PoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::{
    AnyPool, ConnectOptions, Connection, Executor, PgConnection, Pool, SqlSafeStr, query_scalar,
};

use super::Storage;

/// Each takes the schema one version further.
pub(super) const MIGRATIONS: &[(&str, &str)] =
    &[("referee", include_str!("../../migrations/0001_referee.sql"))];

const SQLITE_FILE: &str = "referee.sqlite";
/// A request that waits longer than this for a connection, or for its moves to be stored, is refused.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
/// A connection that has not been used for this long is tried before it is used again.
const DOUBT: Duration = Duration::from_secs(1);

pub(crate) enum Database {
    /// In this folder.
    Sqlite(PathBuf),
    /// At this address.
    Postgres(String),
}

pub(super) struct Dialect {
    pub(super) begin_write: &'static str,
    /// Begins a transaction that sees one moment throughout.
    pub(super) begin_snapshot: &'static str,
}

static SQLITE: Dialect = Dialect {
    // A transaction that reads first would fail, not wait, if another process wrote meanwhile.
    begin_write: "BEGIN IMMEDIATE",
    begin_snapshot: "BEGIN",
};

static POSTGRES: Dialect = Dialect {
    begin_write: "BEGIN",
    begin_snapshot: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
};

/// Makes a commit durable before it returns, and before anybody else can see it.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON";
/// The same, whatever the database's own defaults are.
const POSTGRES_SETTINGS: &str = "SET synchronous_commit = on; SET client_min_messages = warning;
    SET default_transaction_isolation = 'read committed'; SET jit = off";
/// Otherwise the locks of an instance whose machine has gone would stop the others for hours.
const WRITERS_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '15s'";
/// The statement is planned once, and finds its games by their key in the order given, however
/// few there were when it was planned.
const MOVES_SETTINGS: &str = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;
    SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off";

impl fmt::Display for Database {
    /// An address is left out, since it may hold a password.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(folder) => write!(formatter, "the database in {}", folder.display()),
            Self::Postgres(_) => formatter.write_str("the PostgreSQL database"),
        }
    }
}

impl Database {
    /// Whether a server or a command has made its tables. It makes nothing.
    pub(crate) async fn exists(&self) -> Result<bool> {
        match self {
            Self::Sqlite(folder) => Ok(folder.join(SQLITE_FILE).exists()),
            Self::Postgres(url) => {
                let connection = PgConnection::connect(url).await;
                let mut connection = connection.with_context(|| format!("cannot open {self}"))?;
                let has_tables = query_scalar("SELECT to_regclass('signing_keys') IS NOT NULL");
                let has_tables = has_tables.fetch_one(&mut connection).await?;
                connection.close().await?;
                Ok(has_tables)
            }
        }
    }
}

impl Storage {
    /// Makes the database or migrates it, as needed.
    pub(crate) async fn open(database: &Database) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let opened = match database {
            Database::Sqlite(folder) => Self::open_sqlite(folder).await,
            Database::Postgres(url) => Self::open_postgres(url).await,
        };
        opened.with_context(|| format!("cannot open {database}"))
    }

    async fn open_sqlite(folder: &Path) -> Result<Self> {
        let file = std::path::absolute(folder)?.join(SQLITE_FILE);
        fs::create_dir_all(folder)?;
        // PostgreSQL's migrations take a lock of their own, but SQLite's do not.
        let migrating = create_private(&folder.join("migration.lock"))?;
        migrating.lock()?;
        // Only a new file is touched: closing one drops this process's SQLite locks on it.
        if !file.exists() {
            create_private(&file)?;
        }
        let path = file.to_str().context("its path is not in UTF-8")?;
        let url = format!("sqlite:{}", utf8_percent_encode(path, NON_ALPHANUMERIC));
        let options: AnyConnectOptions = url.parse()?;
        let writers = pool(options.clone(), 1, &[SQLITE_SETTINGS]).await?;
        migrate(&writers).await?;
        let readers = pool(options, 4, &[SQLITE_SETTINGS]).await?;
        Ok(Self { readers, writers, postgres: None, dialect: &SQLITE })
    }

    /// It has three pools, so that no crowd of readers keeps a move waiting.
    async fn open_postgres(url: &str) -> Result<Self> {
        let (options, own): (AnyConnectOptions, PgConnectOptions) = (url.parse()?, url.parse()?);
        let writers = pool(options.clone(), 4, &[POSTGRES_SETTINGS, WRITERS_SETTINGS]).await?;
        migrate(&writers).await?;
        let readers = pool(options, 8, &[POSTGRES_SETTINGS]).await?;
        let moves = pool(own, 1, &[POSTGRES_SETTINGS, MOVES_SETTINGS]).await?;
        Ok(Self { readers, writers, postgres: Some(moves), dialect: &POSTGRES })
    }
}

/// The database holds the signing key and the seeds. SQLite gives its other files the same mode.
fn create_private(path: &Path) -> Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Ok(options.create(true).truncate(false).write(true).open(path)?)
}

async fn pool<Driver: sqlx::Database>(
    options: <Driver::Connection as Connection>::Options,
    size: u32,
    settings: &'static [&'static str],
) -> Result<Pool<Driver>>
where
    for<'a> &'a mut Driver::Connection: Executor<'a>,
{
    let pool = PoolOptions::<Driver>::new()
        .max_connections(size)
        .acquire_timeout(PATIENCE)
        // That would be a round trip before each statement.
        .test_before_acquire(false)
        .before_acquire(|connection, facts| {
            Box::pin(async move { Ok(facts.idle_for < DOUBT || connection.ping().await.is_ok()) })
        })
        .after_connect(move |connection, _| {
            Box::pin(async move {
                for &statements in settings {
                    connection.execute(statements).await?;
                }
                Ok(())
            })
        });
    Ok(pool.connect_with(options.disable_statement_logging()).await?)
}

async fn migrate(pool: &AnyPool) -> Result<()> {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Ok(Migrator::with_migrations(migrations.collect()).run(pool).await?)
}
