//! The screens under a clock that the test turns, to the millisecond.

mod real_time;
mod turns;
mod world;

use std::sync::Arc;

use tilereel_app::{App, Launch, NewGame, Seed, Settings};
use tilereel_engine::{Kind, Log, OptionValue, Options};
use tilereel_plugin::{Input, Key, Stroke, View};
use world::Memory;

struct Player {
    app: App,
    world: Arc<Memory>,
    now: u64,
}

impl Player {
    fn at(launch: Launch, world: Memory) -> Self {
        let world = Arc::new(world);
        Self {
            app: App::new(launch, world.clone(), Settings::default(), None, true).unwrap(),
            world,
            now: 0,
        }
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
        self.world.disk().log.clone().unwrap()
    }
}
