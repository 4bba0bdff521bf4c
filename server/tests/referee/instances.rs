//! Two processes of the real binary on one database.

use std::io::{BufRead, BufReader};
use std::thread;

use serde_json::{Value, json};

use crate::browser::eventually;
use crate::client::{Answer, Client};
use crate::instance::{Instance, operate};
use crate::postgres::Postgres;
use crate::site::{Database, roomy};
use crate::witness::{Play, Witness};

const FINISHED: &str = r#"games_total{event="finished"}"#;

/// One player, at each of the instances.
fn join(instances: &[Instance; 2], name: &str) -> [Client; 2] {
    let player = instances[0].visitor.join(json!({ "name": name }));
    instances.each_ref().map(|instance| player.at(instance.url()))
}

#[test]
fn both_start_at_once_on_an_empty_database_and_sign_with_one_key() {
    let database = Database::new();
    let instances = Instance::pair(&database);
    let [keys, others] = instances.each_ref().map(|it| it.visitor.get("/.well-known/jwks.json"));
    assert_eq!(keys.json, others.json);
    for ada in join(&instances, "Ada") {
        let log = ada.get(&ada.play(&ada.start(roomy()), "L#").path("/log"));
        let receipt = tilereel_receipt::Receipt::read(log.text_of("receipt")).unwrap();
        assert_eq!(keys.column("keys", "kid"), json!([receipt.kid]));
    }
    operate(&database, &["verify"]);
}

#[test]
fn a_game_alternates_between_them_and_is_watched_on_either() {
    let database = Database::new();
    let instances = Instance::pair(&database);
    let ada = join(&instances, "Ada");
    let mut state = ada[1].play(&ada[0].start(roomy()), "L").expect(200);
    let streams =
        instances.each_ref().map(|it| it.visitor.open("GET", &state.path("/stream?from=1"), ""));
    let (mut played, mut spawns) = (String::new(), Vec::new());
    for turn in 0..60 {
        let slide = state.possible_slide();
        // First at every move, and then after runs of a few.
        state = ada[if turn < 30 { turn } else { turn / 3 } % 2].play(&state, slide).expect(200);
        played += slide;
        spawns.extend_from_slice(state["spawns"].as_array().unwrap());
    }
    ada[0].play(&state, "#").expect(200);

    for stream in streams {
        let lines = BufReader::new(stream.unwrap().into_body().into_reader()).lines();
        let event = |line: String| serde_json::from_str(line.strip_prefix("data: ")?).ok();
        let events: Vec<Value> = lines.map(Result::unwrap).filter_map(event).collect();
        let seen: String = events.iter().map(|event| event["moves"].as_str().unwrap()).collect();
        assert_eq!(seen, format!("{played}#"));
        assert!(events.iter().flat_map(|event| event["spawns"].as_array().unwrap()).eq(&spawns));
    }
    operate(&database, &["verify"]);
}

#[test]
fn of_two_moves_that_race_at_them_one_stands() {
    let database = Database::new();
    let instances = Instance::pair(&database);
    let ada = join(&instances, "Ada");
    let mut states = [ada[0].start(roomy()), ada[0].start(roomy())];
    let mut winners = [String::new(), String::new()];
    // Two games race at once, so that the instances' groups overlap in more than one row.
    for _ in 0..20 {
        let answers = thread::scope(|scope| {
            let racers = states.each_ref().map(|state| {
                [0, 1].map(|side| {
                    let slide = state.possible_slide_from(state.number("at") + side as u64);
                    let client = &ada[side];
                    scope.spawn(move || (client.play(state, slide), slide))
                })
            });
            racers.map(|pair| pair.map(|racer| racer.join().unwrap()))
        });
        for (game, mut pair) in answers.into_iter().enumerate() {
            pair.sort_by_key(|(answer, _)| answer.status);
            let [(winner, moves), (loser, _)] = pair;
            let loser = loser.refused(409, "out_of_step");
            assert_eq!((&loser["board"], &loser["spawns"]), (&winner["board"], &json!([])));
            states[game] = winner.expect(200);
            winners[game] += moves;
        }
    }
    for (state, moves) in states.iter().zip(winners) {
        assert_eq!(ada[1].get(&state.path("/moves"))["moves"], moves);
    }
    operate(&database, &["verify"]);
}

#[test]
fn when_one_is_killed_the_games_go_on_at_the_other() {
    let database = Database::new();
    let [mut doomed, survivor] = Instance::pair(&database);
    let mut witnesses = Witness::four(&doomed.visitor);
    let url = doomed.url().to_owned();
    Play::during(&mut witnesses, &[&url, survivor.url()], |play| {
        play.goes_on(60);
        doomed.process.child.kill().unwrap();
        play.is_disturbed();
        play.goes_on(60);
    });
    witnesses.iter().for_each(|witness| witness.check(survivor.url()));
    operate(&database, &["verify"]);
}

