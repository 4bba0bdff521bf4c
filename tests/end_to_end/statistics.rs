//! Statistics, and the leaderboards of tiles.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use tilereel_engine::projection::Summary;
use tilereel_engine::{Event, Header, Log, Move, OptionValue, Start};

use crate::support::games::{Chance, cornered, header};
use crate::support::home::Home;

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

fn import(home: &Home, logs: &[Log]) {
    let lines: Vec<String> = logs.iter().map(tilereel_engine::json::encode).collect();
    home.pipe("import --mine -", &lines.join("\n")).ok();
}

fn whole(header: Header) -> Log {
    cornered(header, usize::MAX, &mut Chance(1))
}

fn games(game: &str, size: &str, count: u64) -> Vec<Log> {
    let game = |number: u64| {
        let mut header = header(game, size, &number.to_string());
        header.started = Some(number * DAY_MS);
        cornered(header, usize::MAX, &mut Chance(number))
    };
    (1..=count).map(game).collect()
}

/// The header of a game on 2x2 that, played `whole`, ends with 16.
fn reaching_16() -> Header {
    let reaches = |it: &Header| Summary::of(&whole(it.clone())).unwrap().outcome.figures == [16];
    (0..100).map(|seed| header("2048", "2", &seed.to_string())).find(reaches).unwrap()
}

fn summaries(logs: &[Log]) -> Vec<Summary> {
    logs.iter().map(|log| Summary::of(log).unwrap()).collect()
}

