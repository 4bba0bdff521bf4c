//! Only a key that the player pressed comes out of the decoder.

mod kitty;
mod legacy;
mod properties;

use std::time::{Duration, Instant};

use tilereel_console::{Decoder, TerminalEvent};
use tilereel_plugin::{Input, Key, Prompt, Stroke, View};

const CLOSED: TerminalEvent = TerminalEvent::Input(Input::Closed);
/// Longer than any wait.
const SILENCE_MS: u64 = 10_000;

/// The events of `parts`, each of which comes so many milliseconds after the one before.
fn decode_timed(view: &View, parts: &[(u64, &[u8])]) -> Vec<TerminalEvent> {
    let (mut decoder, mut now, mut events) = (Decoder::default(), Instant::now(), Vec::new());
    decoder.follow(view);
    for &(ms, bytes) in parts.iter().chain(&[(SILENCE_MS, &[][..])]) {
        now += Duration::from_millis(ms);
        decoder.expire(now);
        decoder.feed(bytes, now);
        events.extend(std::iter::from_fn(|| decoder.next_event()));
    }
    assert_eq!(decoder.deadline(), None);
    events
}

/// The events of `bytes`, which must be the same at once and one by one over a slow link.
#[track_caller]
fn decode_in(view: &View, bytes: impl AsRef<[u8]>) -> Vec<TerminalEvent> {
    let whole = decode_timed(view, &[(0, bytes.as_ref())]);
    let slowly: Vec<_> = bytes.as_ref().chunks(1).map(|byte| (80, byte)).collect();
    assert_eq!(decode_timed(view, &slowly), whole);
    whole
}

#[track_caller]
fn decode(bytes: impl AsRef<[u8]>) -> Vec<TerminalEvent> {
    decode_in(&View::default(), bytes)
}

fn name_prompt() -> View {
    let mut view = View::default();
    view.prompt.insert(Prompt::new("Your name?")).typed = Some(String::new());
    view
}

fn event(key: Key, stroke: Stroke) -> TerminalEvent {
    TerminalEvent::Input(Input::Key(key, stroke))
}

fn presses(keys: impl IntoIterator<Item = Key>) -> Vec<TerminalEvent> {
    keys.into_iter().map(|key| event(key, Stroke::Press)).collect()
}

fn typed(text: &str) -> Vec<TerminalEvent> {
    presses(text.chars().map(Key::Char))
}
