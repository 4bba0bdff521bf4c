//! The last screen of a game: its results, its rank and the player's name.

use tilereel_engine::projection::{LeaderboardQuery, Summary};
use tilereel_engine::{Event, Log, Mark, Move, Ranking};
use tilereel_plugin::{Field, Key, Notice, Stroke, Tone, View};

use super::online::{self, Page};
use super::scores::Scores;
use super::{Handled, Launch, Next, Screen, Taken, WAITING, WAITING_ONLINE, Watching, open};
use crate::context::Context;
use crate::controls::{self, Command, Control, HELP, Layout, TYPING, control};
use crate::editor::Editor;
use crate::new_game;
use crate::ports::{Competition, Failure};
use crate::session::Session;
use crate::task::Task;
use crate::words;

/// A game further down a leaderboard is given no rank.
const RANKED_PLACES: usize = 100;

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
    /// Where it ranks, if it was refereed.
    competition: Option<Competition>,
    name: Option<Editor>,
    /// The game's place, from 1.
    rank: Task<Option<usize>>,
    /// The time of the latest move, if the game ended while the player was still moving and no key
    /// since shows that they have noticed.
    last_stray_key: Option<u64>,
}

impl Ending {
    /// Closes a session whose game is over.
    pub(super) fn new(session: &mut Session, context: &mut Context) -> Self {
        session.close(context);
        let (log, mut summary) = (session.log().clone(), session.summary());
        if summary.rule_set().ranking() == Ranking::Time {
            summary.doubtful_time = tilereel_audit::doubts(&log).doubtful_time;
        }
        let (mut view, game) = (session.view(), session.scene.presentation());
        let (outcome, ms) = (&summary.outcome, summary.outcome.ms);
        view.fields = vec![Field::new("Score", outcome.score)];
        view.fields.extend(game.results());
        if summary.rule_set().ranking() == Ranking::Time && outcome.won {
            view.fields.insert(0, Field::new("Time", words::race_time(ms)));
        } else {
            view.fields.push(Field::new("Time", words::duration(ms)));
        }
        view.fields.extend(session.final_splits());
        view.fields.push(Field::new("Rank", "..."));
        let was_ended = log.codes().last() == Some(&Move::END);
        view.callouts = match game.goal() {
            _ if !outcome.won => vec!["Game over".into()],
            Some(goal) if !was_ended => vec!["Game over".into(), format!("You won with {goal}")],
            _ => vec!["You won!".into()],
        };

        // Races and real-time games are short and played in a row, so a known player is not held up.
        let is_known = (summary.game.real_time() || session.is_race())
            && context.settings.name.as_ref() == Some(&summary.player);
        let (query, id, competition) = (leaderboard(&summary), summary.id, session.competition());
        if competition.is_some() && log.receipt().is_some() {
            view.callouts.push("Refereed".into());
        }
        if session.was_cut_short() {
            let why = match (&competition, summary.game.real_time()) {
                (Some(Competition::Contest(_)), false) => "the contest has closed",
                (Some(Competition::Contest(_)), true) => {
                    "the contest has closed, or the connection was too slow"
                }
                _ => "its time ran out, or the connection was too slow",
            };
            let advice =
                if context.is_hosted { "" } else { " To go on alone, watch it and take over." };
            let text = format!("The referee has ended this game: {why}.{advice}");
            view.notice = Some(Notice::new(Tone::Warning, text));
        }
        let (online, is_bot) = (competition.clone(), summary.marks.has(Mark::Bot));
        Self {
            name: (context.player.is_none() && !is_known && !is_bot && competition.is_none())
                .then(|| Editor::suggesting(&summary.player)),
            rank: context.read(move |ports| {
                let place = if let Some(competition) = online {
                    let rows = ports.lobby.leaderboard(&competition, is_bot, RANKED_PLACES)?.rows;
                    rows.iter().position(|row| Some(row.id) == id)
                } else {
                    ports.scores.leaderboard(&query)?.iter().position(|game| game.id == id)
                };
                Ok(place.map(|index| index + 1))
            }),
            competition,
            last_stray_key: (!was_ended || session.was_cut_short()).then_some(context.now),
            layout: game.layout(),
            log,
            summary,
            view,
        }
    }

