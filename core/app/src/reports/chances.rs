//! Chances and grades, in the words and the symbols that every screen uses for them.

use tilereel_coach::{Analysis, Grade, Method, Odds, Question};
use tilereel_engine::tiles::{Direction, Variant};
use tilereel_plugin::{Field, Tone, View};

use crate::games::tiles;
use crate::words::capitalised;

/// How every finesse fault of blocks is graded.
pub(super) const FAULT: Grade = Grade::Inaccuracy;

pub(super) fn tone(grade: Grade) -> Tone {
    if grade == Grade::Inaccuracy { Tone::Warning } else { Tone::Bad }
}

/// `words` after the grade's symbol. That is the one which charts have for its tone, and a blunder
/// has it twice.
pub(super) fn marked(grade: Grade, words: &str) -> String {
    let times = if grade == Grade::Blunder { 2 } else { 1 };
    format!("{} {words}", tone(grade).symbol().repeat(times))
}

/// Only what is certain or impossible shows as 100% or 0%.
pub(crate) fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".into(),
        1.0.. => "100%".into(),
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => format!("{:.1}%", 100.0 * chance),
    }
}

/// A difference of chances.
pub(super) fn points(cost: f64) -> String {
    format!("{:.1}", 100.0 * cost)
}

/// A slide as a word.
pub(crate) fn word(direction: Direction) -> &'static str {
    tiles::word(direction.code())
}

/// Whose chances they are.
pub(super) fn whose(method: Method) -> String {
    match method {
        Method::Estimate { typical_tile } => {
            format!("Chances are estimates, for a player who usually reaches {typical_tile}.")
        }
        Method::Playouts { games } => {
            format!("Chances are rough, from {games} quick games after each move.")
        }
        _ => "Chances are exact, for perfect play.".into(),
    }
}

/// The goal, and a field for each direction. A move that was `played` comes with its grade.
pub(crate) fn fields(
    goal: u64,
    variant: Variant,
    moves: &[Odds],
    played: Option<(Direction, Option<Grade>)>,
) -> Vec<Field> {
    let field = |&direction: &Direction| {
        let name = capitalised(word(direction));
        let Some(odds) = moves.iter().find(|odds| odds.direction == direction) else {
            return Field::new(name, "no move");
        };
        let mut value = percent(odds.chance);
        if let Some(points) = odds.points {
            value += &format!(" +{points:.1}");
        }
        let grade = played.filter(|played| played.0 == direction).map(|played| played.1);
        if let Some(Some(grade)) = grade {
            value = marked(grade, &value);
        } else if odds.chance == moves[0].chance {
            value = format!("{} {value}", Tone::Good.symbol());
        }
        Field::new(if grade.is_some() { name + ", played" } else { name }, value)
    };
    [Field::new("Goal", goal)].into_iter().chain(variant.directions().iter().map(field)).collect()
}

/// The board of `question`, with its answer if that has come.
pub fn analysis(question: &Question, answer: Option<&Analysis>) -> View {
    let Question { board, variant, goal, .. } = *question;
    let mut view = View::new("Analysis");
    let (rows, columns) = board.size();
    view.subtitle = format!("{} {rows}x{columns}", variant.goal());
    match variant {
        Variant::FourWay { fours } if fours != 10 => view.subtitle += &format!(", {fours}% fours"),
        Variant::EightWay { easy: true } => view.subtitle += ", easy",
        _ => {}
    }
    let grid = view.grid.insert(tiles::grid(&board, |_| false));
    view.fields = fields(goal, variant, answer.map_or(&[], |answer| &answer.moves), None);
    let Some(answer) = answer else {
        view.fields[1..].iter_mut().for_each(|field| field.value = "...".into());
        return view;
    };
    let Some(best) = answer.moves.first() else {
        view.text.push("No move is possible: the game is over.".into());
        return view;
    };
    let is_open = answer.moves.iter().any(|odds| odds.chance < best.chance);
    grid.arrow = is_open.then(|| best.direction.step());
    view.text.push(whose(answer.method));
    if best.points.is_some() {
        view.text.push("The number after + is the points still to expect.".into());
    }
    view
}

/// What trying `direction` did to the chance.
pub(crate) fn verdict(moves: &[Odds], direction: Direction) -> Option<(Tone, String)> {
    let (best, tried) = (moves.first()?, moves.iter().find(|odds| odds.direction == direction)?);
    let (name, chance) = (capitalised(word(direction)), percent(tried.chance));
    Some(if tried.chance < best.chance {
        let (better, most) = (word(best.direction), percent(best.chance));
        (Tone::Plain, format!("{name} had {chance}, and {better} {most}."))
    } else {
        (Tone::Good, format!("{name} had the best chance, {chance}."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_chance_certain_or_impossible() {
        let shown = [0.0, 1e-9, 0.0005, 0.7368, 0.9994, 0.99951, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "0.1%", "73.7%", "99.9%", ">99.9%", "100%"]);
    }
}
