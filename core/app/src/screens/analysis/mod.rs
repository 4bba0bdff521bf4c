//! The chances of a position, in which moves can be tried and tiles changed.

mod tile_editor;

use tilereel_coach::{Analysis, Question};
use tilereel_engine::tiles::{Board, Direction};
use tilereel_engine::{Dice, Timeline};
use tilereel_plugin::{Motion, Tone, View};

use super::long_job::LongJob;
use super::{Handled, Next, Screen, Taken, Watching};
use crate::context::Context;
use crate::controls::{BACK, Command, Control, HELP, TYPING, control};
use crate::editor::Editor;
use crate::games::tiles;
use crate::ports::Failure;
use crate::reports::{self, chances};
use crate::typed_board::{self, LARGEST_TILE};
use tile_editor::TileEditor;

/// The sizes that one key goes through. Any other can be typed.
const SIZES: [(u8, u8); 6] = [(4, 4), (5, 5), (2, 2), (2, 3), (2, 4), (3, 3)];

const FIRST: [Control; 5] = [
    control!(Command::UNDO, "undo", "undo", ['u', Backspace], "Take back a move or a change"),
    control!(Command::Edit, "edit", "edit tiles", [Enter, 't'], "Change the tiles one by one"),
    control!(Command::Adjust(1), "higher", "goal", ['+', '='], "Aim at the next larger tile"),
    control!(Command::Adjust(-1), "lower", "goal", ['-'], "Aim at the next smaller tile"),
    control!(Command::Type, "board", "type a board", ['b'], "Type a board, with / between rows"),
];
const POINTS: Control =
    control!(Command::Toggle, "points", "points", ['p'], "Show the points to expect, or hide them");
const SIZE: Control =
    control!(Command::Reset, "size", "size", ['n'], "Start anew on a board of the next size");

pub(super) struct Analysing {
    question: Question,
    earlier: Vec<Question>,
    answer: Option<Analysis>,
    job: LongJob<Analysis>,
    mode: Mode,
    /// Never those of a game, so a move that is tried here shows nothing of its future.
    dice: Dice,
    /// The slide that led here, with the board before its spawn.
    last_slide: Option<(Motion, Board)>,
    slides: u64,
}

enum Mode {
    Trying,
    Editing(TileEditor),
    Typing(Editor),
}

impl Analysing {
    pub(super) fn new(question: Question) -> Self {
        Self {
            question,
            earlier: Vec::new(),
            answer: None,
            job: LongJob::idle(),
            mode: Mode::Trying,
            dice: Dice::new("analysis"),
            last_slide: None,
            slides: 0,
        }
    }

    /// On the first position of a usual game.
    pub(super) fn of_an_opening() -> Self {
        Self::new(Question::new(opening(SIZES[0]), tiles::USUAL))
    }

    /// On the position that `watching` has come to. Nothing of its seed is kept.
    pub(super) fn of_a_game(Watching { log, at, .. }: Watching) -> Result<Self, Failure> {
        let question = Question::in_game(&Timeline::new(log)?, at.unwrap_or(0));
        Ok(Self::new(question.ok_or("only 2048 and 1024 can be analysed")?))
    }

    fn ask(&mut self, question: Question, context: &Context) {
        (self.question, self.answer, self.mode) = (question, None, Mode::Trying);
        self.last_slide = None;
        self.job = LongJob::start(context, move |ports, progress| {
            Ok(question.analyse(ports.tables.as_deref(), progress)?)
        });
    }

    /// Goes to another board. The goal stays if the size does, until it is reached.
    fn go_to(&mut self, board: Board, context: &Context) {
        let mut question = self.question;
        if board.size() == question.board.size() {
            (question.board, question.goal) = (board, question.goal.max(2 * board.largest()));
        } else {
            question = Question::new(board, question.variant);
        }
        if question != self.question {
            self.earlier.push(self.question);
        }
        self.ask(question, context);
    }

    fn try_slide(&mut self, direction: Direction, context: &mut Context) {
        let Question { board, variant, .. } = self.question;
        let Some((slid, _)) = variant.slide(&board, direction) else {
            return context.say(Tone::Plain, "Nothing slides that way.");
        };
        let moves = self.answer.as_ref().map_or(&[][..], |answer| &answer.moves);
        if let Some((tone, verdict)) = chances::verdict(moves, direction) {
            context.say(tone, verdict);
        }
        let next = tilereel_coach::spawn(&slid, variant, &mut self.dice);
        self.go_to(next, context);
        self.slides += 1;
        self.last_slide = tiles::motion(&board, direction.code()).map(|mut motion| {
            motion.serial = self.slides;
            (motion, slid)
        });
    }

