//! A visitor's account: picking a name, signing in, and the token and keys that open it.

use tilereel_plugin::{Menu, MenuItem, Prompt, View, printable};
use tilereel_protocol::SshKey;

use super::{identity, menu};
use crate::context::Context;
use crate::controls::{CHOOSING, CONFIRMING, Command, Control, HELP, TYPING, control, stepped};
use crate::editor::Editor;
use crate::ports::{Failure, HostedAccount, Identity, Ports};
use crate::screens::{Handled, Next, Screen, Taken, named};

/// A token with room for the spaces that are copied along with it.
const LONGEST_TOKEN: usize = 128;
/// So much of a fingerprint tells an account's keys apart.
const FINGERPRINT_SHOWN: usize = 19;

const CHOOSE: Control =
    control!(Command::Select, "choose", "choose", [Enter, ' '], "Take the highlighted item");
const TO_MENU: Control = control!(Command::No, "back", "menu", [Escape, 'q'], "Go to the menu");

pub(super) struct Account {
    identity: Identity,
    selected: usize,
    asking: Option<Question>,
    editor: Editor,
    /// The token that has just been made.
    token: Option<String>,
}

/// What is asked before each thing is done.
#[derive(Clone)]
enum Question {
    Name,
    /// For an account of this name.
    Invitation(String),
    Token,
    ReplaceToken,
    /// By its fingerprint.
    RemoveKey(String),
    Erase,
}

impl Question {
    fn is_typed(&self) -> bool {
        !matches!(self, Self::ReplaceToken | Self::RemoveKey(_))
    }

    fn text(&self) -> &'static str {
        match self {
            Self::Name => "Your name?",
            Self::Invitation(_) => "Your invitation?",
            Self::Token => "Token?",
            Self::ReplaceToken => "Any earlier token will stop working. Go on?",
            Self::RemoveKey(_) => "This key will no longer open your account. Go on?",
            Self::Erase => "To erase it for good, type its name:",
        }
    }
}

impl Account {
    pub(super) fn new(identity: Identity) -> Self {
        Self { identity, selected: 0, asking: None, editor: Editor::default(), token: None }
    }

    pub(super) fn load(ports: &Ports) -> Result<Self, Failure> {
        identity(ports).map(Self::new)
    }

    /// Each item with its question. The one without leads to the menu.
    fn choices(&self) -> Vec<(MenuItem, Option<Question>)> {
        let choice = |label: &str, note, question| (MenuItem::new(label).with_note(note), question);
        let Identity { name, keys, own_key, admits_guests, .. } = &self.identity;
        let mut choices = Vec::new();
        if name.is_some() {
            let note = "To use this account in a browser, or in tilereel itself.";
            choices.push(choice("Make a new token", note, Some(Question::ReplaceToken)));
            choices.extend(keys.iter().map(|key| self.removal(key)));
            let note = "With its games, ranks and keys. The name stays taken.";
            choices.push(choice("Erase this account", note, Some(Question::Erase)));
            choices.push(choice("Menu", "", None));
            return choices;
        }
        if own_key.is_some() {
            let note = "Everybody sees it, and it cannot be changed.";
            choices.push(choice("Pick a name", note, Some(Question::Name)));
        }
        let note = "Paste the token from the site, or from `tilereel account --token`.";
        choices.push(choice("I have an account", note, Some(Question::Token)));
        choices.push(if *admits_guests {
            choice("Play as a guest", "Unranked, and only until you leave.", None)
        } else {
            choice("Only watch", "To play here, you need an account.", None)
        });
        choices
    }

    fn removal(&self, key: &SshKey) -> (MenuItem, Option<Question>) {
        let is_own = self.identity.own_key.as_ref() == Some(&key.fingerprint);
        let item = MenuItem::new(if is_own { "Remove this key" } else { "Remove another key" })
            .with_value(format!("{:.FINGERPRINT_SHOWN$}", key.fingerprint))
            .with_note(&key.fingerprint);
        (item, Some(Question::RemoveKey(key.fingerprint.clone())))
    }

    fn items(&self) -> Vec<MenuItem> {
        self.choices().into_iter().map(|(item, _)| item).collect()
    }

