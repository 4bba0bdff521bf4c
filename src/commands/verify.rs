//! `verify`.

use std::io;
use std::ops::ControlFlow;

use anyhow::Result;
use tilereel_app::words::counted;
use tilereel_engine::Verdict;

use crate::arguments::Verify;
use crate::home::Home;
use crate::judgement::{Judgement, Shortlist, Trust};
use crate::output::{self, Output, Progress, Status};
use crate::sources;

pub(super) fn run(verify: &Verify, home: &Home, out: &mut Output) -> Result<Status> {
    let mut printer =
        Printer { out, json: verify.format.json, first: None, count: 0, invalid: 0, refereed: 0 };
    // A file can be judged without them.
    let kept = home.trusted_keys().inspect_err(|error| output::complain(error)).unwrap_or_default();
    let trust = Trust { kept, named: verify.trust.clone() };
    let status = if verify.all {
        all(home, &trust, &mut printer)?
    } else {
        named(verify, home, &trust, &mut printer)?
    };
    if verify.refereed && printer.refereed < printer.count {
        printer.out.flush()?;
        let games = counted(printer.count - printer.refereed, "game");
        output::complain(format!(
            "{games} had no good receipt from a referee that you trust; `tilereel trust URL` adds one"
        ));
        return Ok(status.max(Status::Invalid));
    }
    Ok(status.max(if printer.invalid > 0 { Status::Invalid } else { Status::Success }))
}

fn named(verify: &Verify, home: &Home, trust: &Trust, printer: &mut Printer<'_>) -> Result<Status> {
    let mut status = Status::Success;
    for source in &verify.sources {
        let mut shortlist = Shortlist::default();
        let visited = sources::each_log(source, home, &mut |name, loaded| {
            match loaded {
                Ok(loaded) => printer.print(Judgement::of(
                    name,
                    loaded,
                    verify.score,
                    trust,
                    &mut shortlist,
                ))?,
                Err(error) if error.is_invalid() => {
                    printer.print(Judgement::invalid(name, error))?
                }
                Err(error) => status = output::failure(&sources::unreadable(name, &error)),
            }
            Ok(())
        });
        status =
            status.max(visited.map_or_else(|error| output::failure(&error), |()| Status::Success));
    }
    // A game that turns out to be the only one gets the whole report.
    for line in printer.first.take().iter().flat_map(Judgement::report) {
        printer.out.line(line)?;
    }
    Ok(status)
}

fn all(home: &Home, trust: &Trust, printer: &mut Printer<'_>) -> Result<Status> {
    let progress = Progress::new("Verifying");
    let (mut printed, mut shortlist) = (Ok(()), Shortlist::default());
    let check =
        home.store.verify_all(&|done, total| progress.set(done, total), |id, mut replayed| {
            let mut is_shortlisted = false;
            if let Ok((game, ..)) = &mut replayed {
                game.refereed = game.signer.as_ref().is_some_and(|kid| trust.has(kid));
                is_shortlisted = shortlist.admits(game);
            }
            let mut judgement = Judgement::of_replay(id.as_str(), replayed);
            // Its log was read a moment ago, but another process may have deleted it since.
            if is_shortlisted && let Ok(log) = home.store.log(id) {
                judgement.compare_with_the_coach(&log);
            }
            let is_notable =
                judgement.verdict == Verdict::Invalid || !judgement.warnings().is_empty();
            if printer.json || is_notable {
                printed = progress.aside(|| printer.print_now(&judgement));
            } else {
                printer.count(&judgement);
            }
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    drop(progress);
    printed?;
    if !printer.json {
        printer.out.line(format!(
            "{} replayed, {} invalid.",
            counted(printer.count, "game"),
            printer.invalid
        ))?;
    }
    if !check.is_sound() {
        output::complain(
            "the stored leaderboards or statistics are not what the logs give; run `tilereel rebuild`",
        );
        return Ok(Status::Invalid);
    }
    if !printer.json {
        printer.out.line("The leaderboards and statistics are what the logs give.")?;
    }
    Ok(Status::Success)
}

struct Printer<'a> {
    out: &'a mut Output,
    json: bool,
    /// Held back until it is known whether others follow.
    first: Option<Judgement>,
    count: u64,
    invalid: u64,
    refereed: u64,
}

impl Printer<'_> {
    fn print(&mut self, judgement: Judgement) -> io::Result<()> {
        if self.count == 0 && !self.json {
            self.count(&judgement);
            self.first = Some(judgement);
            return Ok(());
        }
        if let Some(first) = self.first.take() {
            self.out.line(first.line())?;
        }
        self.print_now(&judgement)
    }

    fn print_now(&mut self, judgement: &Judgement) -> io::Result<()> {
        self.count(judgement);
        if self.json { self.out.json(&judgement.json()) } else { self.out.line(judgement.line()) }
    }

    fn count(&mut self, judgement: &Judgement) {
        self.count += 1;
        self.refereed += u64::from(judgement.is_refereed());
        self.invalid += u64::from(judgement.verdict == Verdict::Invalid);
    }
}
