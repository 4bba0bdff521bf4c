//! The list of games, to continue, to watch or to tidy, with a preview and a filter.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Id, verify};
use tilereel_plugin::{Grid, View};

use super::history::{self, Question, Subject};
use super::new_game::NewGameMenu;
use super::{Handled, Launch, Next, Screen, Taken, Watching, launch, look_ahead, numbered, reload};
use crate::context::Context;
use crate::controls::{
    BACK, CHOOSING, CONTINUE, Command, Control, HELP, PAGING, REVIEW, TYPING, WATCH, control,
    stepped,
};
use crate::editor::Editor;
use crate::ports::{Failure, Ports, Search};
use crate::reports;
use crate::scene::Scene;
use crate::task::Task;

/// Older games are found by the filter.
const MOST_ROWS: usize = 200;

const FILTER: Control = control!(
    Command::Filter,
    "filter",
    "filter",
    ['/', 'f'],
    "Find games by ID, game, player, date or note"
);

pub(super) struct Browser {
    choice: Choice,
    games: Vec<Summary>,
    selected: usize,
    can_change: bool,
    /// The picture of the game in that row.
    preview: Option<(usize, Option<Grid>)>,
    next_preview: Task<(usize, Option<Grid>)>,
}

/// What the games are chosen by.
#[derive(Clone, Default)]
struct Choice {
    unfinished_only: bool,
    filter: String,
    typing: Option<Editor>,
}

impl Choice {
    fn games(&self, limit: usize, ports: &Ports) -> Result<Vec<Summary>, Failure> {
        let (zone, filter) = (ports.calendar.time_zone(), self.filter.to_lowercase());
        let matches = |game: &Summary| {
            let text = reports::game_row(game, &zone).join(" ").to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        };
        ports.archive.list(Search {
            to_continue: self.unfinished_only,
            wanted: if filter.is_empty() { None } else { Some(&matches) },
            limit,
        })
    }
}

impl Browser {
    pub(super) fn open(unfinished_only: bool, context: &Context) -> Handled {
        Ok(Next::Await(context.read(move |ports| {
            let choice = Choice { unfinished_only, ..Choice::default() };
            let browser = Self::load(choice, None, 0, ports)?;
            if !browser.games.is_empty() {
                return Ok(Next::Open(Box::new(browser)));
            }
            let purpose = if unfinished_only { "continue" } else { "watch" };
            let why = format!("There is no game to {purpose}. Start a new one?");
            Ok(Next::Open(Box::new(NewGameMenu::load(ports).because(why))))
        })))
    }

    /// Highlights the game `selected`, or else the nearest to `row`.
    fn load(
        choice: Choice,
        selected: Option<Id>,
        row: usize,
        ports: &Ports,
    ) -> Result<Self, Failure> {
        let games = choice.games(MOST_ROWS, ports)?;
        let nearest = row.min(games.len().saturating_sub(1));
        let selected = games.iter().position(|game| game.id == selected).unwrap_or(nearest);
        let preview = games.get(selected).map(|game| (selected, preview(game, ports)));
        let can_change = ports.history.is_some();
        Ok(Self { choice, games, selected, can_change, preview, next_preview: Task::IDLE })
    }

    /// If the highlighted game is no longer listed, `row` is highlighted.
    fn reload(&self, row: usize, context: &Context) -> Handled {
        let (choice, selected) = (self.choice.clone(), self.id());
        reload(context, move |ports| Self::load(choice, selected, row, ports))
    }

    /// Asks for one preview at a time, so that a held key does not start hundreds of jobs.
    fn update_preview(&mut self, context: &Context) -> Result<(), Failure> {
        self.preview = self.next_preview.take().transpose()?.or(self.preview.take());
        let row = self.selected;
        if !self.next_preview.is_running()
            && self.preview.as_ref().is_some_and(|&(shown, _)| shown != row)
        {
            let game = self.games[row].clone();
            self.next_preview = context.start(move |ports| Ok((row, preview(&game, ports))));
            return self.update_preview(context);
        }
        Ok(())
    }

