//! The referee, tried as a cheat would, through its API and its site on loopback.
//!
//! The tests use SQLite, or the PostgreSQL database that `TILEREEL_TEST_POSTGRES` names, in which
//! each makes a schema of its own.

mod accounts;
mod backups;
mod boards;
mod browser;
mod cheats;
#[path = "../support/client.rs"]
mod client;
mod clock;
mod command;
mod contests;
mod frozen;
mod guests;
mod instance;
mod instances;
mod kills;
mod leaks;
mod limits;
mod operator;
mod pages;
mod playing;
#[path = "../support/postgres.rs"]
mod postgres;
#[path = "../support/process.rs"]
mod process;
mod races;
mod running;
mod shortcuts;
mod signing_in;
mod site;
#[path = "../support/sql.rs"]
mod sql;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
#[path = "../support/ssh_client.rs"]
mod ssh_client;
mod visits;
mod witness;
