//! The referee's lists: games, contests and leaderboards.

use tilereel_engine::Id;
use tilereel_plugin::{Prompt, View, printable};
use tilereel_protocol::{Contest, Listing};

use crate::context::Context;
use crate::controls::{
    ADJUSTING, BACK, CHOOSING, CONTINUE, Command, Control, HELP, PAGING, WATCH, YES_OR_NO, control,
    stepped,
};
use crate::ports::{Competition, Failure, Ports};
use crate::remote::usual_rule_sets;
use crate::reports::online as reports;
use crate::screens::{Handled, Launch, Next, Screen, Taken, numbered};
use crate::words;

const ROWS: usize = 100;

const PLAY: Control = control!(Command::Select, "play", "play", [Enter], "Start an attempt");
const STANDINGS: Control =
    control!(Command::Scores, "scores", "high scores", ['b'], "See the contest's leaderboard");
const BOTS: Control =
    control!(Command::Toggle, "bots", "people, bots", [Tab, 'b'], "Rank people, or programs");
const REFRESH: Control = control!(Command::Reset, "refresh", "refresh", ['r'], "Ask again");

#[derive(Clone)]
pub(in crate::screens) enum Page {
    Unfinished,
    /// For a visitor, who has no stored games.
    Finished,
    Live,
    Contests,
    /// With whether it ranks programs.
    Leaderboard(Competition, bool),
}

struct List {
    page: Page,
    view: View,
    rows: Vec<Row>,
    selected: usize,
    /// Whether the player is asked before an attempt is used up.
    is_asking: bool,
}

enum Row {
    Game(Id),
    Contest(Box<Contest>),
}

/// Asks the referee for `page`, and then goes where `next` says.
pub(in crate::screens) fn open(
    page: Page,
    next: fn(Box<dyn Screen>) -> Next,
    context: &Context,
) -> Next {
    Next::AwaitOnline(context.read(move |ports| Ok(next(Box::new(List::load(page, ports)?)))))
}

impl List {
    fn load(page: Page, ports: &Ports) -> Result<Self, Failure> {
        let zone = ports.calendar.time_zone();
        let games = |title: &str, games: Vec<Listing>| {
            (
                reports::games(title, &games, &zone),
                games.iter().map(|it| Row::Game(it.id)).collect(),
            )
        };
        let (view, rows) = match &page {
            Page::Unfinished => {
                let (mut view, rows) = games("Continue online", ports.lobby.unfinished()?);
                let failures = ports.lobby.collect_finished();
                view.text.extend(failures.iter().map(|failure| printable(&failure.to_string())));
                (view, rows)
            }
            Page::Finished => {
                games("Your finished games", ports.membership.hosted()?.finished_games()?)
            }
            Page::Live => games("Live games", ports.lobby.live()?),
            Page::Contests => {
                let contests = ports.lobby.contests()?;
                let view = reports::contests(&contests, &zone);
                (view, contests.contests.into_iter().map(|it| Row::Contest(it.into())).collect())
            }
            Page::Leaderboard(competition, bots) => {
                let leaderboard = ports.lobby.leaderboard(competition, *bots, ROWS)?;
                let rows = leaderboard.rows.iter().map(|row| Row::Game(row.id)).collect();
                (reports::leaderboard(&leaderboard, &zone), rows)
            }
        };
        Ok(Self { page, view, rows, selected: 0, is_asking: false })
    }
}

impl Screen for List {
    fn view(&self, _: &Context) -> View {
        let mut view = self.view.clone();
        if let Some(table) = &mut view.table {
            table.selected = Some(self.selected);
        }
        if self.is_asking
            && let Some(Row::Contest(contest)) = self.rows.get(self.selected)
        {
            let left = words::counted(contest.attempts_left.unwrap_or(0).into(), "attempt");
            let question = format!("You have {left} left at {}. Start one?", contest.name);
            view.prompt = Some(Prompt::new(printable(&question)));
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let [left, right] = ADJUSTING.map(|control| control.labelled("game"));
        let own = match self.page {
            _ if self.is_asking => return YES_OR_NO.into(),
            Page::Unfinished => vec![CONTINUE],
            Page::Finished | Page::Live => vec![WATCH],
            Page::Contests => vec![PLAY, STANDINGS],
            Page::Leaderboard(Competition::Contest(_), _) => vec![WATCH, BOTS],
            Page::Leaderboard(Competition::RuleSet(_), _) => vec![WATCH, left, right, BOTS],
        };
        [&own[..], &CHOOSING, &[REFRESH, BACK], &PAGING, &[HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        self.is_asking = false;
        let show = |page| open(page, Next::Become, context);
        Ok(match (command, self.page.clone(), self.rows.get(self.selected)) {
            (Command::Step(step), ..) => {
                self.selected = stepped(self.selected, step, self.rows.len());
                Next::Stay
            }
            (Command::Reset, page, _) => show(page),
            (Command::Toggle, Page::Leaderboard(of, bots), _) => show(Page::Leaderboard(of, !bots)),
            (Command::Adjust(step), Page::Leaderboard(Competition::RuleSet(shown), bots), _) => {
                let mut usual = usual_rule_sets();
                let now = usual.iter().position(|other| *other == shown).unwrap_or(0);
                let next = usual.swap_remove(stepped(now, step, usual.len()));
                show(Page::Leaderboard(Competition::RuleSet(next), bots))
            }
            (Command::Select, _, Some(Row::Game(id))) => {
                Launch::ContinueOnline(*id).then(Next::Become, context)
            }
            (Command::Watch, _, Some(Row::Game(id))) => {
                Launch::watch_online(id).then(Next::Open, context)
            }
            (Command::Select, _, Some(Row::Contest(contest)))
                if contest.open && contest.attempts_left.is_some_and(|left| left > 0) =>
            {
                self.is_asking = true;
                Next::Stay
            }
            (Command::Select | Command::Yes, _, Some(Row::Contest(contest))) => {
                let contest = Competition::Contest(contest.name.clone());
                Launch::PlayOnline(contest).then(Next::Become, context)
            }
            (Command::Scores, _, Some(Row::Contest(contest))) => {
                let contest = Competition::Contest(contest.name.clone());
                open(Page::Leaderboard(contest, false), Next::Open, context)
            }
            _ => Next::Stay,
        })
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = numbered(word, self.rows.len()) else { return Ok(None) };
        self.selected = index;
        let first = self.controls(context)[0].command;
        self.handle(first, context).map(Some)
    }
}
