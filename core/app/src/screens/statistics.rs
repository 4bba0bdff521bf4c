//! Totals and charts of one's own games: of all games, of one, or of one rule set.

use tilereel_engine::projection::StatsQuery;
use tilereel_engine::{Kind, Options, RuleSet};
use tilereel_plugin::View;

use super::{Handled, Next, Screen, Taken, numbered, open, reload};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, control, stepped};
use crate::ports::{Failure, Ports};
use crate::reports;

const DETAILS: Control = control!(
    Command::Select,
    "details",
    "details",
    [Enter],
    "Show the figures and charts of this size or mode alone"
);

pub(super) struct Statistics {
    /// What left and right go through.
    pages: Vec<StatsQuery>,
    page: usize,
    /// Those of the table's rows.
    rule_sets: Vec<RuleSet>,
    view: View,
}

impl Statistics {
    /// Opens at all games, and then has each in turn.
    pub(super) fn of_all(ports: &Ports) -> Result<Self, Failure> {
        let games = [None].into_iter().chain(Kind::all().into_iter().map(Some));
        Self::load(games.map(|game| own_games(game, Options::default())).collect(), 0, ports)
    }

    fn load(pages: Vec<StatsQuery>, page: usize, ports: &Ports) -> Result<Self, Failure> {
        let stats = ports.scores.stats(&pages[page])?;
        let mut view = reports::statistics(&pages[page], &stats, &*ports.calendar);
        let mut rule_sets = Vec::new();
        if let Some(table) = view.table.as_mut().filter(|table| table.rows.len() > 1) {
            table.selected = Some(0);
            rule_sets.extend(stats.rule_sets.into_iter().map(|set| set.rule_set));
        }
        Ok(Self { pages, page, rule_sets, view })
    }

    fn show_details(&self, row: usize, context: &Context) -> Handled {
        let query = |set: &RuleSet| own_games(Some(set.game()), set.options().clone());
        let pages = self.rule_sets.iter().map(query).collect();
        open(context, move |ports| Self::load(pages, row, ports))
    }
}

fn own_games(game: Option<Kind>, options: Options) -> StatsQuery {
    let mut query = StatsQuery::default();
    (query.mine, query.game, query.options) = (true, game, options);
    query
}

impl Screen for Statistics {
    fn view(&self, _: &Context) -> View {
        self.view.clone()
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let mut controls = Vec::from(ADJUSTING.map(|control| control.labelled("game")));
        if !self.rule_sets.is_empty() {
            controls.extend(CHOOSING.into_iter().chain([DETAILS]));
        }
        controls.extend([BACK, HELP]);
        controls
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        let selected = self.view.table.as_mut().and_then(|table| table.selected.as_mut());
        match (command, selected) {
            (Command::Adjust(step), _) => {
                let (pages, page) =
                    (self.pages.clone(), stepped(self.page, step, self.pages.len()));
                return reload(context, move |ports| Self::load(pages, page, ports));
            }
            (Command::Step(step), Some(row)) => *row = stepped(*row, step, self.rule_sets.len()),
            (Command::Select, Some(&mut row)) => return self.show_details(row, context),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        numbered(word, self.rule_sets.len()).map(|row| self.show_details(row, context)).transpose()
    }
}
