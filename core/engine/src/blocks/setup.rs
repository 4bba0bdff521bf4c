//! The options of blocks, and how it starts.

use super::dealer::Dealer;
use super::field::Field;
use super::{Blocks, Falling, Mode, Piece};
use crate::dice::Dice;
use crate::kind::Spec;
use crate::{Domain, Figure, Game, Header, OptionSpec, Options, Ranking, SetupError};

pub(crate) static SPEC: Spec = Spec {
    name: "blocks",
    about: "Turn falling pieces to fill and clear lines.",
    real_time: true,
    options: &[
        OptionSpec {
            name: "mode",
            help: "Marathon is 150 lines, endless has no goal, sprint is 40 lines against the clock, \
                   ultra lasts two minutes, and classic has no kicks or hold",
            domain: Domain::Choice(Mode::NAMES),
        },
        OptionSpec {
            name: "level",
            help: "The starting level, except in sprint and ultra",
            domain: Domain::Number { least: 1, most: 15, default: 1 },
        },
        OptionSpec {
            name: "pieces",
            help: "For practice: the first pieces",
            domain: Domain::Letters(Piece::LETTERS),
        },
        OptionSpec {
            name: "field",
            help: "For practice: the starting rows, with . for an empty cell",
            domain: Domain::Rows,
        },
    ],
    figures: &[
        Figure { name: "lines", label: "Lines", milestone: false },
        Figure { name: "pieces", label: "Pieces", milestone: false },
        Figure { name: "level", label: "Level", milestone: true },
    ],
    start,
    matters: |name, options| name != "level" || mode(options).has_levels(),
    ranking: |options| if mode(options) == Mode::Sprint { Ranking::Time } else { Ranking::Score },
};

fn mode(options: &Options) -> Mode {
    Mode::named(options.text("mode"))
}

fn start(header: &Header, options: &Options) -> Result<Game, SetupError> {
    if !header.spawns.is_empty() || header.start.is_some() {
        return Err(SetupError("blocks takes neither \"spawns\" nor \"start\"".into()));
    }
    let seed = header.seed.as_deref().ok_or_else(|| SetupError("the log has no seed".into()))?;
    let mode = mode(options);
    let given = options.text("pieces").chars().filter_map(Piece::from_letter).collect();
    let mut dealer = Dealer::new(given, Dice::new(seed), mode != Mode::Classic);
    let first = dealer.deal();
    let mut blocks = Blocks {
        mode,
        start_level: options.number("level"),
        field: Field::with_rows(options.rows("field"))?,
        dealer,
        falling: Falling::entering(first),
        held: None,
        may_hold: true,
        now_us: 0,
        deadline_us: 0,
        score: 0,
        moves: 0,
        lines: 0,
        pieces: 0,
        last_lock: None,
        last_clear_was_difficult: false,
        won: false,
        over: false,
    };
    blocks.enter(first);
    Ok(Game::Blocks(Box::new(blocks)))
}
