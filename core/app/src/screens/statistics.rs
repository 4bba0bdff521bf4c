//! Totals and charts, for all games or for one.

use tilereel_engine::Kind;
use tilereel_engine::projection::StatsQuery;
use tilereel_plugin::View;

use super::{Next, Outcome, Screen};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, stepped};
use crate::{Failure, reports};

pub(super) struct Statistics {
    /// 0 for all games, and then each in turn.
    page: usize,
    view: View,
}

impl Statistics {
    pub(super) fn new(context: &Context) -> Result<Self, Failure> {
        Self::on_page(0, context)
    }

    fn on_page(page: usize, context: &Context) -> Result<Self, Failure> {
        let mut query = StatsQuery::default();
        query.game = page.checked_sub(1).map(|index| Kind::ALL[index]);
        let mut view = reports::statistics(&query, &context.world.stats(&query)?, &*context.world);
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

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        match (command, &mut self.view.table) {
            (Command::Adjust(step), _) => {
                *self = Self::on_page(stepped(self.page, step, 1 + Kind::ALL.len()), context)?;
            }
            (Command::Step(step), Some(table)) => {
                table.selected = table.selected.map(|row| stepped(row, step, table.rows.len()));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }
}
