//! The analysis, the review's chances on the board, and retrying mistakes.

use tilereel_app::{Launch, Watching, typed_board};
use tilereel_coach::Question;
use tilereel_engine::tiles::Variant;
use tilereel_engine::{Event, Header, Log, Move, OptionValue, Spawn, Start};
use tilereel_plugin::{Input, Key};

use crate::Player;
use crate::memory::Memory;

fn analysing(text: &str, memory: Memory) -> Player {
    let board = typed_board::parse(text).unwrap();
    Player::at(Launch::Analyse(Question::new(board, Variant::FourWay { fours: 10 })), memory)
}

/// Right would have put the new 8 under the other, and left was played.
fn reviewing() -> Player {
    let mut header = Header::default();
    header.options.set("size", OptionValue::Text("2x3".into()));
    header.seed = Some("1".into());
    header.start = Some(Start::new(vec![vec![32, 16, 8], vec![4, 0, 4]], 0, 0));
    header.spawns.extend(Spawn::new(1, 2, 2));
    let mut log = Log::new(header);
    log.append(Event::Move(Move { code: b'L', gap_ms: 0 }));
    Player::at(Launch::Review(Watching::new(log, false)), Memory::default())
}

impl Player {
    fn tiles(&self) -> String {
        let grid = self.view().grid.unwrap();
        let places = grid.places().concat();
        places.iter().map(|cell| cell.map_or(".", |it| &it.text)).collect::<Vec<_>>().join(" ")
    }

    fn says(&mut self, line: &str) {
        self.send(Input::Line(line.into()));
    }
}

#[test]
fn a_move_is_tried_and_taken_back() {
    let mut player = analysing("32 16 8 / 4 . 4", Memory::default());
    let fields = player.view().fields;
    assert_eq!((player.field("Goal"), player.field("Up")), ("64".into(), "no move".into()));
    assert!(player.field("Right").starts_with("* ") && player.view().text[0].contains("exact"));

    player.presses(Key::Left);
    assert!(player.notice().starts_with("Left had") && player.tiles().starts_with("32 16 8 8"));
    player.types("u");
    assert_eq!((player.tiles().as_str(), player.view().fields), ("32 16 8 4 . 4", fields));
    assert!(player.memory.state().logs.is_empty());
}

#[test]
fn tiles_are_edited_by_keys_and_by_lines() {
    let mut player = analysing("2 . . / . . 4", Memory::default());
    player.types("t.d12d++");
    assert_eq!(player.tiles(), ". 128 [4] . . 4");
    player.says("16");
    player.presses(Key::Enter);
    assert_eq!((player.tiles(), player.field("Goal")), (". 128 16 . . 4".into(), "256".into()));

    player.types("t+");
    player.presses(Key::Escape);
    assert_eq!(player.tiles(), ". 128 16 . . 4");

    player.types("b2 3/4 4");
    player.presses(Key::Enter);
    assert!(player.notice().starts_with("\"3\" is no tile"));
    player.says("2 8 / 4 4");
    player.says("goal 32");
    assert_eq!((player.tiles(), player.field("Goal")), ("2 8 4 4".into(), "32".into()));
    player.types("--");
    assert_eq!(player.notice(), "8 is reached already");
}

#[test]
fn keys_are_answered_while_the_chances_are_worked_out() {
    let memory = Memory::default();
    let mut player = analysing("2 . / . 2", memory.clone());
    memory.hold_jobs();
    player.presses(Key::Left);
    player.wait(500);
    assert_eq!(player.view().progress.unwrap().label, "working out the chances, 0%");
    player.types("u");
    assert_eq!(player.tiles(), "2 . . 2");
    assert_eq!(player.field("Left"), "...");
    memory.release_jobs();
    player.wait(500);
    assert_ne!(player.field("Left"), "...");
}

#[test]
fn the_review_shows_each_direction_and_its_mistake_is_retried_until_it_is_mended() {
    let mut player = reviewing();
    assert!(player.view().text[0].starts_with("The turning point was move 1"));
    player.presses(Key::Enter);
    assert!(
        player.field("Left, played").starts_with('!') && player.field("Right").starts_with('*')
    );
    player.types("a");
    assert_eq!((player.view().title, player.tiles()), ("Analysis".into(), "32 16 8 4 . 4".into()));
    player.types("qqr");

    assert_eq!(player.view().grid.unwrap().arrow, None);
    player.presses(Key::Left);
    assert_eq!(player.notice(), "Left is what was played. Try another.");
    player.presses(Key::Right);
    assert_eq!(player.view().callouts, ["Yes, right is best!"]);
    player.presses(Key::Enter);
    assert_eq!(player.view().progress.unwrap().label, "0 of 1 corrected");
    player.types("dn");
    assert_eq!(player.view().text, ["You have corrected 1 mistake, 0 at the first attempt."]);
}