#[test]
#[ignore = "it needs PostgreSQL"]
fn postgres_restarts_and_crashes_under_play() {
    let mut postgres = Postgres::start();
    let database = Database::in_postgres(&postgres.url);
    let instances = Instance::pair(&database);
    let mut witnesses = Witness::four(&instances[0].visitor);
    let are_ready = |status| instances.iter().all(|it| it.visitor.get("/readyz").status == status);
    Play::during(&mut witnesses, &instances.each_ref().map(Instance::url), |play| {
        play.goes_on(60);
        postgres.control("restart -m fast");
        play.goes_on(60);
        postgres.control("stop -m immediate");
        eventually(|| are_ready(503));
        instances[0].visitor.get("/healthz").expect(200);
        postgres.control("start");
        eventually(|| are_ready(200));
        play.goes_on(60);
    });
    for instance in &instances {
        // A connection that broke is found out by one request, or after a second of rest.
        eventually(|| (0..16).all(|_| instance.visitor.get("live").status == 200));
        witnesses.iter().for_each(|witness| witness.check(instance.url()));
    }
    operate(&database, &["verify"]);
}

#[test]
fn a_contest_closes_once() {
    let database = Database::new();
    let instances = Instance::pair(&database);
    operate(&database, &["contest", "create", "friday", "--game", "2048", "--closes", "1d"]);
    let attempt = |number: usize| {
        let player = join(&instances, &format!("Player {number}"));
        let state = player[0].start(json!({ "contest": "friday" }));
        player[1].play(&state, state.possible_slide()).expect(200)
    };
    let games: Vec<Answer> = (0..12).map(attempt).collect();
    // The real clock cannot be turned, so the contest is moved to close at this moment.
    let now = jiff::Timestamp::now().as_millisecond();
    database.tamper(&format!(
        "UPDATE contests SET closes = {now};
         UPDATE games SET closes = {now}, expires = {now}, due = {now}"
    ));

    let [first, second] = thread::scope(|scope| {
        let ask = |visitor| scope.spawn(move || Client::get(visitor, "leaderboard?contest=friday"));
        instances.each_ref().map(|it| ask(&it.visitor)).map(|asker| asker.join().unwrap())
    });
    assert_eq!(first.column("rows", "finished"), json!(vec![now; 12]));
    assert_eq!(first["rows"], second["rows"]);
    eventually(|| instances.iter().map(|it| it.metric(FINISHED)).sum::<u64>() >= 12);
    for game in games {
        let [log, same] = instances.each_ref().map(|it| it.visitor.get(&game.path("/log")));
        assert_eq!((log.text_of("moves").len(), &log.text), (2, &same.text));
    }
    assert_eq!(instances.iter().map(|it| it.metric(FINISHED)).sum::<u64>(), 12);
    operate(&database, &["verify"]);
}

#[test]
fn a_backup_under_load_is_restored_into_the_other_database() {
    for (source, target) in
        [(Database::new(), Database::sqlite()), (Database::sqlite(), Database::new())]
    {
        let instances = Instance::pair(&source);
        let mut witnesses = Witness::four(&instances[0].visitor);
        let file = source.folder().join("backup").to_str().unwrap().to_owned();
        let board = "leaderboard?game=2048&size=2x4";
        let rows = |visitor: &Client, query| visitor.get(query).expect(200)["rows"].clone();
        let (mut before, mut after) = Default::default();
        // The players of this board rest, so that it can be compared whole.
        for name in ["Ada", "Bob"] {
            let [player, _] = join(&instances, name);
            let state = player.start(json!({ "game": "2048" }));
            player.play(&state, &format!("{}#", state.possible_slide())).expect(200);
        }
        Play::during(&mut witnesses, &instances.each_ref().map(Instance::url), |play| {
            eventually(|| rows(&instances[0].visitor, board).get(3).is_some());
            before = rows(&instances[0].visitor, board);
            operate(&source, &["backup", &file]);
            after = rows(&instances[0].visitor, board);
            play.goes_on(10);
        });

        operate(&target, &["restore", &file]);
        // This checks each receipt, and that the leaderboards are those of the restored games.
        operate(&target, &["verify"]);
        let restored = Instance::start(&target, &[]);
        let original = &instances[0].visitor;
        assert_eq!(rows(&restored.visitor, "leaderboard"), rows(original, "leaderboard"));
        // The other board is as it was at some moment of the backup, and scores only rise.
        let between = rows(&restored.visitor, board);
        for rank in 0..4 {
            let scores =
                [&before, &between, &after].map(|rows: &Value| rows[rank]["score"].as_u64());
            assert!(scores.is_sorted(), "{scores:?}");
            let log = format!("games/{}/log", between[rank]["id"].as_str().unwrap());
            assert_eq!(restored.visitor.get(&log).expect(200).text, original.get(&log).text);
        }
    }
}
