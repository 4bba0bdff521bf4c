//! Totals and charts of one's own games, for all games or for one.

use tilereel_engine::Kind;
use tilereel_engine::projection::StatsQuery;
use tilereel_plugin::View;

use super::{Handled, Next, Screen, reload};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, stepped};
use crate::ports::{Failure, Ports};
use crate::reports;

pub(super) struct Statistics {
    /// 0 for all games, and then each in turn.
    page: usize,
    view: View,
}

impl Statistics {
    pub(super) fn load(page: usize, ports: &Ports) -> Result<Self, Failure> {
        let mut query = StatsQuery::default();
        query.mine = true;
        query.game = page.checked_sub(1).map(|index| Kind::all()[index]);
        let stats = ports.scores.stats(&query)?;
        let mut view = reports::statistics(&query, &stats, &ports.calendar.time_zone());
        if let Some(table) = &mut view.table {
            table.selected = Some(0);
        }
        Ok(Self { page, view })
    }
}

impl Screen for Statistics {
    fn view(&self, _: &Context) -> View {
        self.view.clone()
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let games = ADJUSTING.map(|control| control.labelled("game"));
        [games, CHOOSING.map(|control| control.labelled("scroll")), [BACK, HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match (command, &mut self.view.table) {
            (Command::Adjust(step), _) => {
                let page = stepped(self.page, step, 1 + Kind::all().len());
                return reload(context, move |ports| Self::load(page, ports));
            }
            (Command::Step(step), Some(table)) => {
                table.selected = table.selected.map(|row| stepped(row, step, table.rows.len()));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }
}
