//! The leaderboards.

use tilereel_engine::projection::{LeaderboardQuery, StatsQuery, Summary};
use tilereel_engine::{Id, RuleSet};
use tilereel_plugin::{Notice, Tone, View};

use super::{Handled, Next, Screen, Taken, launch, numbered, reload};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, control, stepped};
use crate::new_game::{NewGame, Seed};
use crate::ports::{Failure, Ports, Search};
use crate::reports;

const ROWS: usize = 50;

pub(super) struct Scores {
    /// Every rule set that has been played.
    rule_sets: Vec<RuleSet>,
    query: LeaderboardQuery,
    games: Vec<Summary>,
    selected: usize,
}

impl Scores {
    /// Opens at the rule set that was last played to its end.
    pub(super) fn of_latest(ports: &Ports) -> Result<Self, Failure> {
        let newest = ports.archive.list(Search::newest(ROWS))?;
        let query = match newest.iter().find(|game| game.outcome.over && game.marks.is_empty()) {
            Some(game) => LeaderboardQuery::new(game.rule_set()),
            None => NewGame::default().leaderboard(&*ports.calendar)?,
        };
        Self::load(query, None, ports)
    }

    /// Opens with the row of the game `id` highlighted, if it has one.
    pub(super) fn load(
        query: LeaderboardQuery,
        id: Option<Id>,
        ports: &Ports,
    ) -> Result<Self, Failure> {
        let played = ports.scores.stats(&StatsQuery::default())?.rule_sets.into_iter();
        let mut rule_sets: Vec<RuleSet> = played.map(|stats| stats.rule_set).collect();
        rule_sets.push(query.rule_set.clone());
        rule_sets.sort();
        rule_sets.dedup();
        let mut scores = Self::among(rule_sets, query, ports)?;
        scores.selected = scores.games.iter().position(|game| game.id == id).unwrap_or(0);
        Ok(scores)
    }

    fn among(
        rule_sets: Vec<RuleSet>,
        mut query: LeaderboardQuery,
        ports: &Ports,
    ) -> Result<Self, Failure> {
        query.top = ROWS;
        Ok(Self { games: ports.scores.leaderboard(&query)?, rule_sets, query, selected: 0 })
    }

    fn show(&self, query: LeaderboardQuery, context: &Context) -> Handled {
        let rule_sets = self.rule_sets.clone();
        reload(context, |ports| Self::among(rule_sets, query, ports))
    }

    /// The main board, then the one with marked games, then today's.
    fn next_board(&self, context: &Context) -> Result<LeaderboardQuery, Failure> {
        let rule_set = self.query.rule_set.clone();
        if self.query.all {
            let daily = NewGame::new(rule_set.game(), rule_set.options().clone(), Seed::Daily);
            return daily.leaderboard(context.calendar());
        }
        let mut query = LeaderboardQuery::new(rule_set);
        query.all = self.query.seed.is_none();
        Ok(query)
    }
}

impl Screen for Scores {
    fn view(&self, context: &Context) -> View {
        let mut view =
            reports::leaderboard(&self.query, &self.games, &context.calendar().time_zone());
        if let Some(table) = &mut view.table {
            table.selected = Some(self.selected);
        }
        let selected = self.games.get(self.selected);
        let warning = selected.and_then(|game| reports::warning(self.selected + 1, game));
        view.notice = warning.map(|text| Notice::new(Tone::Warning, text));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let watch = control!(Command::Watch, "watch", "watch", [Enter, 'v'], "Watch the game");
        let board = control!(
            Command::Toggle,
            "board",
            "all, daily",
            [Tab, 'b'],
            "The ranked games, all games, or today's"
        );
        let rules = ADJUSTING.map(|control| control.labelled("game"));
        [&[watch][..], &CHOOSING, &rules, &[board, BACK, HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, self.games.len()),
            Command::Adjust(step) => {
                let now = self.rule_sets.binary_search(&self.query.rule_set).unwrap_or(0);
                let mut query = self.query.clone();
                query.rule_set = self.rule_sets[stepped(now, step, self.rule_sets.len())].clone();
                return self.show(query, context);
            }
            Command::Toggle => return self.show(self.next_board(context)?, context),
            _ => {
                if let Some(id) = self.games.get(self.selected).and_then(|game| game.id) {
                    return Ok(launch::watch(id, context));
                }
            }
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = numbered(word, self.games.len()) else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Watch, context).map(Some)
    }
}
