//! The title menu of a visitor to a referee's machine.

mod account;

use tilereel_plugin::{View, printable};

use super::menu::{Link, LinkMenu};
use super::online::{self, Page};
use super::settings::SettingsMenu;
use super::{Next, Screen};
use crate::context::Context;
use crate::ports::{Failure, Identity, Ports};
use account::Account;

const LINKS: &[Link] = &[
    online::NEW_GAME,
    online::CONTINUE,
    ("Replays", "Watch your finished games.", |context| {
        Ok(online::open(Page::Finished, Next::Open, context))
    }),
    online::CONTESTS,
    online::HIGH_SCORES,
    online::LIVE_GAMES,
    ("Account", "Your name, and the ways into your account.", |context| {
        Ok(Next::AwaitOnline(
            context.read(|ports| Ok(Next::Become(Box::new(Account::load(ports)?)))),
        ))
    }),
    ("Options", "Your theme and keys, until you leave.", |_| {
        Ok(Next::Open(Box::new(SettingsMenu::new(Vec::new()))))
    }),
    ("Exit", "", |_| Ok(Next::Exit)),
];

/// Opens the menu. Somebody is first asked who they are if their key is new here, or if they could
/// not play otherwise.
pub(super) fn start(next: fn(Box<dyn Screen>) -> Next, context: &Context) -> Next {
    Next::AwaitOnline(context.read(move |ports: &Ports| {
        let identity = identity(ports)?;
        if identity.name.is_none() && (identity.own_key.is_some() || !identity.admits_guests) {
            return Ok(next(Box::new(Account::new(identity))));
        }
        Ok(next(menu(&identity)))
    }))
}

fn identity(ports: &Ports) -> Result<Identity, Failure> {
    ports.membership.hosted()?.identity()
}

fn menu(identity: &Identity) -> Box<dyn Screen> {
    let mut heading = View::new("tilereel");
    heading.banner = true;
    heading.subtitle = match &identity.name {
        Some(name) if identity.is_banned => printable(&format!("A moderator has banned {name}")),
        Some(name) => printable(&format!("Playing as {name}")),
        None if identity.admits_guests => "Playing as a guest, unranked".into(),
        None => "Watching as a guest".into(),
    };
    Box::new(LinkMenu::new(heading, LINKS))
}