    fn aim_at(&mut self, goal: u64, context: &Context) -> Handled {
        let mut question = self.question;
        if goal <= question.board.largest() {
            return Err(format!("{goal} is reached already").into());
        }
        question.goal = goal.min(2 * LARGEST_TILE);
        self.ask(question, context);
        Ok(Next::Stay)
    }

    fn handle_trying(&mut self, command: Command, context: &mut Context) -> Handled {
        let mut question = self.question;
        match command {
            Command::UNDO => {
                let earlier = self.earlier.pop().ok_or("there is nothing to take back")?;
                self.ask(earlier, context);
            }
            Command::Move(code) => {
                Direction::from_code(code).into_iter().for_each(|way| self.try_slide(way, context));
            }
            Command::Edit => self.mode = Mode::Editing(TileEditor::new(question.board)),
            Command::Type => {
                let editor = Editor::default().with_limit(typed_board::LONGEST);
                self.mode = Mode::Typing(editor);
            }
            Command::Adjust(1) => return self.aim_at(2 * question.goal, context),
            Command::Adjust(_) => return self.aim_at(question.goal / 2, context),
            Command::Toggle => {
                question.with_points ^= true;
                self.ask(question, context);
            }
            _ => {
                let index = SIZES.iter().position(|&size| size == question.board.size());
                self.go_to(opening(SIZES[index.map_or(0, |it| (it + 1) % SIZES.len())]), context);
            }
        }
        Ok(Next::Stay)
    }
}

fn opening((rows, columns): (u8, u8)) -> Board {
    let mut board = Board::new(rows, columns);
    board.place((rows - 1, 0), 1);
    board.place((rows - 2, 1), 1);
    board
}

impl Screen for Analysing {
    fn enter(&mut self, context: &mut Context) {
        self.ask(self.question, context);
    }

    fn view(&self, context: &Context) -> View {
        let mut view = reports::analysis(&self.question, self.answer.as_ref());
        if let (Some(grid), Some((motion, slid))) = (&mut view.grid, &self.last_slide) {
            grid.cells = tiles::grid(&self.question.board, |at| slid.exponent(at) == 0).cells;
            grid.motion = Some(motion.clone());
        }
        if self.job.task.is_slow(context.now) {
            view.progress = Some(self.job.progress("working out the chances"));
        }
        match &self.mode {
            Mode::Trying => {}
            Mode::Editing(editor) => editor.draw(&mut view),
            Mode::Typing(editor) => {
                view.prompt = Some(editor.prompt("Board, as 2 4 . / . 8 . / . . 2:"));
            }
        }
        view
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        match self.mode {
            Mode::Trying => {
                let mut own = FIRST.to_vec();
                own.extend(self.question.can_be_exact().then_some(POINTS));
                own.extend([SIZE, BACK, HELP]);
                tiles::slides_and(own, self.question.variant, &context.settings)
            }
            Mode::Editing(_) => tile_editor::CONTROLS.into(),
            Mode::Typing(_) => TYPING.into(),
        }
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        match (&mut self.mode, command) {
            (Mode::Trying, _) => return self.handle_trying(command, context),
            (_, Command::No) => self.mode = Mode::Trying,
            (Mode::Typing(editor), _) => {
                let board = typed_board::parse(editor.answer())?;
                self.go_to(board, context);
            }
            (Mode::Editing(editor), Command::Yes) => {
                let board = editor.finish()?;
                self.go_to(board, context);
            }
            (Mode::Editing(editor), _) => editor.handle(command),
        }
        Ok(Next::Stay)
    }

    /// A board may be typed at any time, and so may `goal 512` or, while editing, a tile.
    fn line(&mut self, line: &str, context: &mut Context) -> Taken {
        let lower = line.to_lowercase();
        if let Some(goal) = lower.strip_prefix("goal") {
            let goal = typed_board::tile(goal.trim()).ok_or("type a tile, as in: goal 512")?;
            return self.aim_at(goal, context).map(Some);
        }
        match &mut self.mode {
            _ if typed_board::is_meant(line) => self.go_to(typed_board::parse(line)?, context),
            Mode::Editing(editor) if line.starts_with(|it: char| it.is_ascii_digit()) => {
                editor.set(line)?;
            }
            _ => return Ok(None),
        }
        Ok(Some(Next::Stay))
    }

    fn pick(&mut self, word: &str, _: &mut Context) -> Taken {
        let Mode::Editing(editor) = &mut self.mode else { return Ok(None) };
        Ok(editor.type_digit(word).then_some(Next::Stay))
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        if let Mode::Typing(editor) = &mut self.mode { Some(editor) } else { None }
    }

    fn tick(&mut self, _: &mut Context) -> Handled {
        if let Some(answer) = self.job.task.take() {
            self.answer = Some(answer?);
        }
        Ok(Next::Stay)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.job.task.deadline(context.now)
    }
}
