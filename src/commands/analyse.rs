//! `analyse`.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tilereel_app::{Launch, reports, typed_board};
use tilereel_coach::{Method, Question};
use tilereel_engine::Timeline;
use tilereel_engine::tiles::{Board, Variant};

use super::play::{check_move, look_ahead};
use crate::arguments::{Analyse, FrontendFlag, PlayFlags};
use crate::home::Home;
use crate::interactive::Interactive;
use crate::local::TableFolder;
use crate::output::{Output, Progress, Status, object};
use crate::sources;

pub(super) fn run<'a>(
    arguments: &Analyse,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    let shown_by = FrontendFlag { frontend: arguments.frontend.clone() };
    let screen =
        shown_by.frontend.is_some().then(|| interactive(PlayFlags { shown_by, player: None }));
    let screen = screen.transpose()?;

    let position = arguments.position.join(" ");
    let question = match written_board(&position)? {
        Some(board) => of_board(board, arguments)?,
        None => of_game(Path::new(&position), arguments, home)?,
    };
    if let Some(screen) = screen {
        return screen.run(Launch::Analyse(question));
    }

    let tables = TableFolder(home.table_folder());
    let analysis = question.analyse(Some(&tables), &Progress::new("Analysing").reporter())?;
    if arguments.format.json {
        let mut fields = object(serde_json::to_value(&analysis)?);
        fields.insert("exact".into(), json!(analysis.method == Method::Exact));
        fields.insert("board".into(), json!(rows(&question.board)));
        out.json(&fields)?;
    } else {
        out.view(&reports::analysis(&question, Some(&analysis)))?;
    }
    Ok(Status::Success)
}

/// The board that `position` is, or that the file of that name holds. Otherwise it names a game.
fn written_board(position: &str) -> Result<Option<Board>> {
    let most = typed_board::LONGEST as u64 + 1;
    let mut bytes = Vec::new();
    if position == "-" {
        // A log must be left in the input, whole.
        let mut input = io::stdin().lock();
        if !could_start_a_board(input.fill_buf()?) {
            return Ok(None);
        }
        input.take(most).read_to_end(&mut bytes)?;
    } else if Path::new(position).is_file() {
        let read = File::open(position).and_then(|file| file.take(most).read_to_end(&mut bytes));
        if read.is_err() || !could_start_a_board(&bytes) {
            return Ok(None);
        }
    } else if typed_board::is_meant(position) || position.trim().is_empty() {
        bytes = position.into();
    } else {
        return Ok(None);
    }
    Ok(Some(typed_board::parse(&encoding_rs::UTF_8.decode(&bytes).0)?))
}

/// Every format of logs has a letter, a brace or a colon on its first line.
fn could_start_a_board(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let first = text.trim_start().lines().next().unwrap_or_default();
    let is_foreign = |letter: char| letter.is_alphabetic() || "{:\u{fffd}".contains(letter);
    !text.contains('{') && (typed_board::is_meant(first) || !first.contains(is_foreign))
}

fn of_board(board: Board, arguments: &Analyse) -> Result<Question> {
    ensure!(
        arguments.at.is_none() && arguments.before.is_none(),
        "--at and --move choose a position of a game, and this is a board"
    );
    let variant = match (arguments.game.as_deref(), arguments.fours, arguments.mode.as_deref()) {
        (Some("1024"), None, mode) => {
            Variant::EightWay { easy: mode.is_some_and(|mode| mode.eq_ignore_ascii_case("easy")) }
        }
        (Some("1024"), Some(_), _) => bail!("1024 has no option --fours"),
        (_, _, Some(_)) => bail!("2048 has no option --mode; add --game 1024"),
        (_, fours, None) => Variant::FourWay { fours: fours.unwrap_or(10) },
    };
    aimed(Question::new(board, variant), arguments)
}

fn of_game(source: &Path, arguments: &Analyse, home: &Home) -> Result<Question> {
    let loaded = sources::one_log(source, home)?;
    ensure!(
        arguments.game.is_none() && arguments.fours.is_none() && arguments.mode.is_none(),
        "--game, --fours and --mode are for a typed board; a game has its own rules"
    );
    let (log, game) = (&loaded.log, loaded.log.header().game);
    let at = match arguments.before {
        Some(number) => tilereel_app::moves_before(log, number)
            .with_context(|| format!("the game has no move {number}"))?,
        None => arguments.at.unwrap_or(log.len()),
    };
    check_move(at, log)?;
    let question = Question::in_game(&Timeline::new(log.clone())?, at)
        .with_context(|| format!("there is no analysis for {game}; try `review`"))?;
    // Whatever can refuse does so before the game is marked.
    let question = aimed(question, arguments)?;
    look_ahead(&loaded, arguments.yes, home)?;
    Ok(question)
}

fn aimed(mut question: Question, arguments: &Analyse) -> Result<Question> {
    ensure!(
        !arguments.points || question.can_be_exact(),
        "--points needs a board of 2048 with at most nine cells"
    );
    (question.goal, question.with_points) =
        (arguments.goal.unwrap_or(question.goal), arguments.points);
    Ok(question)
}

fn rows(board: &Board) -> Vec<Vec<u64>> {
    let (rows, columns) = board.size();
    (0..rows).map(|row| (0..columns).map(|column| board.value((row, column))).collect()).collect()
}
