//! A whole database as lines of JSON, the same for SQLite and PostgreSQL.
//!
//! The first line gives the schema's version, each further one a row of a table, and the last the
//! SHA-256 of all before it, so that a file that is cut short or damaged restores nothing.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row, query};

use super::Storage;
use super::columns::{Columns, placeholders, to_json};
use super::connect::MIGRATIONS;

/// Every table, after those that it refers to.
const TABLES: &[&str] = &[
    "signing_keys",
    "ssh_host_keys",
    "players",
    "ssh_keys",
    "taken_names",
    "invites",
    "contests",
    "games",
    "moves",
    "decisions",
    "results",
    "bests",
    "sections",
];

/// A server that has started on an empty database has filled these, but has signed no game.
const OWN_KEYS: [&str; 2] = ["signing_keys", "ssh_host_keys"];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    TilereelBackup {
        schema: usize,
    },
    /// A table, and a row's columns other than those that are null.
    Row(String, Map<String, Value>),
    Sha256(String),
}

impl Storage {
    /// Writes the database as it is at one moment. Gives the number of rows.
    pub(crate) async fn back_up(&self, file: &mut impl Write) -> Result<u64> {
        let (mut hash, mut count) = (Sha256::new(), 0);
        let mut write = |line: Line| {
            let text = to_json(&line);
            hash.update(&text);
            writeln!(file, "{text}")
        };
        write(Line::TilereelBackup { schema: MIGRATIONS.len() })?;
        let mut snapshot = self.readers.begin_with(self.dialect.begin_snapshot).await?;
        for &table in TABLES {
            let mut rows =
                query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *snapshot);
            while let Some(row) = rows.try_next().await? {
                write(Line::Row(table.into(), values(&row)?))?;
                count += 1;
            }
        }
        writeln!(file, "{}", to_json(&Line::Sha256(hex::encode(hash.finalize()))))?;
        Ok(count)
    }

    /// Reads a backup into an empty database, all of it or nothing. Gives the number of rows.
    /// No game of it goes on past `last_expiry`.
    pub(crate) async fn restore(
        &self,
        mut file: impl BufRead,
        last_expiry: Option<u64>,
    ) -> Result<u64> {
        // A pipe may be slow to start, and a transaction must not wait long.
        file.fill_buf()?;
        let mut transaction = self.write().await?;
        for table in TABLES.iter().filter(|table| !OWN_KEYS.contains(table)) {
            let any = query(AssertSqlSafe(format!("SELECT * FROM {table} LIMIT 1")));
            let empty = any.fetch_optional(&mut *transaction).await?.is_none();
            ensure!(empty, "the database is not empty; restore into a new one");
        }
        for table in OWN_KEYS {
            query(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *transaction).await?;
        }

        let (mut hash, mut count, mut is_first) = (Sha256::new(), 0, true);
        for (text, number) in file.lines().zip(1..) {
            let text = text?;
            let text = text.trim_start_matches('\u{feff}').trim();
            if text.is_empty() {
                continue;
            }
            match (std::mem::take(&mut is_first), serde_json::from_str(text)) {
                (true, Ok(Line::TilereelBackup { schema })) => {
                    ensure!(schema <= MIGRATIONS.len(), "a later tilereel-server made it");
                }
                (true, _) => bail!("it is not a backup of tilereel-server"),
                (_, Ok(Line::Row(table, values))) => {
                    let inserted = insert(&mut transaction, &table, values).await;
                    inserted.with_context(|| format!("line {number} is damaged"))?;
                    count += 1;
                }
                (_, Ok(Line::Sha256(expected))) => {
                    ensure!(hex::encode(hash.finalize()) == expected, "its checksum is wrong");
                    let expire =
                        query("UPDATE games SET expires = $1, due = $1 WHERE expires > $1");
                    expire.bind(last_expiry.map(|ms| ms as i64)).execute(&mut *transaction).await?;
                    transaction.commit().await?;
                    return Ok(count);
                }
                _ => bail!("line {number} is damaged"),
            }
            hash.update(text);
        }
        bail!("it is cut short")
    }
}

/// Whether a file starts as a backup does.
pub(crate) fn is_backup(file: impl Read) -> bool {
    let mut lines = serde_json::Deserializer::from_reader(file.take(100)).into_iter();
    matches!(lines.next(), Some(Ok(Line::TilereelBackup { .. })))
}

fn values(row: &AnyRow) -> Result<Map<String, Value>> {
    let mut values = Map::new();
    for name in row.columns().iter().map(Column::name) {
        let value = match row.optional_number::<i64>(name) {
            Ok(number) => Value::from(number),
            Err(_) => row.text(name)?.into(),
        };
        if !value.is_null() {
            values.insert(name.into(), value);
        }
    }
    Ok(values)
}

async fn insert(
    connection: &mut AnyConnection,
    table: &str,
    values: Map<String, Value>,
) -> Result<()> {
    // Names cannot be bound as parameters, so only these reach the statement.
    ensure!(TABLES.contains(&table), "there is no such table");
    let columns: Vec<&str> = values.keys().map(String::as_str).collect();
    let is_plain = |name: &&str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    ensure!(columns.iter().all(is_plain), "there is no such column");

    let places = placeholders(columns.len());
    let sql = format!("INSERT INTO {table} ({}) VALUES {places}", columns.join(", "));
    let mut insert = query(AssertSqlSafe(sql));
    for value in values.into_values() {
        insert = match value {
            Value::String(text) => insert.bind(text),
            other => insert.bind(other.as_i64().context("a value is neither a text nor a number")?),
        };
    }
    insert.execute(connection).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_backed_up() {
        let created = MIGRATIONS.iter().flat_map(|(_, sql)| sql.split("CREATE TABLE ").skip(1));
        let names: Vec<&str> = created.filter_map(|rest| rest.split(' ').next()).collect();
        assert_eq!(names, TABLES);
    }
}
