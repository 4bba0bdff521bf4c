//! The list of games, to continue or to watch, with a preview and a filter.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Id, verify};
use tilereel_plugin::{Grid, Tone, View};

use super::new_game::NewGameMenu;
use super::review::Reviewing;
use super::{Next, Outcome, Screen, Taken, look_ahead, numbered};
use crate::context::Context;
use crate::controls::{BACK, CHOOSING, Command, Control, HELP, PAGING, TYPING, control, stepped};
use crate::editor::Editor;
use crate::games::Scene;
use crate::{Failure, Launch, Watching, reports};

/// Older games are found by the filter.
const MOST_ROWS: usize = 200;

const CONTINUE: Control =
    control!(Command::Select, "continue", "continue", [Enter], "Go on with the game");
const WATCH: Control = control!(Command::Watch, "watch", "watch", [Enter, 'v'], "Watch the game");
const REVIEW: Control =
    control!(Command::Review, "review", "review", ['g'], "Have the game graded");
const FILTER: Control = control!(
    Command::Filter,
    "filter",
    "filter",
    ['/', 'f'],
    "Find games by ID, game, player, date or mark"
);

#[derive(Default)]
pub(super) struct Browser {
    unfinished_only: bool,
    games: Vec<Summary>,
    selected: usize,
    preview: Option<Grid>,
    /// The words that the games were chosen by.
    filter: String,
    typing: Option<Editor>,
}

impl Browser {
    pub(super) fn of_unfinished(context: &mut Context) -> Outcome {
        Self { unfinished_only: true, ..Self::default() }.open("continue", context)
    }

    pub(super) fn of_all(context: &mut Context) -> Outcome {
        Self::default().open("watch", context)
    }

    fn open(mut self, purpose: &str, context: &mut Context) -> Outcome {
        self.load(context)?;
        if self.games.is_empty() {
            context.say(Tone::Plain, format!("There is no game to {purpose}. Start a new one?"));
            return Ok(Next::Open(Box::new(NewGameMenu::new(context))));
        }
        Ok(Next::Open(Box::new(self)))
    }

    fn load(&mut self, context: &Context) -> Result<(), Failure> {
        let (world, filter) = (&*context.world, self.filter.to_lowercase());
        let matches = |game: &Summary| {
            let text = reports::game_row(game, world).join(" ").to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        };
        let wanted: Option<&dyn Fn(&Summary) -> bool> =
            if filter.is_empty() { None } else { Some(&matches) };
        let was_selected = self.id();
        self.games = world.list(self.unfinished_only, wanted, MOST_ROWS)?;
        self.select(
            self.games.iter().position(|game| game.id == was_selected).unwrap_or(0),
            context,
        )
    }

    fn select(&mut self, index: usize, context: &Context) -> Result<(), Failure> {
        (self.selected, self.preview) = (index, None);
        if let Some(id) = self.id() {
            let game = verify(&context.world.log(id)?)?;
            let summary = &self.games[index];
            // A real-time game is paused while it waits here, so its field stays hidden.
            let is_shown = summary.outcome.over || !summary.game.real_time();
            self.preview = Scene::new(game).view(summary).grid.filter(|_| is_shown);
        }
        Ok(())
    }

    fn id(&self) -> Option<Id> {
        self.games.get(self.selected)?.id
    }
}

impl Screen for Browser {
    fn view(&self, context: &Context) -> View {
        let mut view = View::new(if self.unfinished_only { "Continue" } else { "Replays" });
        view.subtitle = match (self.games.len(), self.filter.as_str()) {
            (MOST_ROWS, _) => format!("the newest {MOST_ROWS}; filter to find older ones"),
            (count, "") => crate::words::counted(count as u64, "game"),
            (count, filter) => format!("{count} with \"{}\"", tilereel_plugin::printable(filter)),
        };
        let mut table = reports::games(&self.games, &*context.world);
        table.selected = Some(self.selected).filter(|_| !self.games.is_empty());
        view.table = Some(table);
        view.grid = self.preview.clone();
        view.prompt = self.typing.as_ref().map(|editor| editor.prompt("Filter:"));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        if self.typing.is_some() {
            return TYPING.into();
        }
        let opening: &[Control] = if self.unfinished_only { &[CONTINUE] } else { &[WATCH, REVIEW] };
        [opening, &CHOOSING, &[FILTER, BACK], &PAGING, &[HELP]].concat()
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.typing.as_mut()
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        match (command, self.id()) {
            (Command::Step(step), _) => {
                self.select(stepped(self.selected, step, self.games.len()), context)?
            }
            (Command::Filter | Command::No, _) => {
                self.typing = (command == Command::Filter).then(Editor::default);
                self.filter.clear();
                self.load(context)?;
            }
            (Command::Yes, _) => {
                self.tick(context)?;
                self.typing = None;
            }
            (Command::Select, Some(id)) => {
                return Ok(Next::Become(Launch::Continue(id).screen(context)?));
            }
            (Command::Watch, Some(id)) => {
                let watching = Watching::new(context.world.log(id)?, true);
                return Ok(Next::Open(Launch::Replay(watching).screen(context)?));
            }
            (Command::Review, Some(id)) => {
                let log = context.world.log(id)?;
                let watching = Watching::new(log.clone(), true);
                return look_ahead::guarded(&log, context, |context| {
                    Ok(Box::new(Reviewing::new(watching, context)))
                });
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let by_id =
            || self.games.iter().position(|game| game.id.is_some_and(|id| id.as_str() == word));
        let Some(index) = numbered(word, self.games.len()).or_else(by_id) else { return Ok(None) };
        self.select(index, context)?;
        self.obey(if self.unfinished_only { Command::Select } else { Command::Watch }, context)
            .map(Some)
    }

    fn tick(&mut self, context: &mut Context) -> Outcome {
        if let Some(typed) =
            self.typing.as_ref().map(Editor::answer).filter(|&typed| typed != self.filter)
        {
            self.filter = typed.to_owned();
            self.load(context)?;
        }
        Ok(Next::Stay)
    }

    fn uncover(&mut self, context: &mut Context) -> Outcome {
        self.load(context).map(|()| Next::Stay)
    }
}