    pub(super) fn with_fields(mut self, fields: impl IntoIterator<Item = Field>) -> Self {
        let before_rank = self.view.fields.len() - 1;
        self.view.fields.splice(before_rank..before_rank, fields);
        self
    }

    fn show_rank(&mut self, rank: Result<Option<usize>, Failure>) {
        let game = &self.summary;
        let text = match rank {
            Ok(Some(rank)) if self.competition.is_some() => format!("#{rank} online"),
            Ok(Some(rank)) if game.daily().is_some() => format!("#{rank} daily"),
            Ok(Some(rank)) if game.marks.has(Mark::Seeded) => format!("#{rank} on seed"),
            Ok(Some(rank)) => {
                if rank == 1 && game.outcome.score > 0 {
                    self.view.callouts.push("New best!".into());
                }
                format!("#{rank}")
            }
            Ok(None) => {
                let why =
                    format!("Not ranked: {}.", why_unranked(game, self.competition.is_some()));
                self.view.notice.get_or_insert(Notice::new(Tone::Plain, why));
                "unranked".into()
            }
            Err(failure) => {
                let why = format!("The rank is not known: {failure}");
                self.view.notice.get_or_insert(Notice::new(Tone::Warning, why));
                "unknown".into()
            }
        };
        if let Some(field) = self.view.fields.last_mut() {
            field.value = text;
        }
    }

    fn name_player(&mut self, name: String, context: &mut Context) {
        let remembered = (name != Summary::NOBODY).then(|| name.clone());
        if remembered != context.settings.name {
            context.change_settings(move |settings| settings.name = remembered.clone());
        }
        if let Some(id) = self.summary.id
            && name != self.summary.player
        {
            let named = Event::Named(name.clone());
            self.log.append(named.clone());
            self.summary.player = name;
            context.write(move |ports| {
                let saved = ports.saves.resume(id).and_then(|mut game| {
                    game.journal.append(&named)?;
                    game.journal.close()
                });
                saved.map_err(|failure| format!("The name was not saved: {failure}").into())
            });
        }
    }

    /// The game keeps its result and its rank, so the move is taken back in a fork.
    fn undo(&self, context: &Context) -> Next {
        Launch::Fork(self.log.clone(), self.log.len().saturating_sub(1)).then(Next::Become, context)
    }

    /// The game's own keys for undo, as far as they mean nothing else here.
    fn undo_control(&self, context: &Context) -> Option<Control> {
        let controls = context.settings.bindings.controls(self.layout);
        let undo = controls.into_iter().find(|control| control.command == Command::UNDO)?;
        let help = "Take back the last move and play on, unranked";
        Some(Control { help, ..undo.giving_way_to(&CONTROLS) })
    }

    fn is_move(&self, command: impl Fn(&[Control]) -> Option<Command>, context: &Context) -> bool {
        match command(&context.settings.bindings.controls(self.layout)) {
            Some(Command::UNDO) => self.name.is_some(),
            command => matches!(command, Some(Command::Move(_))),
        }
    }
}

/// The leaderboard that the game is on: the main one, or that of its seed.
fn leaderboard(game: &Summary) -> LeaderboardQuery {
    let seed = if game.marks.has(Mark::Seeded) { game.seed.clone() } else { None };
    let mut query = new_game::leaderboard(game.rule_set(), seed);
    query.top = RANKED_PLACES;
    query
}

fn why_unranked(game: &Summary, is_online: bool) -> String {
    let reasons = [
        (Mark::Fork, "it went on from another game"),
        (Mark::Foreign, "it began in another program"),
        (Mark::Custom, "it was set up for practice"),
        (Mark::Bot, "a program played it"),
        (Mark::Undo, "a move was taken back"),
        (Mark::Hint, "it had a hint"),
    ];
    if let Some((_, reason)) = reasons.iter().find(|(mark, _)| game.marks.has(*mark) && !is_online)
    {
        (*reason).into()
    } else if is_online && tilereel_protocol::is_guest(&game.player) {
        "you played as a guest; with a name, your games rank".into()
    } else if game.rule_set().ranking() == Ranking::Time && !game.outcome.won {
        "only a finished race has a time".into()
    } else if is_online {
        format!("only your best game is listed, if it is in the top {RANKED_PLACES}")
    } else if game.is_past_daily() {
        "a daily game ranks only on its own day".into()
    } else if game.doubtful_time {
        "it was faster than a person can play".into()
    } else if game.daily().is_some() {
        "only the first try at a daily game counts".into()
    } else {
        format!("it is not among the best {RANKED_PLACES}")
    }
}

