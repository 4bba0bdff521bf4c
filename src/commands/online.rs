//! `join`, `trust`, `account`, `contests`, `live` and the referee's leaderboards.

use std::io::{BufRead, IsTerminal, Read, stdin};

use anyhow::{Error, Result, ensure};
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::json;
use tilereel_app::NewGame;
use tilereel_app::ports::{Competition, Lobby};
use tilereel_app::reports::online as reports;
use tilereel_app::words::counted;
use tilereel_client::{Client, Credentials, GameAddress};
use tilereel_engine::Id;
use tilereel_protocol::NewPlayer;

use crate::arguments::{Account, Join, Json, Leaderboard, OnlineFlags, Trust};
use crate::home::Home;
use crate::output::{self, Output, Status};

/// Where a game with these choices ranks, if the flags ask for the referee.
pub(super) fn competition(flags: &OnlineFlags, choices: &NewGame) -> Result<Option<Competition>> {
    if let Some(name) = &flags.contest {
        let is_default = choices.options == choices.game.complete(&Default::default())?;
        ensure!(is_default, "a contest settles its own options; leave them out");
        return Ok(Some(Competition::Contest(name.trim().into())));
    }
    if !flags.online {
        return Ok(None);
    }
    let mut practice = choices.game.options().iter().filter(|spec| spec.is_practice());
    let is_set_up = practice.any(|spec| choices.options.get(spec.name).is_some());
    ensure!(!is_set_up, "a referee deals no set-up position; practise without --online");
    Ok(Some(Competition::RuleSet(choices.rule_set().map_err(Error::from_boxed)?)))
}

pub(super) fn join(join: Join, home: &Home, out: &mut Output) -> Result<Status> {
    let credentials = match (join.token, join.name) {
        (Some(token), _) if token == "-" => Credentials::Token(read_token()?),
        (Some(token), _) => Credentials::Token(token),
        (None, Some(name)) => {
            Credentials::New(NewPlayer { name, bot: join.bot, invite: join.invite })
        }
        (None, None) => Credentials::Kept,
    };
    let account = home.client().accounts().join(join.address, credentials, join.allow_http)?;
    show_account(&account, join.format, out)?;
    if !join.format.json {
        out.line("Play with `tilereel play --online`, and see `tilereel contests`.")?;
        out.line("To play from a second machine too, take `tilereel account --token` there.")?;
    }
    Ok(Status::Success)
}

/// The token on standard input. On a terminal, Enter ends it.
fn read_token() -> Result<String> {
    let (mut input, mut bytes) = (stdin().lock().take(4096), Vec::new());
    if stdin().is_terminal() {
        output::tell("Paste the token, and press Enter.");
        input.read_until(b'\n', &mut bytes)?;
    } else {
        input.read_to_end(&mut bytes)?;
    }
    // A file that was saved on Windows may have a byte-order mark, or be UTF-16.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn show_account(account: &tilereel_client::Account, format: Json, out: &mut Output) -> Result<()> {
    let tilereel_client::Account { name, address, bot, .. } = account;
    if format.json {
        out.json(&json!({"name": name, "url": address, "bot": bot}))?;
    } else {
        out.line(format!(
            "You are {name}{} at {address}.",
            if *bot { ", a program," } else { "" }
        ))?;
    }
    Ok(())
}

pub(super) fn account(arguments: &Account, home: &Home, out: &mut Output) -> Result<Status> {
    let client = home.client();
    let account = client.accounts().current()?;
    if arguments.token && arguments.format.json {
        out.json(&json!({"token": account.token}))?;
    } else if arguments.token {
        out.line(&account.token)?;
    } else if arguments.export {
        for log in account.finished_games()? {
            out.line(output::harmless_json(tilereel_engine::json::encode(&log)))?;
        }
    } else if arguments.keys {
        for key in account.ssh_keys()? {
            if arguments.format.json {
                out.json(&json!(key))?;
            } else {
                out.line(tilereel_plugin::printable(&key.public))?;
            }
        }
    } else if arguments.leave {
        let question = format!("{} will erase {} for good.", account.address, account.name);
        ensure!(arguments.yes || output::confirm(&question)?, "stopped; to leave, add --yes");
        // This is the last chance to fetch a game that has ended meanwhile.
        caught_up(home)?.leave()?;
        output::tell("You have left. The games that are stored here stay.");
    } else {
        show_account(&account, arguments.format, out)?;
    }
    Ok(Status::Success)
}

