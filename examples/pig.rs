//! tilereel with one more game, which nothing else knows of: the dice game pig.
//!
//! ```sh
//! cargo run --example pig -- play pig --rounds 3
//! cargo run --example pig -- leaderboard pig --rounds 3
//! ```

use std::process::ExitCode;

use serde_json::Value;
use tilereel_app::games::{self, Presentation};
use tilereel_app::{Control, Layout};
use tilereel_engine::{
    Dice, Domain, Figure, Game, Impossible, Move, OptionSpec, Outcome, Rules, Setup, SetupError,
    Spec,
};
use tilereel_plugin::{Cell, Field, Grid, Ink, Key, Role, Shape, View};

fn main() -> Result<ExitCode, SetupError> {
    games::register::<Pig>(&SPEC, &LAYOUTS)?;
    Ok(tilereel::run())
}

const ROLL: u8 = b'R';
const BANK: u8 = b'B';

static SPEC: Spec = Spec::new("pig", "Roll to fill the pot, and bank it before a 1.", &[start])
    .with_options(&[OptionSpec::new("rounds", "How many pots", Domain::number(1, 20, 5))])
    .with_figures(&[Figure::new("lost", "Pots lost", true)]);

static LAYOUTS: [&Layout; 1] = [&Layout {
    name: "pig",
    controls: &[
        &[
            Control::of_move(ROLL, "roll", &[Key::Char('r')], "Roll the die"),
            Control::of_move(BANK, "bank", &[Key::Char('b')], "Add the pot to the score"),
        ],
        Control::OF_ANY_GAME,
    ],
}];

#[derive(Clone, Debug)]
struct Pig {
    dice: Dice,
    face: u8,
    pot: u64,
    rounds_left: u64,
    outcome: Outcome,
}

fn start(setup: &Setup<'_>) -> Result<Game, SetupError> {
    let seed = setup.header.seed.as_deref().ok_or(SetupError::new("the log has no seed"))?;
    let mut outcome = Outcome::default();
    outcome.figures = vec![0];
    let rounds_left = setup.options.number("rounds");
    Ok(Game::Other(Box::new(Pig { dice: Dice::new(seed), face: 0, pot: 0, rounds_left, outcome })))
}

impl Rules for Pig {
    fn play(&mut self, step: Move) -> Result<(), Impossible> {
        match step.code {
            _ if self.outcome.over => return Err(Impossible::Over),
            ROLL => {
                self.face = 1 + self.dice.below(6) as u8;
                self.pot += u64::from(self.face);
                if self.face == 1 {
                    (self.pot, self.rounds_left) = (0, self.rounds_left - 1);
                    self.outcome.figures[0] += 1;
                }
            }
            BANK if self.pot == 0 => return Err(Impossible::NotNow),
            BANK => {
                self.outcome.score += std::mem::take(&mut self.pot);
                self.rounds_left -= 1;
            }
            Move::END => self.rounds_left = 0,
            _ => return Err(Impossible::Unknown),
        }
        self.outcome.moves += u64::from(step.code != Move::END);
        self.outcome.ms += u64::from(step.gap_ms);
        self.outcome.over = self.rounds_left == 0;
        Ok(())
    }

    fn outcome(&self) -> Outcome {
        self.outcome.clone()
    }

    fn position(&self) -> (&'static str, Value) {
        ("pot", self.pot.into())
    }
}

impl Presentation for Pig {
    fn layout(&self) -> &'static Layout {
        LAYOUTS[0]
    }

    fn draw(&self, view: &mut View) {
        let mut grid = Grid::new(1, 1, Shape::Tiles);
        if self.face > 0 {
            let die = Cell::new((0, 0), Ink::Step(self.face), Role::Plain);
            grid.cells.push(die.with_text(self.face.to_string()));
        }
        view.grid = Some(grid);
        view.fields.extend([Field::new("Pot", self.pot), Field::new("Rounds", self.rounds_left)]);
    }
}
