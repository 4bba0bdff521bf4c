//! The line-by-line frontend of tilereel, for screen readers and scripts: a word a line in,
//! sentences and rows out.
//!
//! ```
//! let table = tilereel_line::tilereel_frontend_line();
//! assert_eq!(table.capabilities & tilereel_plugin::abi::REAL_TIME, 0);
//! ```

mod lines;
mod narrator;

use std::collections::VecDeque;
use std::ffi::CStr;
use std::io::{self, IsTerminal};
use std::time::Duration;

use tilereel_console::{Console, Deadline, Event};
use tilereel_plugin::{Error, Frontend, Input, View};

use lines::{Splitter, TooLong};
use narrator::Narrator;

tilereel_plugin::export_frontend!(LineByLine, tilereel_frontend_line);

struct LineByLine {
    console: Console,
    splitter: Splitter,
    narrator: Narrator,
    inputs: VecDeque<Result<Input, TooLong>>,
}

impl Frontend for LineByLine {
    const NAME: &CStr = c"line";
    const DESCRIPTION: &CStr =
        c"A word a line, answered in sentences: for screen readers and scripts";
    const REAL_TIME: bool = false;

    fn open() -> Result<Self, Error> {
        let piped = !io::stdin().is_terminal();
        Ok(Self {
            console: Console::open()?,
            splitter: Splitter::default(),
            narrator: Narrator::default(),
            inputs: piped.then_some(Ok(Input::Piped)).into_iter().collect(),
        })
    }

    fn present(&mut self, view: &View) -> Result<(), Error> {
        Ok(self.console.write(self.narrator.tell(view).as_bytes())?)
    }

    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        let deadline = Deadline::after(timeout);
        loop {
            match self.inputs.pop_front() {
                Some(Ok(input)) => {
                    if let Input::Line(_) = input {
                        self.narrator.owe_answer();
                    }
                    return Ok(Some(input));
                }
                Some(Err(refusal)) => self.console.write(format!("{refusal}\n").as_bytes())?,
                None => {
                    let Some(event) = self.console.wait(deadline.left())? else { return Ok(None) };
                    self.handle(event)?;
                    if self.inputs.is_empty() && deadline.passed() {
                        return Ok(None);
                    }
                }
            }
        }
    }
}

impl LineByLine {
    fn handle(&mut self, event: Event) -> io::Result<()> {
        let as_input = |line: Result<String, TooLong>| line.map(Input::Line);
        match event {
            Event::Bytes(bytes) => {
                self.inputs.extend(self.splitter.feed(&bytes).into_iter().map(as_input));
            }
            Event::Ended => {
                self.inputs.extend(self.splitter.finish().map(as_input));
                self.inputs.push_back(Ok(Input::Ended));
            }
            Event::Closed => self.inputs.push_back(Ok(Input::Closed)),
            Event::Suspend => self.console.suspend()?,
            Event::Resized | Event::Resumed => {}
        }
        Ok(())
    }
}