fn column(rows: &[Value], name: &str) -> Vec<Value> {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn forks_and_set_up_positions_count_only_as_practice() {
    let (home, mut small) = (Home::new(), reaching_16());
    small.set_goal();
    let won = whole(small.clone());
    let mut with_undo = cornered(small.clone(), 2, &mut Chance(1));
    with_undo.append(Event::Move(Move { code: Move::UNDO, gap_ms: 5 }));
    let mut set_up = small;
    set_up.start = Some(Start::new(vec![vec![1024, 1024], vec![0, 0]], 9000, 0));
    import(&home, &[won.clone(), with_undo, won.fork(won.len(), Header::default()), whole(set_up)]);

    let (stats, outcome) = (home.one("stats"), Summary::of(&won).unwrap().outcome);
    assert!(outcome.won);
    assert_eq!(
        ["games", "finished", "wins", "best", "moves"].map(|name| stats[name].clone()),
        [2, 1, 1, outcome.score, outcome.moves + 1]
    );
    assert_eq!(stats["practice"], json!({"games": 2, "finished": 2, "wins": 2}));
    assert_eq!(stats["assisted"], json!({"games": 1, "finished": 0, "wins": 0}));
    assert_eq!(stats["tiles"][1], json!({"tile": 16, "games": 1, "share": 0.5}));
    assert_eq!(stats["rule_sets"][0]["practice"], stats["practice"]);
    home.run("stats").ok().prints("Practice wins");
}

#[test]
fn one_size_has_its_own_mean_median_shares_and_trend() {
    let (home, small) = (Home::new(), games("2048", "3", 12));
    import(&home, &[small.clone(), games("2048", "4", 2), games("1024", "3", 1)].concat());
    let small = summaries(&small);
    let mut scores: Vec<f64> = small.iter().map(|game| game.outcome.score as f64).collect();
    let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;

    let stats = home.one("stats 2048 --size 3X3");
    let trend = stats["rule_sets"][0]["trend"].as_array().unwrap();
    let means = [&trend[0]["mean"], &trend[9]["mean"]].map(|mean| mean.as_f64().unwrap());
    assert_eq!(means, [mean(&scores[..3]).round(), mean(&scores[9..]).round()]);
    scores.sort_by(f64::total_cmp);
    assert_eq!([&stats["mean"], &stats["median"]], [mean(&scores), mean(&scores[5..7])]);
    let tiles = stats["tiles"].as_array().unwrap();
    assert_eq!(
        tiles.last().unwrap()["tile"],
        small.iter().map(|it| it.outcome.figures[0]).max().unwrap()
    );
    for (tile, reached) in (3..).map(|exponent| 1 << exponent).zip(tiles) {
        let games = small.iter().filter(|game| game.outcome.figures[0] >= tile).count();
        assert_eq!([&reached["tile"], &reached["games"]], [tile, games as u64]);
    }

    for (flags, count) in [("--size 3", 13), ("--mode HARD", 1), ("--mode sprint", 0), ("", 15)] {
        assert_eq!(home.one(&format!("stats {flags}"))["games"], count, "{flags}");
        assert_eq!(home.one(&format!("stats --mine --player anonymous {flags}"))["games"], count);
    }
    home.run("stats 2048 --size 3").ok().prints("Score trend, 2048 3x3").prints("100%");
    home.pipe("--frontend line", "statistics\n2\n").ok().prints("Tiles reached, 2048 4x4");
    home.run("stats --mode fast").fails(2, "one of hard, easy, or one of marathon");
    home.run("stats blocks --size 4").fails(2, "cannot be chosen by size");
}

#[test]
fn a_streak_has_the_dailies_that_were_played_on_their_days() {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64;
    let daily = |days_ago: u64, played_ago: u64| {
        let day = jiff::Timestamp::from_millisecond((now - days_ago * DAY_MS) as i64).unwrap();
        let mut header = header("2048", "3", &format!("daily-{}", day.strftime("%F")));
        header.started = Some(now - played_ago * DAY_MS);
        whole(header)
    };
    let (home, late) = (Home::new(), daily(3, 1));
    import(&home, &[daily(6, 6), daily(5, 5), daily(4, 4), late.clone(), daily(2, 2)]);
    assert_eq!(home.one("stats")["dailies"], json!({"days": 4, "streak": 0, "longest_streak": 3}));
    import(&home, &[daily(1, 1), daily(0, 0)]);
    assert_eq!(home.one("stats")["dailies"], json!({"days": 6, "streak": 3, "longest_streak": 3}));
    home.run("stats").ok().prints("Daily streak");

    let board = format!("leaderboard --size 3 --seed {}", late.header().seed.as_ref().unwrap());
    assert_eq!([home.json(&board).len(), home.json(&format!("{board} --all")).len()], [0, 1]);
}

#[test]
fn a_tile_ranks_every_game_that_reached_it_by_its_time() {
    let (home, mut logs) = (Home::new(), games("2048", "4", 5));
    logs.push(cornered(header("2048", "4", "unfinished"), 70, &mut Chance(2)));
    let mut race = header("2048", "4", "race");
    race.options.set("race", OptionValue::Number(32));
    logs.push(whole(race));
    let mut times: Vec<u64> = summaries(&logs).iter().map(|it| it.split_ms(32).unwrap()).collect();
    times.sort_unstable();

    let mut untimed = Log::new(header("2048", "4", "1"));
    logs[0].moves().for_each(|step| untimed.append(Event::Move(Move { gap_ms: 0, ..step })));
    let mut hasty = Log::new(header("2048", "4", "2"));
    logs[1].moves().for_each(|step| hasty.append(Event::Move(Move { gap_ms: 1, ..step })));
    let fork = logs[2].fork(logs[2].len(), Header::default());
    import(&home, &[logs, vec![untimed, hasty, fork], games("2048", "5", 1)].concat());

    for flags in ["--tile 32", "--race 32", "--tile 32 --top 101"] {
        assert_eq!(column(&home.json(&format!("leaderboard {flags}")), "tile_ms"), times);
    }
    let all = home.json("leaderboard --tile 32 --all");
    assert_eq!((all.len(), &all[7]["seed"]), (8, &json!("2")));
    assert_eq!(home.json("leaderboard").len(), 7, "the race and the unfinished game have no rank");
    assert_eq!(home.one("stats 2048 --size 4")["rule_sets"].as_array().unwrap().len(), 1);
    let races = home.one("stats --race 32");
    assert_eq!(races["rule_sets"][0]["median_ms"].as_f64(), races["ms"].as_f64());

    let best = tilereel_app::words::race_time(times[0]);
    home.run("leaderboard --tile 32").ok().prints("Time to 32").prints(&best);
    home.pipe("play --race 32", "").ok().prints(&best);
    home.pipe("--frontend line", "new game\nrace 32\nstart\n").ok().prints(&best);
    let tiles = format!("high scores\n{}", "tile\n".repeat(6));
    home.pipe("--frontend line", &tiles).ok().prints("Time to 64");
    let first = &all[0];
    let verified = home.one(&format!("verify {}", first["id"].as_str().unwrap()));
    assert_eq!(verified["splits"][2], json!({"reached": 32, "ms": first["tile_ms"]}));
    home.run("verify --all").ok();

    home.run("leaderboard --tile 500").fails(2, "such as 512");
    home.run("leaderboard blocks --tile 512").fails(2, "no tiles");
    home.run("play --size 2 --race 512").fails(2, "cannot be won on 2x2");
}

#[test]
fn a_race_is_an_attempt_at_the_daily_game() {
    let home = Home::new();
    home.pipe("play --daily --race 64 --player ada", "as").ok();
    let race = home.one("list")["id"].as_str().unwrap().to_owned();
    home.pipe("play --daily --player ada", "asdwxy").ok().prints("only the first try");
    home.run(&format!("delete {race} --yes")).ok();
    assert_eq!(home.json("leaderboard --daily").len(), 0);
}

#[test]
fn old_and_new_games_of_a_small_board_rank_together() {
    let home = Home::new();
    import(&home, &[whole(reaching_16())]);
    home.pipe("play --size 2 --player ada", "asxy").ok();
    assert_eq!(home.one("export last")["goal"], 16);
    let board = home.json("leaderboard --size 2");
    assert_eq!(
        (board.len(), &board[0]["largest"], &board[0]["won"]),
        (2, &json!(16), &json!(false))
    );

    // This is the log as version 1.0 passes it on.
    let mut passed_on = home.one("export last");
    passed_on.as_object_mut().unwrap().remove("goal");
    let imported = home.pipe("import - --json", &passed_on.to_string()).ok().objects();
    assert_eq!(imported[0]["status"], "known");
}
