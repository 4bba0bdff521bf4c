//! Starting again with one key, in blocks and in races.

use tilereel_engine::{Mark, Move};
use tilereel_plugin::Tone;

use super::{Launch, Next};
use crate::context::Context;
use crate::ports::Competition;
use crate::session::Session;

/// Restarting asks nothing, so it leaves a game this long unfinished: the key may have been a slip.
const LONG_RUN_MS: u64 = 120_000;

/// In a contest, a slip would use up an attempt.
pub(super) fn is_allowed(session: &Session) -> bool {
    !matches!(session.competition(), Some(Competition::Contest(_)))
}

/// The same seed from the start is this very game, and would use up a daily attempt.
pub(super) fn would_change_nothing(session: &Session) -> bool {
    session.log().is_empty() && session.log().marks().has(Mark::Seeded)
}

/// Ends the game or keeps it for later, and opens another like it.
pub(super) fn restart(session: &mut Session, context: &mut Context) -> Next {
    let local = || Launch::again(session.log());
    let again = session.competition().map_or_else(local, Launch::PlayOnline);
    let play_ms = session.clock.read(context.now);
    let can_wait = !(session.is_refereed() && session.log().header().game.real_time());
    if play_ms >= LONG_RUN_MS && can_wait {
        context.say(Tone::Plain, "The game before is kept, under Continue.");
    } else {
        // It may be over already, in which case there is nothing to end.
        let _ = session.play(Move::END, play_ms);
    }
    again.then(Next::Become, context)
}
