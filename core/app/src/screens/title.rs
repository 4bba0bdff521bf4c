//! The title menu.

use tilereel_plugin::View;

use super::analysis::Analysing;
use super::browser::Browser;
use super::menu::{Link, LinkMenu};
use super::new_game::NewGameMenu;
use super::scores::Scores;
use super::settings::SettingsMenu;
use super::statistics::Statistics;
use super::{Next, online, open};

const LINKS: &[Link] = &[
    ("New game", "2048, eight-way 1024 or falling blocks.", |context| {
        open(context, |ports| Ok(NewGameMenu::load(ports)))
    }),
    ("Continue", "Every unfinished game is saved, to its last move.", |context| {
        Browser::open(true, context)
    }),
    ("Replays", "Watch any game, review it, or play on from any move.", |context| {
        Browser::open(false, context)
    }),
    ("High scores", "The best games of each size and mode.", |context| {
        open(context, Scores::of_latest)
    }),
    ("Statistics", "Totals, charts and records.", |context| open(context, Statistics::of_all)),
    ("Settings", "Theme, animation, keys and auto-repeat.", |context| {
        open(context, |ports| Ok(SettingsMenu::new(ports.settings.frontends())))
    }),
    ("Online", "Refereed games, contests and shared high scores.", |context| {
        online::open_menu(context)
    }),
    ("Analysis", "The chance of each move on any board: exact on small ones.", |_| {
        Ok(Next::Open(Box::new(Analysing::of_an_opening())))
    }),
    ("Exit", "", |_| Ok(Next::Exit)),
];

pub(super) fn menu() -> LinkMenu {
    let mut heading = View::new("tilereel");
    heading.banner = true;
    heading.subtitle = "Puzzle games that never lose a move".into();
    LinkMenu::new(heading, LINKS)
}
