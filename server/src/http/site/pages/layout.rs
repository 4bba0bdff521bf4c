//! What surrounds every page.

use maud::{DOCTYPE, Markup, html};
use tilereel_engine::Id;

use crate::http::site::assets::STYLE_PATH;
use crate::http::site::links::Links;
use crate::http::site::session::Session;

/// How a page is known from outside: in a tab, and in the preview of a link to it.
#[derive(Default)]
pub(super) struct About {
    pub(super) title: String,
    pub(super) description: String,
    /// Its own link, unless it is not for sharing.
    pub(super) link: Option<String>,
    /// The finished game whose last position stands for it.
    pub(super) picture: Option<Id>,
}

impl About {
    pub(super) fn private(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}

pub(super) fn page(session: &Session, about: &About, content: Markup) -> Markup {
    document(
        session.links(),
        account_label(session),
        about,
        html! {
            main.site-main { (content) }
            (footer(session.links()))
        },
    )
}

pub(super) fn account_label(session: &Session) -> &str {
    session.account().map_or("Pick a name", |player| &player.name)
}

/// The `body` under the site's bar, in which the link to the account has that label.
pub(super) fn document(links: &Links, account: &str, about: &About, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (tilereel_web::head(&links.root, &format!("{} · tilereel", about.title)))
                link rel="stylesheet" href=(links.to(&STYLE_PATH));
                (preview(links, about))
            }
            body.site {
                header.site-bar {
                    a.site-name href=(links.to("/")) { span.site-mark aria-hidden="true" {} "tilereel" }
                    nav aria-label="Site" {
                        a href=(links.to("/play")) { "Play" }
                        a href=(links.to("/leaderboard")) { "Scores" }
                        a.wide-only href=(links.to("/contests")) { "Contests" }
                        a.wide-only href=(links.to("/live")) { "Live" }
                    }
                    a.site-account href=(links.to("/account")) { bdi { (account) } }
                }
                (body)
            }
        }
    }
}

fn preview(links: &Links, about: &About) -> Markup {
    html! {
        @if let Some(link) = &about.link {
            meta name="description" content=(about.description);
            meta property="og:type" content="website";
            meta property="og:site_name" content="tilereel";
            meta property="og:title" content=(about.title);
            meta property="og:description" content=(about.description);
            meta property="og:url" content=(links.absolute(link));
            @if let Some(game) = about.picture {
                meta property="og:image" content=(links.absolute(&links.game(game, "/picture.gif")));
                meta property="og:image:alt" content="The last position of the game";
                meta name="twitter:card" content="summary_large_image";
            }
        } @else {
            meta name="robots" content="noindex";
        }
    }
}

pub(super) fn footer(links: &Links) -> Markup {
    html! {
        footer.site-footer {
            nav aria-label="More" {
                a href=(links.to("/contests")) { "Contests" }
                a href=(links.to("/live")) { "Live games" }
                a href=(links.to("/api/v1/openapi.json")) { "API" }
                a href=(links.to("/api/v1/moderation")) { "Moderators' record" }
            }
            p { "Every game here is dealt, timed and signed by this referee. Dates are in UTC." }
        }
    }
}
