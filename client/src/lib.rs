//! The player's side of a referee: accounts, trusted keys, and the app's online ports over HTTP.
//!
//! This crate serves the `tilereel` command, and has no public items. Other programs use the
//! referee's API, which `docs/api.md` describes.

#![forbid(unsafe_code)]

mod accounts;
mod address;
mod api;
mod client;
mod error;
mod evidence;
mod files;
mod follow;
mod play;

#[doc(hidden)]
pub use {
    accounts::{Account, Accounts, Credentials, TrustedKeys},
    address::{Address, GameAddress},
    api::Api,
    client::Client,
    error::Error,
};
