//! The HTML around the renderer, and the headers that go with it.

use axum::http::HeaderName;
use axum::http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use maud::{Markup, html};

use crate::assets::{ICON, SCRIPT, STYLE};

/// For every page: it loads only its own server's files, and no other site may frame it.
pub const HEADERS: [(HeaderName, &str); 3] = [
    (
        CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (REFERRER_POLICY, "same-origin"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

/// What every page's `<head>` starts with. It loads no script.
///
/// `root` is the path under which a proxy offers the server, such as `/tiles`, or else empty.
pub fn head(root: &str, title: &str) -> Markup {
    html! {
        (metadata(title))
        link rel="icon" href={ (root) (ICON.address) };
        link rel="stylesheet" href={ (root) (STYLE.address) };
    }
}

/// The renderer, which gets its views from the WebSocket at `socket_path`.
pub fn live(root: &str, socket_path: &str) -> Markup {
    html! {
        div.tilereel data-socket=(socket_path) { (without_script()) }
        script type="module" src={ (root) (SCRIPT.address) } {}
    }
}

/// The renderer, which plays what a [`Recorder`](crate::Recorder) made.
pub fn player(root: &str, recording_path: &str) -> Markup {
    html! {
        div.tilereel data-recording=(recording_path) { (without_script()) }
        script type="module" src={ (root) (SCRIPT.address) } {}
    }
}

pub(crate) fn metadata(title: &str) -> Markup {
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
    }
}

pub(crate) fn without_script() -> Markup {
    html! { noscript { p.notice { "The game can be shown only with JavaScript." } } }
}
