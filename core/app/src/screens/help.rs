//! What each key and word does on the screen underneath.

use tilereel_plugin::{Column, Table, View};

use super::{Handled, Next, Screen};
use crate::context::Context;
use crate::controls::{Command, Control, control};
use crate::keys;

pub(crate) struct Help(View);

impl Help {
    pub(crate) fn about(screen: &dyn Screen, context: &Context) -> Self {
        let mut view = View::new("Help");
        view.subtitle = screen.view(context).title;
        let game = tilereel_engine::Kind::named(&view.subtitle);
        view.text.extend(game.map(|game| game.about().to_owned()));
        let row = |control: Control| {
            vec![keys::names(&control.keys).join(" "), control.help.into(), control.name.into()]
        };
        let columns = ["Keys", "Does", "Word"].map(Column::text).into();
        view.table =
            Some(Table::new(columns, screen.offered(context).into_iter().map(row).collect()));
        Self(view)
    }
}

impl Screen for Help {
    fn view(&self, _: &Context) -> View {
        self.0.clone()
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![control!(Command::Back, "back", "back", [Escape, Enter, '?', 'q', ' '], "Go back")]
    }

    fn handle(&mut self, _: Command, _: &mut Context) -> Handled {
        Ok(Next::Back)
    }
}
