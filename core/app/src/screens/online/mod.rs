//! The menu of a player who has joined a referee.

mod join;
mod lists;

use tilereel_plugin::{Menu, MenuItem, View, printable};

use super::new_game::NewGameMenu;
use super::{Handled, Next, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, control, stepped};
use crate::new_game::NewGame;
use crate::ports::{Competition, Failure, Member, Ports};
use join::JoinForm;
pub(super) use lists::{Page, open};

type Opener = fn(&mut Context) -> Handled;

const ITEMS: [(&str, &str, Opener); 6] = [
    ("New game", "The referee deals it, keeps the clock and signs the result.", |context| {
        super::open(context, |ports| Ok(NewGameMenu::load(ports).online()))
    }),
    ("Continue", "Your unfinished online games, from any machine.", |context| {
        Ok(open(Page::Unfinished, Next::Open, context))
    }),
    ("Contests", "Games with a deadline and a few attempts.", |context| {
        Ok(open(Page::Contests, Next::Open, context))
    }),
    ("High scores", "Each player's best game.", |context| {
        let usual = Competition::RuleSet(NewGame::default().rule_set()?);
        Ok(open(Page::Leaderboard(usual, false), Next::Open, context))
    }),
    ("Live games", "Watch others as they play.", |context| {
        Ok(open(Page::Live, Next::Open, context))
    }),
    ("Join another", "Your account here is kept.", |context| {
        Ok(Next::Become(Box::new(JoinForm::new(context))))
    }),
];

pub(super) struct OnlineMenu {
    member: Member,
    selected: usize,
}

impl OnlineMenu {
    /// Opens the menu, or first the form to join.
    pub(super) fn open(context: &Context) -> Handled {
        let form = JoinForm::new(context);
        Ok(Next::Await(
            context.start(|ports| {
                Ok(Next::Open(Self::load(ports)?.unwrap_or_else(|| Box::new(form))))
            }),
        ))
    }

    fn load(ports: &Ports) -> Result<Option<Box<dyn Screen>>, Failure> {
        let Some(member) = ports.membership.account()? else { return Ok(None) };
        Ok(Some(Box::new(Self { member, selected: 0 })))
    }
}

fn items() -> Vec<MenuItem> {
    ITEMS.iter().map(|(label, note, _)| MenuItem::new(*label).with_note(*note)).collect()
}

impl Screen for OnlineMenu {
    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Online");
        view.subtitle = printable(&format!("{} at {}", self.member.name, self.member.address));
        view.menu = Some(Menu::new(items(), self.selected));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let open =
            control!(Command::Select, "open", "open", [Enter, ' '], "Open the highlighted item");
        [&CHOOSING[..], &[open, BACK, HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, ITEMS.len()),
            _ => return ITEMS[self.selected].2(context),
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = named(word, &items()) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Select, context).map(Some)
    }
}
