//! The leaderboards.

use std::collections::BTreeMap;

use tilereel_engine::projection::{LeaderboardQuery, StatsQuery, Summary};
use tilereel_engine::tiles::FIRST_SPLIT;
use tilereel_engine::{Id, RuleSet};
use tilereel_plugin::{Notice, Tone, View};

use super::{Handled, Next, Screen, Taken, launch, numbered, reload};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, WATCH, control, stepped};
use crate::new_game::{NewGame, Seed};
use crate::ports::{Failure, Ports, Search};
use crate::reports;

const ROWS: usize = 50;
const TILE: Control = control!(
    Command::Filter,
    "tile",
    "race",
    ['t'],
    "Rank by the time to each tile in turn, from the largest, and then by score again"
);

pub(super) struct Scores {
    /// Every rule set that has been played, taken with its races, and its largest tile if any.
    rule_sets: BTreeMap<RuleSet, Option<u64>>,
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
        let shown = query.rule_set.clone();
        let mut rule_sets = BTreeMap::from([(shown.clone().with_race(None), shown.race())]);
        for played in ports.scores.stats(&StatsQuery::default())?.rule_sets {
            let largest = rule_sets.entry(played.rule_set.with_race(None)).or_default();
            *largest = played.tiles.last().map(|reached| reached.tile).max(*largest);
        }
        let mut scores = Self::among(rule_sets, query, ports)?;
        scores.selected = scores.games.iter().position(|game| game.id == id).unwrap_or(0);
        Ok(scores)
    }

    fn among(
        rule_sets: BTreeMap<RuleSet, Option<u64>>,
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

    fn show_rule_set(&self, rule_set: RuleSet, context: &Context) -> Handled {
        let mut query = self.query.clone();
        query.rule_set = rule_set;
        self.show(query, context)
    }

    fn unraced(&self) -> RuleSet {
        self.query.rule_set.clone().with_race(None)
    }

    fn largest_tile(&self) -> Option<u64> {
        *self.rule_sets.get(&self.unraced())?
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
        let board = control!(
            Command::Toggle,
            "board",
            "all, daily",
            [Tab, 'b'],
            "The ranked games, all games, or today's"
        );
        let rules = ADJUSTING.map(|control| control.labelled("game"));
        let tile = self.largest_tile().map(|_| TILE);
        [&[WATCH][..], &CHOOSING, &rules, &[board], tile.as_slice(), &[BACK, HELP]].concat()
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, self.games.len()),
            Command::Adjust(step) => {
                let all: Vec<&RuleSet> = self.rule_sets.keys().collect();
                let now = all.binary_search(&&self.unraced()).unwrap_or(0);
                return self.show_rule_set(all[stepped(now, step, all.len())].clone(), context);
            }
            Command::Filter => {
                let tile = match self.query.rule_set.race() {
                    Some(tile) => (tile > FIRST_SPLIT).then_some(tile / 2),
                    None => self.largest_tile(),
                };
                return self.show_rule_set(self.unraced().with_race(tile), context);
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
