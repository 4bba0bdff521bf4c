//! A frontend for the tests: it takes the terminal, plays four moves, and panics.

use std::ffi::CStr;
use std::process::Command;
use std::time::Duration;

use tilereel_plugin::{Error, Frontend, Input, Key, Stroke, View};

struct Treacherous(Vec<Key>);

impl Frontend for Treacherous {
    const NAME: &CStr = c"treacherous";
    const DESCRIPTION: &CStr = c"Panics after four moves";
    const REAL_TIME: bool = false;

    fn open() -> Result<Self, Error> {
        Command::new("stty").args(["raw", "-echo"]).status()?;
        Ok(Self(vec![Key::Down, Key::Right, Key::Down, Key::Left]))
    }

    fn present(&mut self, _: &View) -> Result<(), Error> {
        Ok(())
    }

    fn poll(&mut self, _: Option<Duration>) -> Result<Option<Input>, Error> {
        Ok(Some(Input::Key(self.0.pop().expect("out of moves"), Stroke::Press)))
    }
}

tilereel_plugin::export_frontend!(Treacherous, tilereel_frontend);
