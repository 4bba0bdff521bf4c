//! The title menu.

use tilereel_plugin::{Menu, MenuItem, View};

use super::browser::Browser;
use super::new_game::NewGameMenu;
use super::online::OnlineMenu;
use super::scores::Scores;
use super::settings::SettingsMenu;
use super::statistics::Statistics;
use super::{Handled, Next, Screen, Taken, named, open};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, control, stepped};

type Opener = fn(&mut Context) -> Handled;

const ITEMS: [(&str, &str, Opener); 8] = [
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
    ("Statistics", "Totals, charts and records.", |context| {
        open(context, |ports| Statistics::load(0, ports))
    }),
    ("Settings", "Theme, animation, keys and auto-repeat.", |context| {
        open(context, |ports| Ok(SettingsMenu::new(ports.settings.frontends())))
    }),
    ("Online", "Refereed games, contests and shared high scores.", |context| {
        OnlineMenu::open(context)
    }),
    ("Exit", "", |_| Ok(Next::Exit)),
];

#[derive(Default)]
pub(super) struct Title {
    selected: usize,
}

fn items() -> Vec<MenuItem> {
    ITEMS.iter().map(|(label, note, _)| MenuItem::new(*label).with_note(*note)).collect()
}

impl Screen for Title {
    fn view(&self, _: &Context) -> View {
        let mut view = View::new("tilereel");
        view.banner = true;
        view.subtitle = "Puzzle games that never lose a move".into();
        view.menu = Some(Menu::new(items(), self.selected));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let open =
            control!(Command::Select, "open", "open", [Enter, ' '], "Open the highlighted item");
        [&CHOOSING[..], &[open, BACK.labelled("exit"), HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, ITEMS.len()),
            _ => return ITEMS[self.selected].2(context),
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let word = match word {
            "play" => "newgame",
            "stats" => "statistics",
            "leaderboard" => "highscores",
            other => other,
        };
        let Some(index) = named(word, &items()) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Select, context).map(Some)
    }
}
