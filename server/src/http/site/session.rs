//! Who asks for a page. The cookie holds the player's token, so no instance keeps a session.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::Context;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use tilereel_protocol::{Player, is_guest};

use super::Site;
use super::links::Links;
use crate::error::{Error, Result};
use crate::http::guard::Client;

/// The longest that browsers allow. Each new game renews it.
const COOKIE_LIFE: std::time::Duration = std::time::Duration::from_secs(400 * 24 * 60 * 60);

pub(super) struct Session {
    pub(super) site: Arc<Site>,
    pub(super) address: IpAddr,
    /// An account or a guest, with its token.
    pub(super) known: Option<(Player, String)>,
}

impl FromRequestParts<Arc<Site>> for Session {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        let &Client(address) = parts.extensions.get().context("the guard was passed over")?;
        let mut known = None;
        if let Some(cookie) = CookieJar::from_headers(&parts.headers).get(&name(&site.links)) {
            let player = site.referee.identify(cookie.value()).await?;
            known = player.map(|player| (player, cookie.value().to_owned()));
        }
        Ok(Self { site: site.clone(), address, known })
    }
}

impl Session {
    pub(super) fn links(&self) -> &Links {
        &self.site.links
    }

    pub(super) fn player(&self) -> Option<&Player> {
        self.known.as_ref().map(|(player, _)| player)
    }

    /// The player, unless that is a guest.
    pub(super) fn account(&self) -> Option<&Player> {
        self.player().filter(|player| !is_guest(&player.name))
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.player().is_some_and(|player| player.name == name)
    }

    /// Has the browser keep `token`.
    pub(super) fn sign_in(&self, token: &str) -> CookieJar {
        let mut cookie = self.cookie(token);
        cookie.set_max_age(COOKIE_LIFE.try_into().ok());
        CookieJar::new().add(cookie)
    }

    pub(super) fn sign_out(&self) -> CookieJar {
        let mut cookie = self.cookie("");
        cookie.make_removal();
        CookieJar::new().add(cookie)
    }

    fn cookie(&self, token: &str) -> Cookie<'static> {
        let links = self.links();
        let path = if links.root.is_empty() { "/".into() } else { links.root.clone() };
        // Were it strict, whoever followed a link to the site would seem to be signed out.
        let cookie = Cookie::build((name(links), token.to_owned())).same_site(SameSite::Lax);
        cookie.path(path).http_only(true).secure(links.is_https).build()
    }
}

/// Browsers share cookies between the ports of a host, and let no other host set one that begins
/// with `__Host-`.
fn name(links: &Links) -> String {
    let prefix = if links.is_https && links.root.is_empty() { "__Host-" } else { "" };
    let port = links.port.map(|port| format!("-{port}")).unwrap_or_default();
    format!("{prefix}tilereel{port}")
}
