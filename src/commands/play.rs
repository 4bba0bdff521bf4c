//! The commands that choose a game and hand it to a frontend.

use std::io::{IsTerminal, stdin};

use anyhow::{Context, Error, Result, ensure};
use tilereel_app::ports::{Lobby, Search};
use tilereel_app::{Launch, LookAhead, check_showable};
use tilereel_client::Client;
use tilereel_engine::{Header, Id, Log, Timeline};

use super::online;
use crate::arguments::{Fork, FrontendFlag, Play, PlayFlags, Replay, Review};
use crate::home::Home;
use crate::interactive::Interactive;
use crate::local::{self, Jobs};
use crate::output::{self, Status};
use crate::sources::{self, Loaded};

pub(super) fn new_game<'a>(
    play: Play,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
) -> Result<Status> {
    let mut choices = play.game.choices()?;
    choices.by_bot = play.bot;
    let launch = match online::competition(&play.online, &choices)? {
        Some(competition) => {
            ensure!(
                !play.bot || home.client().accounts().current()?.bot,
                "online, a program needs an account of its own; make one with `join --bot`"
            );
            Launch::PlayOnline(competition)
        }
        None => Launch::Play(choices),
    };
    interactive(play.flags)?.run(launch)
}

/// The game to continue: the one that `id` names, or else the latest, here or with the referee.
pub(super) fn unfinished(id: Option<String>, online_only: bool, home: &Home) -> Result<Launch> {
    // `last` is a stored game, but with the referee it can only mean the latest unfinished one.
    if let Some(id) = id.filter(|id| !(online_only && id.trim().eq_ignore_ascii_case("last"))) {
        return named(&id, online_only, home);
    }
    let ports = local::ports(home, Jobs::Inline);
    let search = Search { to_continue: true, ..Search::newest(1) };
    let local = if online_only {
        None
    } else {
        ports.archive.list(search).map_err(Error::from_boxed)?.pop()
    };
    let client = home.client();
    // With a game to go on with here, the network is used only if an online one was played later.
    let later = local.as_ref().map(|game| client.played_since(game.played.unwrap_or(0)));
    let asks_referee = match &later {
        Some(later) => !later.is_empty(),
        None => online_only || ports.membership.account().map_err(Error::from_boxed)?.is_some(),
    };
    if asks_referee {
        match client.unfinished() {
            Ok(mut games) => {
                client.collect_finished().iter().for_each(output::complain);
                // An attempt at a contest is worth going on with even before its first move.
                games.retain(|game| game.moves > 0 || game.contest.is_some());
                games.retain(|game| later.as_ref().is_none_or(|later| later.contains(&game.id)));
                if let Some(game) = games.first() {
                    return Ok(Launch::ContinueOnline(game.id));
                }
            }
            Err(failure) if local.is_some() => output::complain(failure),
            Err(failure) => return Err(Error::from_boxed(failure)),
        }
    }
    let id = local.and_then(|game| game.id);
    id.map(Launch::Continue)
        .context("there is no unfinished game to continue; start one with `tilereel play`")
}

/// The stored game that `text` names, or else the one with the referee.
fn named(text: &str, online_only: bool, home: &Home) -> Result<Launch> {
    use tilereel_store::Error::{NoGames, Unknown};

    let client = home.client();
    if online_only {
        let advice = "`tilereel continue --online` takes the latest";
        let unknown = || format!("no unfinished online game has the ID {text:.40}; {advice}");
        return online_id(text, &client)?.map(Launch::ContinueOnline).with_context(unknown);
    }
    match home.store.resolve(text) {
        Err(unknown @ (Unknown(_) | NoGames)) if client.accounts().current().is_ok() => {
            Ok(Launch::ContinueOnline(online_id(text, &client)?.ok_or(unknown)?))
        }
        stored => Ok(Launch::Continue(stored?)),
    }
}

/// A whole ID, or that of the one unfinished game with the referee that starts with `text`.
fn online_id(text: &str, client: &Client) -> Result<Option<Id>> {
    let prefix = text.trim().to_ascii_lowercase();
    if let Some(id) = Id::parse(&prefix) {
        return Ok(Some(id));
    }
    let mut games = client.unfinished().map_err(Error::from_boxed)?;
    games.retain(|game| !prefix.is_empty() && game.id.as_str().starts_with(&prefix));
    ensure!(
        games.len() < 2,
        "several online games have an ID that starts with {prefix}; give more of it"
    );
    Ok(games.first().map(|game| game.id))
}

pub(super) fn replay<'a>(
    replay: Replay,
    interactive: impl FnOnce(PlayFlags) -> Result<Interactive<'a>>,
    home: &Home,
) -> Result<Status> {
    let interactive = interactive(PlayFlags { shown_by: replay.shown_by, player: None })?;
    let loaded = match sources::one_log(&replay.source, home) {
        Err(error) if sources::is_live(&error) => {
            let game = replay.source.to_string_lossy().into();
            return interactive.run(Launch::WatchOnline {
                game,
                at: replay.at,
                speed: replay.speed,
            });
        }
        loaded => loaded?,
    };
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
    if fork.new_tiles {
        loaded.log.fork_with_new_tiles(fork.at, Header::default())?;
    }
    look_ahead(&loaded, fork.original.yes, home)?;
    let launch = if fork.new_tiles { Launch::Drill } else { Launch::Fork };
    interactive.run(launch(loaded.log, fork.at))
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
    if agreed || !stdin().is_terminal() {
        output::tell(LookAhead::WARNING);
    } else {
        ensure!(output::confirm(LookAhead::WARNING)?, "stopped; the game is as it was");
    }
    marking.mark(&*ports.saves).map(|()| true).map_err(Error::from_boxed)
}
