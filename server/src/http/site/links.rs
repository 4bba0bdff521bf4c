//! The site's addresses. Behind a proxy it may lie under a path, which the proxy takes off.

use anyhow::Context;
use axum::http::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tilereel_engine::{Id, RuleSet};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

pub(super) struct Links {
    /// As a browser writes it: in lower case, and without the usual port.
    pub(super) origin: String,
    pub(super) host: String,
    /// Empty, or a path without a last slash.
    pub(super) root: String,
    pub(super) is_https: bool,
    /// Unless it is the usual one.
    pub(super) port: Option<u16>,
}

impl Links {
    pub(super) fn new(url: &str) -> anyhow::Result<Self> {
        let url: Uri = url.parse()?;
        let is_https = url.scheme_str() == Some("https");
        let (scheme, usual_port) = if is_https { ("https", 443) } else { ("http", 80) };
        let host = url.host().context("--url names no host")?.to_ascii_lowercase();
        let port = url.port_u16().filter(|&port| port != usual_port);
        let origin = match port {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        };
        Ok(Self { origin, host, root: url.path().trim_end_matches('/').into(), is_https, port })
    }

    /// The link to a `path` of the site.
    pub(super) fn to(&self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    /// A `link` as it is written elsewhere.
    pub(super) fn absolute(&self, link: &str) -> String {
        format!("{}{link}", self.origin)
    }

    /// A game's page, or what lies `below` it.
    pub(super) fn game(&self, id: Id, below: &str) -> String {
        self.to(&format!("/games/{id}{below}"))
    }

    pub(super) fn player(&self, name: &str) -> String {
        self.to(&format!("/players/{}", encoded(name)))
    }

    pub(super) fn contest(&self, name: &str) -> String {
        self.to(&format!("/contests/{}", encoded(name)))
    }

    pub(super) fn leaderboard(&self, rule_set: &RuleSet) -> String {
        let link = self.to("/leaderboard");
        parameters(rule_set).iter().fold(link, |link, (name, value)| with(&link, name, value))
    }
}

pub(super) fn ssh_command(host: &str, port: Option<u16>) -> String {
    // Only a URL has an IPv6 address in brackets.
    let host = host.trim_matches(['[', ']']);
    match port {
        None | Some(22) => format!("ssh {host}"),
        Some(port) => format!("ssh -p {port} {host}"),
    }
}

/// What names a rule set in a query or a form.
pub(super) fn parameters(rule_set: &RuleSet) -> Vec<(&'static str, String)> {
    let options = rule_set.game().options().iter();
    let given =
        options.filter_map(|it| Some((it.name, rule_set.options().get(it.name)?.to_string())));
    [("game", rule_set.game().to_string())].into_iter().chain(given).collect()
}

/// `link` with one more parameter.
pub(super) fn with(link: &str, name: &str, value: impl ToString) -> String {
    let joint = if link.contains('?') { '&' } else { '?' };
    format!("{link}{joint}{name}={}", encoded(&value.to_string()))
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}
