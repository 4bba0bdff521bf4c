//! Where a referee is, and where one of its games is.

use std::fmt;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use tilereel_engine::Id;
use ureq::http::Uri;

use crate::error::{Error, Result};

/// A referee's address in one spelling, without a last slash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    text: String,
    is_loopback: bool,
}

impl Address {
    /// Reads an address as people type it. Without a scheme it is HTTPS, unless it is this machine.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let wrong = || Error::NotAnAddress(text.into());
        let (scheme, rest) =
            text.split_once("://").map_or((None, text), |(it, rest)| (Some(it), rest));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| wrong())?;
        let authority = uri.authority().ok_or_else(wrong)?;
        let host = authority.host().to_ascii_lowercase();
        let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
        let is_loopback = host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback());
        let (scheme, usual_port) = match scheme.map(str::to_ascii_lowercase).as_deref() {
            Some("http") => ("http", 80),
            None if is_loopback => ("http", 80),
            Some("https") | None => ("https", 443),
            Some(_) => return Err(wrong()),
        };
        // Anything else beside the host, such as `name@`, could make one host look like another.
        let port = authority.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        if host.is_empty() || !authority.as_str().eq_ignore_ascii_case(&format!("{host}{port}")) {
            return Err(wrong());
        }
        let port = if authority.port_u16() == Some(usual_port) { "" } else { &port };
        let path = uri.path().trim_end_matches('/');
        Ok(Self { text: format!("{scheme}://{host}{port}{path}"), is_loopback })
    }

    /// Whether nobody between here and there can read or change what is sent.
    pub(crate) fn is_private(&self) -> bool {
        self.is_loopback || self.text.starts_with("https:")
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.is_loopback
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl TryFrom<String> for Address {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        Self::parse(&text)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.text
    }
}

/// One game at one referee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameAddress {
    /// The referee.
    pub referee: Address,
    /// The game.
    pub id: Id,
}

impl GameAddress {
    /// Whether `text` is meant as an address, rather than as an ID or a file.
    pub fn is_meant(text: &str) -> bool {
        let scheme =
            text.trim_start().split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        matches!(scheme.as_deref(), Some("http" | "https"))
    }

    /// Reads `REFEREE/games/ID` or `REFEREE/api/v1/games/ID`, whatever follows the ID.
    pub fn parse(text: &str) -> Result<Self> {
        let whole = Address::parse(text)?.text;
        let wrong = || Error::NotAGame(text.into());
        let (referee, rest) = whole.rsplit_once("/games/").ok_or_else(wrong)?;
        let id = rest.split_once('/').map_or(rest, |(id, _)| id);
        let referee = Address::parse(referee.trim_end_matches("/api/v1"))?;
        Ok(Self { referee, id: Id::parse(id).ok_or_else(wrong)? })
    }
}

impl fmt::Display for GameAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/games/{}", self.referee, self.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_one_spelling_and_knows_whether_a_token_is_safe_there() {
        for (typed, spelled, is_private) in [
            (" HTTPS://Example.ORG:443/ ", "https://example.org", true),
            ("example.org/tiles/?from=chat#top", "https://example.org/tiles", true),
            ("localhost:8048", "http://localhost:8048", true),
            ("http://[::1]:8048/", "http://[::1]:8048", true),
            ("http://127.0.0.1.example.org", "http://127.0.0.1.example.org", false),
            ("http://localhost.example.org:80", "http://localhost.example.org", false),
        ] {
            let address = Address::parse(typed).unwrap();
            assert_eq!((address.to_string().as_str(), address.is_private()), (spelled, is_private));
        }
        for wrong in
            ["", "ftp://example.org", "http://localhost@example.org", "a b", "a:99999", ":80"]
        {
            assert!(Address::parse(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_game_is_found_by_any_of_its_addresses() {
        for path in [
            "api/v1/games/0123456789",
            "api/v1/games/0123456789/log",
            "games/0123456789/",
            "games/0123456789/play",
            "games/0123456789/review?at=7#review",
        ] {
            let game = GameAddress::parse(&format!("https://example.org/t/{path}")).unwrap();
            assert_eq!(game.to_string(), "https://example.org/t/games/0123456789");
        }
        assert!(GameAddress::parse("https://example.org/games/../players").is_err());
    }
}
