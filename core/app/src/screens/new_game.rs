//! Choosing a game and its options.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Domain, Kind, Mark, OptionSpec, OptionValue, Options, RuleSet};
use tilereel_plugin::{Menu, MenuItem, Tone, View};

use super::{Handled, Launch, Next, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, control, stepped};
use crate::new_game::{NewGame, Seed};
use crate::ports::{Competition, Ports, Search};
use crate::words::{bare, capitalised};

/// How far back to look for a game of the player's own.
const RECENT: usize = 20;

pub(super) struct NewGameMenu {
    new: NewGame,
    selected: usize,
    /// Why it opened, if the player asked for something else.
    reason: Option<String>,
    /// Whether the referee deals the game, and so chooses its seed.
    is_online: bool,
}

#[derive(Clone, Copy)]
enum Row {
    Game,
    Option(&'static OptionSpec),
    Seed,
}

impl NewGameMenu {
    /// Opens with the rule set that a person last played here.
    pub(super) fn load(ports: &Ports) -> Self {
        let recent = ports.archive.list(Search::newest(RECENT)).unwrap_or_default();
        let own =
            recent.iter().find(|game| !game.marks.has(Mark::Bot) && !game.marks.has(Mark::Foreign));
        let like =
            |rules: RuleSet| NewGame::new(rules.game(), rules.options().clone(), Seed::Random);
        Self {
            new: own.map(Summary::rule_set).map(like).unwrap_or_default(),
            selected: 0,
            reason: None,
            is_online: false,
        }
    }

    pub(super) fn online(self) -> Self {
        Self { is_online: true, ..self }
    }

    pub(super) fn because(self, reason: String) -> Self {
        Self { reason: Some(reason), ..self }
    }

    fn rows(&self) -> Vec<Row> {
        let options = self.new.game.options().iter().filter(|spec| !spec.is_practice());
        [Row::Game]
            .into_iter()
            .chain(options.map(Row::Option))
            .chain((!self.is_online).then_some(Row::Seed))
            .collect()
    }

    fn item(&self, row: Row) -> MenuItem {
        let (label, note) = match row {
            Row::Game => ("Game".into(), self.new.game.about().into()),
            Row::Option(spec) => (capitalised(spec.name), format!("{}.", spec.help)),
            Row::Seed => ("Seed".into(), "The daily game is the same for everyone today.".into()),
        };
        let unit = if let Row::Option(spec) = row { spec.unit } else { "" };
        MenuItem::new(label).with_value(self.value(row) + unit).with_note(note)
    }

    fn value(&self, row: Row) -> String {
        match row {
            Row::Game => self.new.game.to_string(),
            Row::Option(spec) => {
                let complete = self.new.game.complete(&self.new.options).unwrap_or_default();
                complete.get(spec.name).map(OptionValue::to_string).unwrap_or_default()
            }
            Row::Seed => if self.new.seed == Seed::Daily { "daily" } else { "random" }.into(),
        }
    }

    fn set(&mut self, row: Row, value: &str) -> Handled {
        match (row, value) {
            (Row::Game, _) => {
                self.new.game = Kind::named(value).ok_or("there is no such game")?;
                self.new.options = Options::default();
            }
            (Row::Option(spec), _) => {
                let mut options = self.new.options.clone();
                options.set(spec.name, OptionValue::Text(value.into()));
                self.new.options = self.new.game.complete(&options)?;
            }
            (Row::Seed, "daily") => self.new.seed = Seed::Daily,
            (Row::Seed, "random") => self.new.seed = Seed::Random,
            (Row::Seed, _) => {
                return Err("the seed is random or daily; `play --seed` takes your own".into());
            }
        }
        Ok(Next::Stay)
    }
}

/// The values that left and right go through.
fn values(row: Row) -> Vec<String> {
    match row {
        Row::Game => Kind::all().iter().map(Kind::to_string).collect(),
        Row::Seed => vec!["random".into(), "daily".into()],
        Row::Option(spec) => match spec.domain {
            Domain::Size => (3..=10).map(|side| format!("{side}x{side}")).collect(),
            Domain::Number { least, most, .. } => {
                let step = (most - least).div_ceil(20) as usize;
                (least..=most).step_by(step.max(1)).map(|number| number.to_string()).collect()
            }
            Domain::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            _ => Vec::new(),
        },
    }
}

impl Screen for NewGameMenu {
    fn enter(&mut self, context: &mut Context) {
        if let Some(reason) = self.reason.take() {
            context.say(Tone::Plain, reason);
        }
    }

    fn view(&self, _: &Context) -> View {
        let mut view = View::new(if self.is_online { "New online game" } else { "New game" });
        let items = self.rows().into_iter().map(|row| self.item(row));
        view.menu = Some(Menu::new(items.collect(), self.selected));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let start = control!(Command::Select, "start", "start", [Enter, ' '], "Start the game");
        [&[start][..], &ADJUSTING, &CHOOSING, &[BACK, HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        let rows = self.rows();
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, rows.len()),
            Command::Adjust(step) => {
                let (row, values) = (rows[self.selected], values(rows[self.selected]));
                let now = values.iter().position(|value| *value == self.value(row)).unwrap_or(0);
                return self.set(row, &values[stepped(now, step, values.len())]);
            }
            _ if self.is_online => {
                let online = Launch::PlayOnline(Competition::RuleSet(self.new.rule_set()?));
                return Ok(online.then(Next::Become, context));
            }
            _ => return Ok(Launch::Play(self.new.clone()).then(Next::Become, context)),
        }
        Ok(Next::Stay)
    }

    /// Takes `size 5`, or a value that only one row can have, such as `blocks`, or a row's name.
    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let rows = self.rows();
        let items: Vec<MenuItem> = rows.iter().map(|&row| self.item(row)).collect();
        if let Some(index) = named(word, &items) {
            self.selected = index;
            return self.handle(Command::Adjust(1), context).map(Some);
        }
        for (index, (&row, item)) in rows.iter().zip(&items).enumerate() {
            let alone = values(row).iter().any(|value| value == word).then_some(word);
            if let Some(value) =
                word.strip_prefix(&bare(&item.label)).or(alone.filter(|_| word.len() > 2))
            {
                self.selected = index;
                return self.set(row, value).map(Some);
            }
        }
        Ok(None)
    }
}
