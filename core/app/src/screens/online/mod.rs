//! The menu of a player who has joined a referee.

mod join;
mod lists;

use tilereel_plugin::{View, printable};

use super::menu::{Link, LinkMenu};
use super::new_game::NewGameMenu;
use super::{Handled, Next, Screen};
use crate::context::Context;
use crate::new_game::NewGame;
use crate::ports::{Competition, Failure, Ports};
use join::JoinForm;
pub(super) use lists::{Page, open};

pub(super) const NEW_GAME: Link =
    ("New game", "The referee deals it, keeps the clock and signs the result.", |context| {
        super::open(context, |ports| Ok(NewGameMenu::load(ports).online()))
    });
pub(super) const CONTINUE: Link =
    ("Continue", "Your unfinished online games, from any machine.", |context| {
        Ok(open(Page::Unfinished, Next::Open, context))
    });
pub(super) const CONTESTS: Link =
    ("Contests", "Games with a deadline and a few attempts.", |context| {
        Ok(open(Page::Contests, Next::Open, context))
    });
pub(super) const HIGH_SCORES: Link = ("High scores", "Each player's best game.", |context| {
    let usual = Competition::RuleSet(NewGame::default().rule_set()?);
    Ok(open(Page::Leaderboard(usual, false), Next::Open, context))
});
pub(super) const LIVE_GAMES: Link = ("Live games", "Watch others as they play.", |context| {
    Ok(open(Page::Live, Next::Open, context))
});

const LINKS: &[Link] = &[
    NEW_GAME,
    CONTINUE,
    CONTESTS,
    HIGH_SCORES,
    LIVE_GAMES,
    ("Join another", "Your account here is kept.", |context| {
        Ok(Next::Become(Box::new(JoinForm::new(context))))
    }),
];

/// Opens the menu, or first the form to join.
pub(super) fn open_menu(context: &Context) -> Handled {
    let form = JoinForm::new(context);
    let job = |ports: &Ports| Ok(Next::Open(menu(ports)?.unwrap_or_else(|| Box::new(form))));
    Ok(Next::Await(context.start(job)))
}

/// The menu, if the player has an account.
fn menu(ports: &Ports) -> Result<Option<Box<dyn Screen>>, Failure> {
    let Some(member) = ports.membership.account()? else { return Ok(None) };
    let mut heading = View::new("Online");
    heading.subtitle = printable(&format!("{} at {}", member.name, member.address));
    Ok(Some(Box::new(LinkMenu::new(heading, LINKS))))
}
