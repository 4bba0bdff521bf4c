//! The commands that choose a game and hand it to a frontend.

use std::io::{IsTerminal, stdin};

use anyhow::{Context, Error, Result, bail, ensure};
use tilereel_app::ports::Search;
use tilereel_app::{Launch, LookAhead, check_showable};
use tilereel_engine::{Log, Timeline};

use crate::arguments::{Fork, FrontendFlag, PlayFlags, Replay, Review};
use crate::home::Home;
use crate::interactive::Interactive;
use crate::local::{self, Jobs};
use crate::output::{self, Status};
use crate::sources::{self, Loaded};

pub(super) fn unfinished(id: Option<String>, home: &Home) -> Result<Launch> {
    if let Some(id) = id {
        return Ok(Launch::Continue(home.store.resolve(&id)?));
    }
    let search = Search { to_continue: true, ..Search::newest(1) };
    let latest =
        local::ports(home, Jobs::Inline).archive.list(search).map_err(Error::from_boxed)?.pop();
    let id = latest.and_then(|game| game.id);
    id.map(Launch::Continue)
        .context("there is no unfinished game to continue; start one with `tilereel play`")
}

pub(super) fn replay<'a>(
    replay: Replay,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
) -> Result<Status> {
    let interactive = interactive(PlayFlags { shown_by: replay.shown_by, player: None })?;
    let loaded = sources::one_log(&replay.source, home)?;
    check_move(replay.at.unwrap_or(0), &loaded.log)?;
    let mut watching = loaded.into_watching();
    (watching.at, watching.speed) = (replay.at, replay.speed);
    interactive.run(Launch::Replay(watching))
}

pub(super) fn fork<'a>(
    fork: Fork,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
) -> Result<Status> {
    let interactive = interactive(fork.flags)?;
    let loaded = sources::one_log(&fork.original.source, home)?;
    // Whatever can refuse the fork does so before the original is marked.
    check_move(fork.at, &loaded.log)?;
    let is_over = Timeline::new(loaded.log.clone())?.after(fork.at).outcome().over;
    ensure!(!is_over, "the game is over after move {}; give an earlier one to --at", fork.at);
    check_showable(loaded.log.header().game, interactive.shows_real_time())
        .map_err(Error::from_boxed)?;
    look_ahead(&loaded, fork.original.yes, home)?;
    interactive.run(Launch::Fork(loaded.log, fork.at))
}

pub(super) fn review<'a>(
    review: Review,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
) -> Result<Status> {
    let interactive = interactive(PlayFlags {
        shown_by: FrontendFlag { frontend: review.frontend },
        player: None,
    })?;
    let loaded = sources::one_log(&review.game.source, home)?;
    look_ahead(&loaded, review.game.yes, home)?;
    interactive.run(Launch::Review(loaded.into_watching()))
}

pub(super) fn check_move(at: usize, log: &Log) -> Result<()> {
    ensure!(at <= log.len(), "there is no move {at}: the log has {}", log.len());
    Ok(())
}

/// Marks a stored game that is unfinished, after a warning. A person at the terminal is asked.
///
/// Gives whether a game was marked.
pub(super) fn look_ahead(loaded: &Loaded, agreed: bool, home: &Home) -> Result<bool> {
    let ports = local::ports(home, Jobs::Inline);
    let Some(marking) = LookAhead::of(&loaded.log, &*ports.archive) else { return Ok(false) };
    output::tell(LookAhead::WARNING);
    if !agreed && stdin().is_terminal() {
        output::tell("Go on? Type y and Enter.");
        let answer = stdin().lines().next().transpose()?.unwrap_or_default();
        if !answer.trim_start().starts_with(['y', 'Y']) {
            bail!("stopped; the game is as it was");
        }
    }
    marking.mark(&*ports.saves).map(|()| true).map_err(Error::from_boxed)
}