    fn id(&self) -> Option<Id> {
        self.games.get(self.selected)?.id
    }
}

fn preview(game: &Summary, ports: &Ports) -> Option<Grid> {
    // A real-time game is paused while it waits here, so its field stays hidden.
    if game.game.real_time() && !game.outcome.over {
        return None;
    }
    let log = ports.archive.log(game.id?).ok()?;
    Scene::new(verify(&log).ok()?).view(game).grid
}

impl Screen for Browser {
    fn view(&self, context: &Context) -> View {
        let mut view = View::new(if self.choice.unfinished_only { "Continue" } else { "Replays" });
        view.subtitle = match (self.games.len(), self.choice.filter.as_str()) {
            (MOST_ROWS, _) => format!("the newest {MOST_ROWS}; filter to find older ones"),
            (count, "") => crate::words::counted(count as u64, "game"),
            (count, filter) => format!("{count} with \"{}\"", tilereel_plugin::printable(filter)),
        };
        let mut table = reports::games(&self.games, &context.calendar().time_zone());
        table.selected = Some(self.selected).filter(|_| !self.games.is_empty());
        view.table = Some(table);
        view.grid = self.preview.clone().and_then(|(_, grid)| grid);
        view.prompt = self.choice.typing.as_ref().map(|editor| editor.prompt("Filter:"));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        if self.choice.typing.is_some() {
            let [yes, no] = TYPING;
            return vec![yes, no.labelled("clear")];
        }
        let opening: &[Control] =
            if self.choice.unfinished_only { &[CONTINUE] } else { &[WATCH, REVIEW] };
        let changing: &[Control] = if self.can_change { &history::CONTROLS } else { &[] };
        [opening, &CHOOSING, &[FILTER, BACK], changing, &PAGING, &[HELP]].concat()
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.choice.typing.as_mut()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match (command, self.id()) {
            (Command::Step(step), _) => {
                self.selected = stepped(self.selected, step, self.games.len())
            }
            (Command::Filter | Command::No, _) => {
                self.choice.typing = (command == Command::Filter).then(Editor::default);
                self.choice.filter.clear();
                return self.reload(0, context);
            }
            (Command::Yes, _) => {
                self.choice.filter =
                    self.choice.typing.take().unwrap_or_default().answer().to_owned();
                return self.reload(0, context);
            }
            (Command::Select, Some(id)) => {
                return Ok(Launch::Continue(id).then(Next::Become, context));
            }
            (Command::Watch, Some(id)) => return Ok(launch::watch(id, context)),
            (Command::Review, Some(id)) => {
                return Ok(look_ahead::guarded(context, move |ports| {
                    Ok(Launch::Review(Watching::new(ports.archive.log(id)?, true)))
                }));
            }
            (Command::Rename, Some(_)) => {
                return Question::about(Subject::Rename(self.games[self.selected].clone()));
            }
            (Command::Delete, Some(_)) => {
                return Question::about(Subject::Delete(self.games[self.selected].clone()));
            }
            (Command::Export, Some(_)) => {
                let choice = self.choice.clone();
                return Ok(Next::Await(context.read(move |ports| {
                    Question::about(Subject::Export(choice.games(usize::MAX, ports)?))
                })));
            }
            (Command::Compact, _) => return Question::about(Subject::Compact),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let by_id =
            || self.games.iter().position(|game| game.id.is_some_and(|id| id.as_str() == word));
        let Some(index) = numbered(word, self.games.len()).or_else(by_id) else { return Ok(None) };
        self.selected = index;
        self.handle(
            if self.choice.unfinished_only { Command::Select } else { Command::Watch },
            context,
        )
        .map(Some)
    }

    fn tick(&mut self, context: &mut Context) -> Handled {
        if let Some(typed) = self.choice.typing.as_ref().map(Editor::answer)
            && typed != self.choice.filter
        {
            self.choice.filter = typed.to_owned();
            return self.reload(0, context);
        }
        self.update_preview(context)?;
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.next_preview.deadline(context.now)
    }

    fn uncover(&mut self, context: &mut Context) -> Handled {
        self.reload(self.selected, context)
    }
}
