//! Choosing a game and its options.

use jiff::tz::TimeZone;
use tilereel_engine::projection::{DAY_MS, Summary};
use tilereel_engine::{Domain, Kind, Mark, OptionSpec, OptionValue, Options, RuleSet};
use tilereel_plugin::{Menu, MenuItem, Tone, View};

use super::{Handled, Launch, Next, Screen, Taken, named};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, control, stepped};
use crate::dates;
use crate::new_game::{NewGame, Seed};
use crate::ports::{Competition, Ports, Search};
use crate::words::{bare, capitalised};

/// How far back to look for a game of the player's own.
const RECENT: usize = 20;
/// How many past dailies left and right go through.
const PAST_DAYS: u64 = 14;
const OFF: &str = "off";
const RACES: [u64; 9] = [64, 128, 256, 512, 1024, 2048, 4096, 8192, 16_384];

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
        let options = self.new.game.options().iter();
        let options =
            options.filter(|spec| !spec.is_practice() && spec.applies_to(&self.new.options));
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
            Row::Seed => {
                let note = "The daily game is the same for everyone today. Past days do not rank.";
                ("Seed".into(), note.into())
            }
        };
        let unit = if let Row::Option(spec) = row { spec.unit } else { "" };
        MenuItem::new(label).with_value(self.value(row) + unit).with_note(note)
    }

    fn value(&self, row: Row) -> String {
        match row {
            Row::Game => self.new.game.to_string(),
            Row::Option(spec) => {
                let complete = self.new.game.complete(&self.new.options).unwrap_or_default();
                complete.get(spec.name).map_or(OFF.into(), OptionValue::to_string)
            }
            Row::Seed => match &self.new.seed {
                Seed::Daily => "daily".into(),
                Seed::Day(day) => day.clone(),
                _ => "random".into(),
            },
        }
    }

    fn set(&mut self, row: Row, value: &str, context: &Context) -> Handled {
        match (row, value) {
            (Row::Game, _) => {
                self.new.game = Kind::named(value).ok_or("there is no such game")?;
                self.new.options = Options::default();
            }
            (Row::Option(spec), _) => {
                let mut options = self.new.options.clone();
                options.set(spec.name, OptionValue::Text(value.into()));
                // Another mode may not have every option of the one before.
                let specs = self.new.game.options().iter().filter(|spec| spec.applies_to(&options));
                let kept = specs
                    .filter_map(|spec| Some((spec.name.into(), options.get(spec.name)?.clone())));
                self.new.options = self.new.game.complete(&kept.collect())?;
            }
            (Row::Seed, "daily") => self.new.seed = Seed::Daily,
            (Row::Seed, "random") => self.new.seed = Seed::Random,
            (Row::Seed, _) => {
                // A typed day has lost its hyphens.
                let day = jiff::civil::Date::strptime("%Y%m%d", bare(value)).map_err(
                    |_| "the seed is random, daily or a past day; `play --seed` takes your own",
                )?;
                let seed = Seed::Day(day.to_string());
                seed.text(context.calendar())?;
                self.new.seed = seed;
            }
        }
        Ok(Next::Stay)
    }
}

/// The values that left and right go through.
fn values(row: Row, context: &Context) -> Vec<String> {
    match row {
        Row::Game => Kind::all().iter().map(Kind::to_string).collect(),
        Row::Seed => {
            let now = context.calendar().now_ms();
            let past = (1..=PAST_DAYS).filter_map(|days| now.checked_sub(days * DAY_MS));
            let days = past.map(|ms| dates::day(ms, &TimeZone::UTC));
            ["random".into(), "daily".into()].into_iter().chain(days).collect()
        }
        Row::Option(spec) => match spec.domain {
            Domain::Size => (3..=10).map(|side| format!("{side}x{side}")).collect(),
            Domain::Number { least, most, .. } => {
                let step = (most - least).div_ceil(20) as usize;
                (least..=most).step_by(step.max(1)).map(|number| number.to_string()).collect()
            }
            Domain::Numbers(numbers) => numbers.iter().map(u64::to_string).collect(),
            Domain::Choice(words) => words.iter().map(|&word| word.into()).collect(),
            Domain::Tile => {
                [OFF.into()].into_iter().chain(RACES.map(|it| it.to_string())).collect()
            }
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
                let (row, values) = (rows[self.selected], values(rows[self.selected], context));
                let now = values.iter().position(|value| *value == self.value(row)).unwrap_or(0);
                return self.set(row, &values[stepped(now, step, values.len())], context);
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
            let alone = values(row, context).iter().any(|value| value == word).then_some(word);
            if let Some(value) =
                word.strip_prefix(&bare(&item.label)).or(alone.filter(|_| word.len() > 2))
            {
                self.selected = index;
                return self.set(row, value, context).map(Some);
            }
        }
        Ok(None)
    }
}
