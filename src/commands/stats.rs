//! `stats`.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tilereel_app::ports::Calendar;
use tilereel_app::reports;
use tilereel_engine::projection::{Averages, Reached, Recent, RuleSetStats, Stats, StatsQuery};

use crate::arguments;
use crate::home::Home;
use crate::local::SystemCalendar;
use crate::output::{Output, Status, game_fields, object};

pub(super) fn run(
    arguments: arguments::Stats,
    player: Option<String>,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    let mut query = StatsQuery::default();
    (query.game, query.player) = (arguments.whose.game, arguments.whose.player.or(player));
    (query.mine, query.options) = (arguments.mine, arguments.options.0);
    query.check()?;
    let mut stats = home.store.stats(&query)?;
    home.mark_refereed(stats.rule_sets.iter_mut().filter_map(|set| set.best.as_mut()));
    if arguments.format.json {
        out.json(&totals(&stats))?;
    } else {
        out.view(&reports::statistics(&query, &stats, &SystemCalendar))?;
    }
    Ok(Status::Success)
}

fn totals(stats: &Stats) -> Map<String, Value> {
    object(json!({
        "games": stats.games,
        "finished": stats.finished,
        "wins": stats.wins,
        "best": stats.best,
        "moves": stats.moves,
        "ms": stats.ms,
        "mean": stats.scores.as_ref().map(Averages::mean),
        "median": stats.scores.as_ref().map(Averages::median),
        "tiles": tiles(&stats.tiles),
        "assisted": stats.assisted,
        "practice": stats.practice,
        "dailies": {
            "days": stats.dailies.days,
            "streak": stats.dailies.current(SystemCalendar.now_ms()),
            "longest_streak": stats.dailies.longest,
        },
        "rule_sets": stats.rule_sets.iter().map(rule_set).collect::<Vec<_>>(),
    }))
}

fn rule_set(set: &RuleSetStats) -> Map<String, Value> {
    let point = |(game, mean): (Recent, u64)| {
        object(json!({"played": game.played, "score": game.score, "ms": game.time, "mean": mean}))
    };
    object(json!({
        "game": set.rule_set.game(),
        "options": set.rule_set.options(),
        "games": set.games,
        "finished": set.finished,
        "wins": set.wins,
        "best_game": set.best.as_ref().map(game_fields),
        "mean": set.scores.as_ref().map(Averages::mean),
        "median": set.scores.as_ref().map(Averages::median),
        "mean_ms": set.times.as_ref().map(Averages::mean),
        "median_ms": set.times.as_ref().map(Averages::median),
        "tiles": tiles(&set.tiles),
        "practice": set.practice,
        "trend": set.trend().into_iter().map(point).collect::<Vec<_>>(),
    }))
}

fn tiles(tiles: &[Reached]) -> Vec<Value> {
    tiles.iter().map(|it| tile_fields(it.tile, it.games, it.out_of)).collect()
}

/// How many `games` reached `tile`, and their share of all.
pub(super) fn tile_fields(tile: u64, games: u64, out_of: u64) -> Value {
    json!({"tile": tile, "games": games, "share": games as f64 / out_of as f64})
}
