//! Making an account with a referee, one question at a time.

use tilereel_plugin::{Field, View, printable};

use crate::context::Context;
use crate::controls::{Command, Control, TYPING};
use crate::editor::Editor;
use crate::screens::{Handled, Next, Screen};

const QUESTIONS: [(&str, &str); 3] = [
    ("Address", "The referee's address?"),
    ("Name", "Your name there?"),
    ("Invitation", "The code of your invitation, if you have one?"),
];
const LONGEST_ADDRESS: usize = 256;

pub(super) struct JoinForm {
    /// What was last answered to each question, which is suggested when it is asked again.
    answers: [String; 3],
    question: usize,
    editor: Editor,
}

impl JoinForm {
    pub(super) fn new(context: &Context) -> Self {
        let name = context.player.clone().or(context.settings.name.clone()).unwrap_or_default();
        let answers = [String::new(), name, String::new()];
        let mut form = Self { answers, question: 0, editor: Editor::default() };
        form.ask(0);
        form
    }

    fn ask(&mut self, question: usize) {
        self.question = question;
        self.editor = Editor::suggesting(&self.answers[question]).with_limit(LONGEST_ADDRESS);
    }
}

impl Screen for JoinForm {
    fn view(&self, _: &Context) -> View {
        let mut view = View::new("Join a referee");
        view.text = vec![
            "A referee is a server that deals your games, times them and signs the results, so \
             that friends can believe each other's scores. Ask whoever runs one for its address."
                .into(),
            "If you have an account already, use `tilereel join ADDRESS --token -`.".into(),
        ];
        let answered = QUESTIONS.iter().zip(&self.answers).take(self.question);
        view.fields =
            answered.map(|((label, _), answer)| Field::new(*label, printable(answer))).collect();
        view.prompt = Some(self.editor.prompt(QUESTIONS[self.question].1));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let [yes, no] = TYPING;
        vec![yes, no.labelled("back")]
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        Some(&mut self.editor)
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        if command != Command::Yes {
            let Some(before) = self.question.checked_sub(1) else { return Ok(Next::Back) };
            self.ask(before);
            return Ok(Next::Stay);
        }
        self.answers[self.question] = self.editor.answer().into();
        if self.question + 1 < QUESTIONS.len() {
            self.ask(self.question + usize::from(!self.editor.answer().is_empty()));
            return Ok(Next::Stay);
        }
        // If it fails, the form starts over with these answers as its suggestions.
        self.ask(0);
        let [address, name, invite] = self.answers.clone();
        Ok(Next::AwaitOnline(context.start(move |ports| {
            ports.membership.join(&address, &name, (!invite.is_empty()).then_some(&invite))?;
            Ok(super::menu(ports)?.map_or(Next::Back, Next::Become))
        })))
    }
}
