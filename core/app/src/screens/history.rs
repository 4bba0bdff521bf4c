//! The questions before a game is renamed or deleted, games are exported, or the store is compacted.

use tilereel_engine::projection::Summary;
use tilereel_plugin::{Notice, Prompt, Tone, View};

use super::{Handled, Next, Screen};
use crate::context::Context;
use crate::controls::{BACK, CONFIRMING, Command, Control, TYPING, YES_OR_NO, control};
use crate::editor::Editor;
use crate::ports::{Failure, History, Ports};
use crate::reports::{self, history};
use crate::task::Task;
use crate::words::counted;

const LONGEST_PATH: usize = 1000;

/// Each leads to a question.
pub(super) const CONTROLS: [Control; 4] = [
    control!(Command::Rename, "rename", "name", ['n'], "Put another name on the game"),
    control!(Command::Delete, "delete", "delete", ['d', Delete], "Delete the game, after asking"),
    control!(Command::Export, "export", "export", ['e'], "Write the listed games to a file"),
    control!(Command::Compact, "compact", "compact", ['c'], "Erase deleted games from the disk"),
];
const DONE: Control = control!(Command::Back, "back", "done", [Enter, Escape, 'q'], "Go back");

#[derive(Clone)]
pub(super) enum Subject {
    Rename(Summary),
    Delete(Summary),
    Export(Vec<Summary>),
    Compact,
}

pub(super) struct Question {
    subject: Subject,
    /// `None` if the answer is yes or no.
    editor: Option<Editor>,
    /// It gives the sentences that say what it did.
    job: Task<Vec<String>>,
    /// Those of a compaction, which are too many for a notice.
    report: Option<Vec<String>>,
}

impl Question {
    pub(super) fn about(subject: Subject) -> Handled {
        let editor = match &subject {
            Subject::Rename(game) if game.signer.is_some() => {
                return Err("a referee has signed this game, so its name cannot change".into());
            }
            Subject::Rename(game) => Some(Editor::suggesting(&game.player)),
            Subject::Export(_) => Some(Editor::suggesting("tilereel.csv").with_limit(LONGEST_PATH)),
            Subject::Delete(_) | Subject::Compact => None,
        };
        Ok(Next::Open(Box::new(Self { subject, editor, job: Task::IDLE, report: None })))
    }
}

impl Subject {
    fn carry_out(&self, answer: &str, ports: &Ports) -> Result<Vec<String>, Failure> {
        let store: &dyn History = ports.history.as_deref().ok_or("this cannot be done here")?;
        let id = |game: &Summary| game.id.ok_or("the game is not stored");
        match self {
            Self::Rename(game) => {
                store.rename(id(game)?, answer)?;
                Ok(vec![history::renamed(game, answer)])
            }
            Self::Delete(game) => {
                store.delete(id(game)?)?;
                Ok(vec![format!("Deleted game {}. C erases it from the disk.", id(game)?)])
            }
            Self::Export(games) => Ok(vec![store.export(games, answer)?]),
            Self::Compact => store.compact(),
        }
    }

    /// A title, some sentences and the question.
    fn words(&self) -> (&'static str, Vec<String>, &'static str) {
        match self {
            Self::Rename(game) => ("Rename", vec![reports::in_brief(game)], "Name:"),
            Self::Delete(game) => {
                let meaning = history::before_deleting(std::slice::from_ref(game));
                ("Delete", vec![reports::in_brief(game), meaning], "Delete this game?")
            }
            Self::Export(games) => {
                let count = format!("The list has {}.", counted(games.len() as u64, "game"));
                let formats = "A name that ends in .csv gives a table for a spreadsheet. \
                               One in .reel or .json gives whole games, to keep or to share.";
                ("Export", vec![count, formats.into()], "File:")
            }
            Self::Compact => {
                let meaning = "This erases the deleted games from the disk, and frees the room \
                               that old copies take. Every other game stays as it is.";
                ("Compact", vec![meaning.into()], "Go on?")
            }
        }
    }
}

impl Screen for Question {
    fn view(&self, context: &Context) -> View {
        let (title, text, question) = self.subject.words();
        let mut view = View::new(title);
        view.text = self.report.clone().unwrap_or(text);
        if self.job.is_slow(context.now) {
            view.notice = Some(Notice::new(Tone::Plain, "Working on it."));
        } else if self.report.is_none() {
            let typing = self.editor.as_ref().map(|editor| editor.prompt(question));
            view.prompt = Some(typing.unwrap_or_else(|| Prompt::new(question)));
        }
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        if self.job.is_running() {
            return vec![BACK];
        }
        if self.report.is_some() {
            return vec![DONE];
        }
        if self.editor.is_some() {
            return vec![TYPING[0].clone(), TYPING[1].clone().labelled("cancel")];
        }
        if matches!(self.subject, Subject::Delete(_)) {
            CONFIRMING.into()
        } else {
            YES_OR_NO.into()
        }
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut().filter(|_| !self.job.is_running())
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        if command != Command::Yes {
            return Ok(Next::Back);
        }
        let answer = self.editor.as_ref().map_or("", Editor::answer).to_owned();
        let subject = self.subject.clone();
        self.job = context.write_with_result(move |ports| subject.carry_out(&answer, ports));
        Ok(Next::Stay)
    }

    fn tick(&mut self, context: &mut Context) -> Handled {
        let Some(sentences) = self.job.take().transpose()? else { return Ok(Next::Stay) };
        if matches!(self.subject, Subject::Compact) {
            self.report = Some(sentences);
            return Ok(Next::Stay);
        }
        context.say(Tone::Good, sentences.join(" "));
        Ok(Next::Back)
    }

    fn deadline(&self, context: &Context) -> Option<u64> {
        self.job.deadline(context.now)
    }
}
