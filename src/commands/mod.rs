//! One function for each command.

mod analyse;
mod bot;
mod bot_summary;
mod export;
mod export_html;
mod history;
mod import;
mod online;
mod play;
mod projections;
mod review;
mod stats;
mod upkeep;
mod verify;

use std::sync::Arc;

use anyhow::Result;
use clap::CommandFactory;
use tilereel_app::Launch;

use crate::arguments::{Arguments, Command, FrontendFlag, PlayFlags};
use crate::home::Home;
use crate::interactive::Interactive;
use crate::output::{self, Output, Status};

pub(crate) fn run(arguments: Arguments) -> Result<Status> {
    let home = Home::find()?;
    home.store.on_wait(Some(Arc::new(|notice| output::complain(notice))));
    let mut out = Output::new();
    let status = dispatch(arguments, &home, &mut out);
    let flushed = out.flush();
    home.store.take_warnings().iter().for_each(output::complain);
    status.and_then(|status| Ok(flushed.map(|()| status)?))
}

fn dispatch(arguments: Arguments, home: &Home, out: &mut Output) -> Result<Status> {
    // The frontend and the player may be named before the command or after it.
    let general = arguments.flags;
    let player = general.player.clone();
    let interactive = |flags: PlayFlags| {
        let shown_by =
            FrontendFlag { frontend: flags.shown_by.frontend.or(general.shown_by.frontend) };
        Interactive::prepare(PlayFlags { shown_by, player: flags.player.or(general.player) }, home)
    };
    let Some(command) = arguments.command else {
        return interactive(PlayFlags::default())?.run(Launch::Menu);
    };
    match command {
        Command::Play(new) => play::new_game(new, interactive, home),
        Command::Continue { id, online, flags } => {
            interactive(flags)?.run(play::unfinished(id, online, home)?)
        }
        Command::Replay(replay) => play::replay(replay, interactive, home),
        Command::Fork(fork) => play::fork(fork, interactive, home),
        Command::Bot(bot) => bot::run(bot, interactive, home, out),
        Command::Verify(verify) => verify::run(&verify, home, out),
        Command::Review(review) if review.frontend.is_some() => {
            play::review(review, interactive, home)
        }
        Command::Review(review) => review::run(&review, home, out),
        Command::Analyse(analyse) => analyse::run(&analyse, interactive, home, out),
        Command::List(list) => projections::list(list, player, home, out),
        Command::Leaderboard(board) => {
            match online::competition(&board.online, &board.choices()?)? {
                Some(competition) => online::leaderboard(&competition, &board, home, out),
                None => projections::leaderboard(board, home, out),
            }
        }
        Command::Join(join) => online::join(join, home, out),
        Command::Trust(trust) => online::trust(&trust, home, out),
        Command::Account(account) => online::account(&account, home, out),
        Command::Contests(format) => online::contests(format, home, out),
        Command::Live(format) => online::live(format, home, out),
        Command::Stats(stats) => stats::run(stats, player, home, out),
        Command::Export(export) => export::run(&export, home),
        Command::Import(import) => import::run(&import, home, out),
        Command::Rename(rename) => history::rename(&rename, home, out),
        Command::Delete(delete) => history::delete(&delete, home, out),
        Command::Compact(format) => history::compact(format, home, out),
        Command::Rebuild(format) => upkeep::rebuild(format, home, out),
        Command::Doctor(format) => upkeep::doctor(format, home, out),
        Command::Frontends(format) => upkeep::frontends(format, home, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tilereel", &mut script);
            std::io::Write::write_all(&mut output::stdout(), &script)?;
            Ok(Status::Success)
        }
        Command::Manual { folder } => {
            clap_mangen::generate_to(Arguments::command(), folder)?;
            Ok(Status::Success)
        }
    }
}
