//! Choosing a game and its options.

use maud::{Markup, html};
use tilereel_app::words::capitalised;
use tilereel_engine::{Domain, Kind, OptionSpec, OptionValue, Options};

use super::home::standing;
use super::layout::{About, page};
use crate::http::site::session::Session;

pub(in crate::http::site) async fn new_game(session: Session) -> Markup {
    let links = session.links();
    let about = About {
        title: "New game".into(),
        description: "Play 2048, eight-way 1024 or falling blocks, with nothing to install.".into(),
        link: Some(links.to("/play")),
        picture: None,
    };
    let content = html! {
        h1 { (about.title) }
        p.lead { (standing(&session)) }
        div.cards {
            @for game in Kind::all() {
                @let usual = game.complete(&Options::default()).unwrap_or_default();
                form.card.stacked method="post" action=(links.to("/play")) {
                    h2 { (game) }
                    p.muted { (game.about()) }
                    input type="hidden" name="game" value=(game);
                    @for spec in game.options().iter().filter(|spec| !spec.is_practice()) {
                        (option(spec, usual.get(spec.name)))
                    }
                    button.primary { "Play " (game) }
                }
            }
        }
    };
    page(&session, &about, content)
}

/// An empty value leaves the option out.
fn option(spec: &OptionSpec, usual: Option<&OptionValue>) -> Markup {
    let usual = usual.map(OptionValue::to_string).unwrap_or_default();
    let mut values: Vec<String> = match spec.domain {
        Domain::Size => (3..=10).map(|side| format!("{side}x{side}")).collect(),
        Domain::Choice(words) => words.iter().map(|&word| word.into()).collect(),
        Domain::Numbers(numbers) => numbers.iter().map(u64::to_string).collect(),
        Domain::Tile => (6..=14).map(|power| (1 << power).to_string()).collect(),
        _ => Vec::new(),
    };
    if usual.is_empty() {
        values.insert(0, String::new());
    }
    let unset = if matches!(spec.domain, Domain::Tile) { "off" } else { "default" };
    html! {
        label {
            (capitalised(spec.name))
            @if let Domain::Number { least, most, default, .. } = spec.domain {
                input type="number" name=(spec.name) min=(least) max=(most) placeholder=(default);
            } @else {
                select name=(spec.name) {
                    @for value in &values {
                        option value=(value) selected[*value == usual] {
                            @if value.is_empty() { (unset) } @else { (value) }
                        }
                    }
                }
            }
            small.muted { (spec.help) "." }
        }
    }
}