    fn explanation(&self) -> &'static str {
        match (&self.identity.name, &self.identity.own_key) {
            (None, Some(_)) => {
                "Your SSH key is new here. With a name, your games rank, you can enter contests, \
                 and the key is all that you need to go on from anywhere."
            }
            (None, None) => {
                "An SSH key is an account here, and you came without one. To pick a name, make a \
                 key with `ssh-keygen` and connect again."
            }
            (Some(_), Some(_)) => {
                "Your SSH key opens this account. To add another key, connect with it and give \
                 your token."
            }
            (Some(_), None) => "You are signed in until you leave.",
        }
    }

    fn ask(&mut self, question: Question) -> Next {
        self.editor = match question {
            Question::Token => Editor::default().with_limit(LONGEST_TOKEN),
            _ => Editor::default(),
        };
        self.asking = Some(question);
        Next::Stay
    }

    /// If the referee refuses, the question stays on the screen with its answer.
    fn answer(&mut self, question: Question, context: &Context) -> Handled {
        let answer = self.editor.answer().to_owned();
        if question.is_typed() && answer.is_empty() {
            return Ok(Next::Stay);
        }
        Ok(match question {
            Question::Name if self.identity.needs_invite => self.ask(Question::Invitation(answer)),
            Question::Name => enter(context, move |account| account.take_name(&answer, None)),
            Question::Invitation(name) => {
                enter(context, move |account| account.take_name(&name, Some(&answer)))
            }
            Question::Token => enter(context, move |account| account.sign_in(&answer)),
            Question::ReplaceToken => change(context, |account| account.replace_token().map(Some)),
            Question::RemoveKey(key) => {
                change(context, move |account| account.remove_key(&key).map(|()| None))
            }
            Question::Erase if self.identity.name.as_ref() == Some(&answer) => {
                change(context, |account| account.erase().map(|()| None))
            }
            Question::Erase => return Err("that is not the name of this account".into()),
        })
    }

    fn prompt(&self, question: &Question) -> Prompt {
        if !question.is_typed() {
            return Prompt::new(question.text());
        }
        let mut prompt = self.editor.prompt(question.text());
        if matches!(question, Question::Token) {
            prompt.typed = prompt.typed.map(|token| "•".repeat(token.chars().count()));
        }
        prompt
    }
}

/// Gets into an account, and goes on to the menu.
fn enter(
    context: &Context,
    call: impl FnOnce(&dyn HostedAccount) -> Result<(), Failure> + Send + 'static,
) -> Next {
    Next::AwaitOnline(context.read(|ports| {
        call(ports.membership.hosted()?)?;
        Ok(Next::Become(menu(&identity(ports)?)))
    }))
}

/// Changes the account and shows it again, with the token that `call` may give.
fn change(
    context: &Context,
    call: impl FnOnce(&dyn HostedAccount) -> Result<Option<String>, Failure> + Send + 'static,
) -> Next {
    Next::AwaitOnline(context.read(|ports| {
        let token = call(ports.membership.hosted()?)?;
        Ok(Next::Become(Box::new(Account { token, ..Account::load(ports)? })))
    }))
}

impl Screen for Account {
    fn view(&self, _: &Context) -> View {
        let Identity { name, address, .. } = &self.identity;
        let mut view = View::new(if name.is_some() { "Account" } else { "Welcome" });
        view.subtitle = printable(name.as_ref().unwrap_or(address));
        view.text = match &self.token {
            Some(token) => vec![
                "Whoever has this token can play as you. It is shown again as you leave.".into(),
                token.clone(),
                format!("Sign in with it at {address}/account, or run:"),
                format!("tilereel join {address} --token -"),
            ],
            None => vec![self.explanation().into()],
        };
        view.menu = Some(Menu::new(self.items(), self.selected));
        view.prompt = self.asking.as_ref().map(|question| self.prompt(question));
        view
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let [yes, no] = TYPING;
        match &self.asking {
            Some(question) if question.is_typed() => vec![yes, no.labelled("back")],
            Some(_) => CONFIRMING.into(),
            None => [&CHOOSING[..], &[CHOOSE.labelled("open"), TO_MENU, HELP]].concat(),
        }
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        self.asking.as_ref().is_some_and(Question::is_typed).then_some(&mut self.editor)
    }

    fn handle(&mut self, command: Command, context: &mut Context) -> Handled {
        let mut choices = self.choices();
        match (command, self.asking.clone()) {
            (Command::Yes, Some(question)) => return self.answer(question, context),
            (_, Some(Question::Invitation(name))) => {
                self.asking = Some(Question::Name);
                self.editor.replace(&name);
            }
            (_, Some(_)) => self.asking = None,
            (Command::Step(step), None) => {
                self.selected = stepped(self.selected, step, choices.len())
            }
            (Command::Select, None) if let Some(question) = choices[self.selected].1.take() => {
                return Ok(self.ask(question));
            }
            (_, None) => return Ok(Next::Become(menu(&self.identity))),
        }
        Ok(Next::Stay)
    }

    fn pick(&mut self, word: &str, context: &mut Context) -> Taken {
        let index = named(word, &self.items()).filter(|_| self.asking.is_none());
        let Some(index) = index else { return Ok(None) };
        self.selected = index;
        self.handle(Command::Select, context).map(Some)
    }
}