impl Screen for Ending {
    fn view(&self, context: &Context) -> View {
        let mut view = self.view.clone();
        view.prompt = self.name.as_ref().map(|name| name.prompt("Your name?"));
        if self.rank.is_slow(context.now) {
            let waiting = if self.competition.is_some() { WAITING_ONLINE } else { WAITING };
            view.notice.get_or_insert(Notice::new(Tone::Warning, waiting));
        }
        view
    }

    fn tick(&mut self, _: &mut Context) -> Handled {
        if let Some(rank) = self.rank.take() {
            self.show_rank(rank);
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.rank.deadline(context.now)
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        if self.name.is_some() {
            // Letters and Backspace edit the name, so undo has a key of its own meanwhile.
            let undo = self
                .undo_control(context)
                .map(|undo| Control { keys: vec![Key::Tab].into(), ..undo });
            return TYPING.into_iter().chain(undo).collect();
        }
        let mut controls = CONTROLS.to_vec();
        if self.log.dealt_anew_after().is_some() {
            controls[0].help = "Play the same position again, dealt anew";
        }
        controls.splice(1..1, self.undo_control(context));
        // The name on a refereed game is signed.
        controls.retain(|control| control.command != Command::Rename || self.competition.is_none());
        controls
    }

    /// Moves that were already on their way must not become a name, or a command.
    fn key(&mut self, key: Key, stroke: Stroke, context: &mut Context) -> Taken {
        let could_be_a_move = match key {
            Key::Char(letter) if letter.is_uppercase() => false,
            // On another layout, the keys that moved now type its own letters.
            Key::Char(letter) if !letter.is_ascii() && !context.frontend.piped => true,
            _ => self.is_move(|controls| controls::for_key(controls, key), context),
        };
        let is_stray = could_be_a_move
            && self.last_stray_key.is_some_and(|since| {
                stroke != Stroke::Press
                    || context.frontend.piped
                    || context.is_too_soon_after(since)
            });
        if stroke == Stroke::Press {
            self.last_stray_key = is_stray.then_some(context.now);
        }
        Ok(is_stray.then_some(Next::Stay))
    }

    fn line(&mut self, line: &str, context: &mut Context) -> Taken {
        // The word for undo is a control here, even while the name is asked for.
        if self.undo_control(context).is_some_and(|undo| undo.name == words::bare(line)) {
            return Ok(None);
        }
        let is_stray =
            self.is_move(|controls| controls::for_word(controls, &words::bare(line)), context);
        if is_stray { Err("the game is over".into()) } else { Ok(None) }
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.name.as_mut()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        if let Some(name) = self.name.take_if(|_| command != Command::UNDO) {
            if command == Command::Yes {
                self.name_player(name.answer().into(), context);
            }
            return Ok(Next::Stay);
        }
        let watching = || Watching::new(self.log.clone(), true);
        Ok(match (command, self.competition.clone()) {
            (Command::Rename, _) => {
                self.name = Some(Editor::suggesting(&self.summary.player));
                Next::Stay
            }
            (Command::Watch, _) => Launch::Replay(watching()).then(Next::Open, context),
            (Command::Review, _) => Launch::Review(watching()).then(Next::Open, context),
            (Command::UNDO, _) => self.undo(context),
            (Command::Restart, None) => Launch::again(&self.log).then(Next::Become, context),
            // Another attempt is worth a look at how many are left.
            (Command::Restart, Some(Competition::Contest(_))) => {
                online::open(Page::Contests, Next::Become, context)
            }
            (Command::Restart, Some(competition)) => {
                Launch::PlayOnline(competition).then(Next::Become, context)
            }
            (_, Some(competition)) => {
                let page = Page::Leaderboard(competition, self.summary.marks.has(Mark::Bot));
                online::open(page, Next::Open, context)
            }
            (_, None) => {
                let (query, id) = (leaderboard(&self.summary), self.summary.id);
                return open(context, move |ports| Scores::load(query, id, ports));
            }
        })
    }
}
