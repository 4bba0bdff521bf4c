//! The options of blocks, and how it starts.

use super::dealer::Dealer;
use super::field::Field;
use super::garbage::Garbage;
use super::{Blocks, Falling, Mode, Piece};
use crate::{
    Dice, Domain, Figure, Game, OptionSpec, Options, PaceLimit, Ranking, Setup, SetupError, Spec,
};

const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new(
        "mode",
        "Marathon is 150 lines, endless has no goal, sprint is 40 lines against the clock, ultra \
         lasts two minutes, classic has no kicks or hold, and dig is a race through garbage",
        Domain::Choice(Mode::NAMES),
    ),
    OptionSpec::new(
        "level",
        "The starting level, except in sprint, ultra and dig",
        Domain::number(1, 15, 1),
    ),
    OptionSpec::new("rows", "The rows of garbage in dig", Domain::Numbers(&[10, 18, 100]))
        .only_with("mode", "dig"),
    OptionSpec::new("pieces", "For practice: the first pieces", Domain::Letters(Piece::LETTERS)),
    OptionSpec::new(
        "field",
        "For practice: the starting rows, with . for an empty cell",
        Domain::Rows,
    ),
];
const FIGURES: &[Figure] = &[
    Figure::new("lines", "Lines", false),
    Figure::new("pieces", "Pieces", false),
    Figure::new("level", "Level", true),
];
const PACE: PaceLimit =
    PaceLimit::new("pieces", |_, code| code == Blocks::HARD_DROP, &[(90, 10), (30, 15)]);

pub(crate) static SPEC: Spec =
    Spec::new("blocks", "Turn falling pieces to fill and clear lines.", &[start])
        .in_real_time()
        .with_options(OPTIONS)
        .with_relevance(|name, options| name != "level" || mode(options).has_levels())
        .with_figures(FIGURES)
        .with_ranking(ranking)
        .with_pace_limit(PACE);

fn ranking(options: &Options) -> Ranking {
    if matches!(mode(options), Mode::Sprint | Mode::Dig) { Ranking::Time } else { Ranking::Score }
}

fn mode(options: &Options) -> Mode {
    Mode::named(options.text("mode"))
}

fn start(setup: &Setup<'_>) -> Result<Game, SetupError> {
    let Setup { header, options, dealt } = setup;
    if !header.spawns.is_empty() || header.start.is_some() {
        return Err(SetupError("blocks takes neither \"spawns\" nor \"start\"".into()));
    }
    let mode = mode(options);
    let (given, dice) = match (dealt, &header.seed) {
        (Some(dealt), _) => (dealt.pieces.as_str(), None),
        (None, Some(seed)) => (options.text("pieces"), Some(Dice::new(seed))),
        (None, None) => return Err(SetupError::new("the log has no seed")),
    };
    let mut dealer = Dealer::new(given, dice, mode != Mode::Classic);
    let first = dealer.deal().ok_or_else(|| SetupError::new("no piece was dealt"))?;
    let mut field = Field::with_rows(options.rows("field"))?;
    let garbage = if mode == Mode::Dig { Some(lay_garbage(setup, &mut field)?) } else { None };
    let mut blocks = Blocks {
        mode,
        start_level: options.number("level"),
        field,
        dealer,
        garbage,
        falling: Falling::entering(first),
        held: None,
        may_hold: true,
        now_us: 0,
        deadline_us: 0,
        score: 0,
        moves: 0,
        lines: 0,
        pieces: 0,
        splits: Vec::new(),
        last_lock: None,
        last_clear_was_difficult: false,
        won: false,
        over: false,
        awaits_referee: false,
    };
    blocks.enter(first);
    Ok(Game::Blocks(Box::new(blocks)))
}

fn lay_garbage(setup: &Setup<'_>, field: &mut Field) -> Result<Garbage, SetupError> {
    if !field.is_empty() {
        return Err(SetupError::new("dig lays its own field, so it takes no other"));
    }
    let rows = setup.options.number("rows") as usize;
    let mut garbage = match setup.dealt {
        Some(dealt) => Garbage::new(rows, &dealt.holes),
        None => Garbage::from_seed(rows, setup.header.seed.as_deref().unwrap_or_default()),
    };
    if garbage.rise(field) { Ok(garbage) } else { Err(SetupError::new("no garbage was dealt")) }
}
