//! The page for whatever went wrong.

use axum::http::StatusCode;
use maud::{Markup, html};
use tilereel_app::words::capitalised;
use tilereel_protocol::{Code, Failure};

use super::layout::{About, document, footer};
use crate::http::site::links::Links;

/// It asks the database nothing, since that may be what failed.
pub(in crate::http::site) fn refusal(
    links: &Links,
    status: StatusCode,
    failure: Option<&Failure>,
) -> Markup {
    let needs_name = failure.is_some_and(|failure| failure.error == Code::Unauthorized);
    let title = match status {
        _ if needs_name => "That needs a name",
        StatusCode::NOT_FOUND => "Nothing is here",
        StatusCode::TOO_MANY_REQUESTS => "Not so fast",
        _ if status.is_server_error() => "The referee cannot answer",
        _ => "That cannot be done",
    };
    let message = failure.map_or("this address does not take such a request", |it| &it.message);
    let body = html! {
        main.site-main.refusal {
            p.status aria-hidden="true" {
                @for (digit, ink) in status.as_str().chars().zip([4, 1, 6]) {
                    span data-ink=(ink) { (digit) }
                }
            }
            h1 { (title) }
            p.lead { (capitalised(message)) "." }
            div.row {
                @if needs_name { a.button.primary href=(links.to("/account")) { "Pick a name" } }
                a.button.primary[!needs_name] href=(links.to("/")) { "Go to the first page" }
            }
        }
        (footer(links))
    };
    document(links, "Account", &About::private(title), body)
}
