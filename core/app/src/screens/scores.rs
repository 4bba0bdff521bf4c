//! The leaderboards.

use tilereel_engine::RuleSet;
use tilereel_engine::projection::{LeaderboardQuery, StatsQuery, Summary};
use tilereel_plugin::View;

use super::{Next, Outcome, Screen, Taken, numbered};
use crate::context::Context;
use crate::controls::{ADJUSTING, BACK, CHOOSING, Command, Control, HELP, control, stepped};
use crate::{Failure, Launch, NewGame, Seed, Watching, new_game, reports};

const ROWS: usize = 50;

pub(super) struct Scores {
    /// Every rule set that has been played.
    rule_sets: Vec<RuleSet>,
    query: LeaderboardQuery,
    games: Vec<Summary>,
    selected: usize,
}

impl Scores {
    /// Opens at `game` on the board of `seed`; or else at the rule set that was played last.
    pub(super) fn new(
        game: Option<&Summary>,
        seed: Option<String>,
        context: &Context,
    ) -> Result<Self, Failure> {
        let world = &*context.world;
        let latest = match game {
            Some(game) => Some(game.clone()),
            None => world
                .list(false, None, ROWS)?
                .into_iter()
                .find(|game| game.outcome.over && game.marks.is_empty()),
        };
        let query = match latest {
            Some(game) => new_game::board(game.rule_set(), seed),
            None => NewGame::default().board(world)?,
        };
        let played = world.stats(&StatsQuery::default())?.rule_sets.into_iter();
        let mut rule_sets: Vec<RuleSet> = played.map(|stats| stats.rule_set).collect();
        rule_sets.push(query.rule_set.clone());
        rule_sets.sort();
        rule_sets.dedup();

        let mut scores = Self { rule_sets, query: query.clone(), games: Vec::new(), selected: 0 };
        scores.show(query, context)?;
        let id = game.and_then(|game| game.id);
        scores.selected = scores.games.iter().position(|game| game.id == id).unwrap_or(0);
        Ok(scores)
    }

    fn show(&mut self, mut query: LeaderboardQuery, context: &Context) -> Result<(), Failure> {
        query.top = ROWS;
        self.games = context.world.leaderboard(&query)?;
        (self.query, self.selected) = (query, 0);
        Ok(())
    }

    /// The main board, then the one with marked games, then today's.
    fn next_board(&self, context: &Context) -> Result<LeaderboardQuery, Failure> {
        let rule_set = self.query.rule_set.clone();
        if self.query.all {
            let daily = NewGame::new(rule_set.game(), rule_set.options().clone(), Seed::Daily);
            return daily.board(&*context.world);
        }
        let mut query = LeaderboardQuery::new(rule_set);
        query.all = self.query.seed.is_none();
        Ok(query)
    }
}

impl Screen for Scores {
    fn view(&self, context: &Context) -> View {
        let mut view = reports::leaderboard(&self.query, &self.games, &*context.world);
        if let Some(table) = &mut view.table {
            table.selected = Some(self.selected);
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let watch = control!(Command::Watch, "watch", "watch", [Enter, 'v'], "Watch the game");
        let board = control!(
            Command::Toggle,
            "board",
            "all, daily",
            [Tab, 'b'],
            "The main board, marked games too, or today's"
        );
        let rules = ADJUSTING.map(|control| control.labelled("rule set"));
        [&[watch][..], &CHOOSING, &rules, &[board, BACK, HELP]].concat()
    }

    fn obey(&mut self, command: Command, context: &mut Context) -> Outcome {
        match command {
            Command::Step(step) => self.selected = stepped(self.selected, step, self.games.len()),
            Command::Adjust(step) => {
                let now = self.rule_sets.binary_search(&self.query.rule_set).unwrap_or(0);
                let mut query = self.query.clone();
                query.rule_set = self.rule_sets[stepped(now, step, self.rule_sets.len())].clone();
                self.show(query, context)?;
            }
            Command::Toggle => self.show(self.next_board(context)?, context)?,
            _ => {
                let Some(id) = self.games.get(self.selected).and_then(|game| game.id) else {
                    return Ok(Next::Stay);
                };
                let watching = Watching::new(context.world.log(id)?, true);
                return Ok(Next::Open(Launch::Replay(watching).screen(context)?));
            }
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let Some(index) = numbered(word, self.games.len()) else { return Ok(None) };
        self.selected = index;
        self.obey(Command::Watch, context).map(Some)
    }
}