pub(super) fn trust(trust: &Trust, home: &Home, out: &mut Output) -> Result<Status> {
    let client = home.client();
    let mut fetched = None;
    match &trust.address {
        Some(address) if trust.remove => {
            let keys = counted(client.accounts().distrust(address)? as u64, "key");
            output::tell(format!("No longer trusting {keys} of {address}."));
            return Ok(Status::Success);
        }
        Some(address) => fetched = Some(client.accounts().trust(address, trust.allow_http)?),
        None => {}
    }
    let mut trusted = client.accounts().trusted()?;
    trusted.retain(|kid, _| fetched.as_ref().is_none_or(|kids| kids.contains(kid)));
    if trusted.is_empty() && !trust.format.json {
        output::tell("No referee is trusted. Add one with `tilereel trust URL`.");
    }
    for (kid, address) in trusted {
        if trust.format.json {
            out.json(&json!({"kid": kid, "url": address}))?;
        } else {
            out.line(format!("Trusting the key {kid} of {address}."))?;
        }
    }
    Ok(Status::Success)
}

pub(super) fn contests(format: Json, home: &Home, out: &mut Output) -> Result<Status> {
    let contests = caught_up(home)?.contests().map_err(Error::from_boxed)?;
    if format.json {
        contests.contests.iter().try_for_each(|contest| out.json(contest))?;
    } else {
        out.view(&reports::contests(&contests, &TimeZone::system()))?;
    }
    Ok(Status::Success)
}

pub(super) fn live(format: Json, home: &Home, out: &mut Output) -> Result<Status> {
    let client = caught_up(home)?;
    let games = client.live().map_err(Error::from_boxed)?;
    if format.json {
        games.iter().try_for_each(|game| with_address(game, game.id, &client, out))?;
    } else {
        out.view(&reports::games("Live games", &games, &TimeZone::system()))?;
        out.flush()?;
        advise_watching(games.first().map(|game| game.id), &client)?;
    }
    Ok(Status::Success)
}

pub(super) fn leaderboard(
    competition: &Competition,
    arguments: &Leaderboard,
    home: &Home,
    out: &mut Output,
) -> Result<Status> {
    ensure!(!arguments.all, "every game on the referee's boards ranks; leave out --all");
    let (client, Leaderboard { bots, top, format, .. }) = (caught_up(home)?, arguments);
    let board = client.leaderboard(competition, *bots, *top).map_err(Error::from_boxed)?;
    if format.json {
        board.rows.iter().try_for_each(|row| with_address(row, row.id, &client, out))?;
    } else {
        out.view(&reports::leaderboard(&board, &TimeZone::system()))?;
        out.flush()?;
        advise_watching(board.rows.first().map(|row| row.id), &client)?;
    }
    Ok(Status::Success)
}

/// The client, once it has stored the games that the referee has ended meanwhile.
fn caught_up(home: &Home) -> Result<Client> {
    let client = home.client();
    client.accounts().current()?;
    client.collect_finished().iter().for_each(output::complain);
    Ok(client)
}

fn address(id: Id, client: &Client) -> Result<GameAddress> {
    Ok(GameAddress { referee: client.accounts().current()?.address, id })
}

fn with_address(game: &impl Serialize, id: Id, client: &Client, out: &mut Output) -> Result<()> {
    let mut fields = output::object(serde_json::to_value(game)?);
    fields.insert("url".into(), address(id, client)?.to_string().into());
    Ok(out.json(&fields)?)
}

fn advise_watching(id: Option<Id>, client: &Client) -> Result<()> {
    if let Some(id) = id {
        output::tell(format!("To watch the first: tilereel replay {}", address(id, client)?));
    }
    Ok(())
}
