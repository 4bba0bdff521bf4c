//! Tries a frontend without a game: it shows the inputs that the frontend reports.
//!
//! `cargo run -p tilereel-host --example echo -- ./tiny.so`

use std::path::Path;
use std::process::ExitCode;

use tilereel_host::{Error, Registry};
use tilereel_plugin::{Input, View};

fn main() -> ExitCode {
    let library = std::env::args().nth(1).unwrap_or_default();
    let Err(error) = echo(&library) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn echo(library: &str) -> Result<(), Error> {
    let mut frontend = Registry::new(Path::new(""), &[]).load(library)?.open()?;
    let mut view = View::new("Inputs, the latest last");
    frontend.present(&view)?;
    loop {
        let Some(input) = frontend.poll(None)? else { continue };
        if view.text.len() == 10 {
            view.text.remove(0);
        }
        view.text.push(format!("{input:?}"));
        frontend.present(&view)?;
        if matches!(input, Input::Ended | Input::Closed) {
            return Ok(());
        }
    }
}
