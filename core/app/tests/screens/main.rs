//! The screens under a clock that the test turns, to the millisecond.

mod analysis;
mod drops;
mod memory;
mod online;
mod races;
mod real_time;
mod referee;
mod results;
mod turns;
mod waiting;

use memory::Memory;
use tilereel_app::{App, Launch, NewGame, Seed, Settings};
use tilereel_engine::{Header, Id, Kind, Log, OptionValue, Options, Start};
use tilereel_plugin::{Input, Key, Stroke, View};

struct Player {
    app: App,
    memory: Memory,
    now: u64,
}

impl Player {
    fn at(launch: Launch, memory: Memory) -> Self {
        let app = App::new(launch, memory.ports(), Settings::default(), None, true);
        Self { app, memory, now: 0 }
    }

    /// Continues a game of 2048 that starts from `board`.
    fn from_board(board: Vec<Vec<u32>>) -> Self {
        let (memory, mut header) = (Memory::default(), Header::default());
        header.options.set("size", OptionValue::Number(board.len() as u64));
        (header.seed, header.start) = (Some("42".into()), Some(Start::new(board, 0, 0)));
        memory.state().logs.push(Log::new(header));
        Self::at(Launch::Continue(Id::from_bits(0)), memory)
    }

    fn of(game: &str, options: &[(&str, &str)]) -> Self {
        let text =
            |&(name, value): &(&str, &str)| (name.to_owned(), OptionValue::Text(value.into()));
        let options: Options = options.iter().map(text).collect();
        let new = NewGame::new(Kind::named(game).unwrap(), options, Seed::Chosen("42".into()));
        Self::at(Launch::Play(new), Memory::default())
    }

    /// Wakes the app at each of its deadlines, as the loop does. Gives how often.
    fn wait(&mut self, ms: u64) -> usize {
        let (until, mut wakes) = (self.now + ms, 0);
        while let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= until) {
            self.app.update(None, deadline);
            wakes += 1;
        }
        self.now = until;
        wakes
    }

    fn send(&mut self, input: Input) {
        self.app.update(Some(input), self.now);
    }

    fn types(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.send(Input::Key(Key::Char(key), Stroke::Press)));
    }

    fn presses(&mut self, key: Key) {
        self.send(Input::Key(key, Stroke::Press));
    }

    fn notice(&self) -> String {
        self.view().notice.map(|notice| notice.text).unwrap_or_default()
    }

    fn view(&self) -> View {
        self.app.view().unwrap()
    }

    fn field(&self, label: &str) -> String {
        self.view().fields.into_iter().find(|field| field.label == label).unwrap().value
    }

    /// What is saved: each move with its time.
    fn saved(&self) -> Vec<(char, u32)> {
        self.log().moves().map(|step| (step.code.into(), step.gap_ms)).collect()
    }

    fn log(&self) -> Log {
        self.memory.state().logs.last().unwrap().clone()
    }
}
