//! The last screen of a game: its results, its rank and the player's name.

use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Log, Mark, Move, Ranking};
use tilereel_plugin::{Field, Key, Stroke, View};

use super::review::Reviewing;
use super::scores::Scores;
use super::{Next, Outcome, Screen, Taken};
use crate::context::Context;
use crate::controls::{self, Command, Control, HELP, TYPING, control};
use crate::editor::Editor;
use crate::games::Layout;
use crate::session::Session;
use crate::{Launch, NewGame, Watching, new_game, words};

const CONTROLS: [Control; 7] = [
    control!(Command::Restart, "again", "again", ['r'], "Play another game like this one"),
    control!(Command::Watch, "watch", "watch", ['v'], "Watch its replay"),
    control!(Command::Review, "review", "review", ['g'], "Have it graded, move by move"),
    control!(Command::Scores, "scores", "high scores", ['b'], "See its leaderboard"),
    control!(Command::Rename, "name", "name", ['n'], "Put another name on it"),
    control!(Command::Back, "back", "done", [Enter, Escape, 'q'], "Leave"),
    HELP,
];

pub(super) struct Ending {
    log: Log,
    summary: Summary,
    view: View,
    layout: &'static Layout,
    name: Option<Editor>,
    /// The time of the latest move, if the game ended mid-stride and no key since shows that the
    /// player has noticed.
    surprised: Option<u64>,
}

impl Ending {
    /// Closes a session whose game is over.
    pub(super) fn new(session: &mut Session, context: &mut Context) -> Self {
        session.close(context);
        let (log, summary) = (session.log().clone(), session.summary());
        let mut view = session.view();
        let (outcome, ms) = (&summary.outcome, summary.outcome.ms);
        let is_race = summary.rule_set().ranking() == Ranking::Time;
        view.fields = vec![Field::new("Score", outcome.score)];
        view.fields.extend(session.scene.results());
        if is_race && outcome.won {
            view.fields.insert(0, Field::new("Time", words::race_time(ms)));
        } else {
            view.fields.push(Field::new("Time", words::duration(ms)));
        }
        let rank = rank(&summary, context);
        view.callouts = vec![if outcome.won { "You won!" } else { "Game over" }.into()];
        view.callouts.extend((rank == "#1" && outcome.score > 0).then(|| "New best!".into()));
        view.fields.push(Field::new("Rank", rank));

        // Real-time games are short and played in a row, so a known player is not held up.
        let is_known =
            summary.game.real_time() && context.settings.name.as_ref() == Some(&summary.player);
        Self {
            name: (context.player.is_none() && !is_known)
                .then(|| Editor::suggesting(&summary.player)),
            surprised: (log.codes().last() != Some(&Move::END)).then_some(context.now),
            layout: session.scene.layout(),
            log,
            summary,
            view,
        }
    }

    pub(super) fn with_field(mut self, field: Field) -> Self {
        self.view.fields.insert(self.view.fields.len() - 1, field);
        self
    }

    fn name_player(&mut self, name: String, context: &mut Context) -> Outcome {
        let remembered = Some(name.clone()).filter(|name| name != Summary::NOBODY);
        if remembered != context.settings.name {
            context.change_settings(|settings| settings.name = remembered.clone());
        }
        if let Some(id) = self.summary.id.filter(|_| name != self.summary.player) {
            let (mut journal, _) = context.world.resume(id)?;
            let named = Event::Named(name.clone());
            journal.append(&named)?;
            journal.close()?;
            self.log.append(named);
            self.summary.player = name;
        }
        Ok(Next::Stay)
    }

    fn is_move(&self, command: impl Fn(&[Control]) -> Option<Command>, context: &Context) -> bool {
        matches!(command(&context.settings.bindings.controls(self.layout)), Some(Command::Move(_)))
    }
}

/// The seed whose leaderboard the game is on, if that is not the main one.
fn own_seed(game: &Summary) -> Option<String> {
    game.seed.clone().filter(|_| game.marks.has(Mark::Seeded))
}

fn rank(game: &Summary, context: &Context) -> String {
    let board = new_game::board(game.rule_set(), own_seed(game));
    let rank = game.id.and_then(|id| context.world.rank(&board, id).ok().flatten());
    match (rank, board.seed) {
        (None, _) => "unranked".into(),
        (Some(rank), None) => format!("#{rank}"),
        (Some(rank), Some(_)) if board.first_attempts => format!("#{rank} daily"),
        (Some(rank), Some(_)) => format!("#{rank} on seed"),
    }
}

impl Screen for Ending {
    fn view(&self, _: &Context) -> View {
        let mut view = self.view.clone();
        view.prompt = self.name.as_ref().map(|name| name.prompt("Your name?"));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        if self.name.is_some() { TYPING.into() } else { CONTROLS.into() }
    }

    /// Moves that were already on their way must not become a name, or a command.
    fn key(&mut self, key: Key, stroke: Stroke, context: &mut Context) -> Taken {
        let is_capital = matches!(key, Key::Char(letter) if letter.is_uppercase());
        let is_stray = self.surprised.is_some_and(|since| {
            stroke != Stroke::Press || context.frontend.piped || context.is_startled(since)
        }) && !is_capital
            && self.is_move(|controls| controls::for_key(controls, key), context);
        if stroke == Stroke::Press {
            self.surprised = is_stray.then_some(context.now);
        }
        Ok(is_stray.then_some(Next::Stay))
    }

    fn line(&mut self, line: &str, context: &mut Context) -> Taken {
        let is_stray =
            self.is_move(|controls| controls::for_word(controls, &words::bare(line)), context);
        if is_stray { Err("the game is over".into()) } else { Ok(None) }
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.name.as_mut()
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        if let Some(name) = self.name.take() {
            return if command == Command::Yes {
                self.name_player(name.answer().into(), context)
            } else {
                Ok(Next::Stay)
            };
        }
        let watching = || Watching::new(self.log.clone(), true);
        Ok(match command {
            Command::Rename => {
                self.name = Some(Editor::suggesting(&self.summary.player));
                Next::Stay
            }
            Command::Restart => {
                Next::Become(Launch::Play(NewGame::like(self.log.header())).screen(context)?)
            }
            Command::Watch => Next::Open(Launch::Replay(watching()).screen(context)?),
            Command::Review => Next::Open(Box::new(Reviewing::new(watching(), context))),
            _ => Next::Open(Box::new(Scores::new(
                Some(&self.summary),
                own_seed(&self.summary),
                context,
            )?)),
        })
    }
}
