//! The terminal at the other end of a channel: views go to it as frames, and its bytes become input.

use std::time::{Duration, Instant};

use russh::ChannelMsg;
use tilereel_console::{Decoder, Modes, QUERY, TerminalEvent};
use tilereel_draw::{Animation, Screen};
use tilereel_plugin::{Input, View};
use tokio::time::{sleep_until, timeout_at};

use super::channel::{Channel, Gone};
use super::request::{LARGEST, Window, clamped};

/// The least time from one frame to the next. Each costs the server a drawing and a packet.
const BETWEEN_FRAMES: Duration = Duration::from_millis(33);
/// The same for a frame that answers a key.
const BEFORE_AN_ANSWER: Duration = Duration::from_millis(8);
/// How long a terminal may take over a query, with the way there and back.
const QUERY_WAIT: Duration = Duration::from_secs(1);
/// What lies outside the largest screen is never drawn over.
const ERASE: &[u8] = b"\x1b[0m\x1b[2J";

pub(super) struct Terminal {
    channel: Channel,
    modes: Modes,
    decoder: Decoder,
    screen: Screen,
    animation: Animation,
    view: Option<View>,
    opened: Instant,
    last_frame: Instant,
    /// Whether the screen has yet to show the view.
    is_behind: bool,
    has_new_key: bool,
    needs_erasing: bool,
    /// The size and fit that the app knows of.
    reported: ((u16, u16), bool),
}

impl Terminal {
    /// Takes the whole terminal over, until [`restore`](Self::restore).
    pub(super) async fn open(channel: Channel, window: Window) -> Result<Self, Gone> {
        let Window { size, capabilities, modes } = window;
        channel.send([modes.screen().0, modes.reports().0, QUERY].concat()).await?;
        let now = Instant::now();
        Ok(Self {
            channel,
            modes,
            decoder: Decoder::default(),
            screen: Screen::new(size, capabilities),
            animation: Animation::default(),
            view: None,
            opened: now,
            last_frame: now,
            is_behind: false,
            has_new_key: true,
            needs_erasing: false,
            reported: (size, true),
        })
    }

    /// Has the next frame show `view`.
    pub(super) fn present(&mut self, view: View) {
        self.decoder.follow(&view);
        self.animation.follow(&view, Instant::now());
        (self.view, self.is_behind) = (Some(view), true);
    }

    pub(super) async fn draw_if_due(&mut self) -> Result<(), Gone> {
        let now = Instant::now();
        let is_due = self.next_frame().is_some_and(|due| due <= now);
        let Some(view) = self.view.as_ref().filter(|_| is_due) else { return Ok(()) };
        let mut bytes = if self.needs_erasing { ERASE.to_vec() } else { Vec::new() };
        self.animation.advance(now);
        self.screen.show(view, self.animation.frame(), &mut bytes).expect("a vector grows");
        self.screen.shrink();
        (self.is_behind, self.has_new_key, self.needs_erasing) = (false, false, false);
        self.last_frame = now;
        self.channel.send(bytes).await
    }

    fn next_frame(&self) -> Option<Instant> {
        if self.is_behind {
            return Some(
                self.last_frame + if self.has_new_key { BEFORE_AN_ANSWER } else { BETWEEN_FRAMES },
            );
        }
        Some(self.animation.next_frame_at()?.max(self.last_frame + BETWEEN_FRAMES))
    }

    /// The oldest input that has come and not been taken.
    pub(super) fn next_input(&mut self) -> Option<Input> {
        let state @ ((columns, rows), fits) = (self.screen.size(), self.screen.fits());
        if std::mem::replace(&mut self.reported, state) != state {
            return Some(Input::Resize { columns, rows, fits });
        }
        loop {
            match self.decoder.next_event()? {
                TerminalEvent::Input(input) => {
                    self.has_new_key = true;
                    return Some(input);
                }
                TerminalEvent::Redraw => self.redraw(self.screen.size()),
                // There is no shell here to go back to.
                TerminalEvent::Suspend => {}
            }
        }
    }

    /// Waits until there may be input, or a frame is due. Gives whether the client has sent anything.
    /// It may be cancelled at any time.
    pub(super) async fn wait(&mut self) -> Result<bool, Gone> {
        let due = self.next_frame().into_iter().chain(self.decoder.deadline()).min();
        let message = tokio::select! {
            // Bytes that were waiting are not late.
            biased;
            message = self.channel.receive() => message?,
            () = sleep_until(due.unwrap_or(self.opened).into()), if due.is_some() => {
                self.decoder.expire(Instant::now());
                return Ok(false);
            }
        };
        match message {
            ChannelMsg::Data { data } => self.decoder.feed(&data, Instant::now()),
            ChannelMsg::Eof => self.decoder.end(),
            ChannelMsg::WindowChange { col_width, row_height, .. } => {
                self.redraw(clamped(col_width, row_height));
            }
            _ => {}
        }
        Ok(true)
    }

    fn redraw(&mut self, size: (u16, u16)) {
        self.screen.forget(size);
        self.needs_erasing = size.0 == LARGEST.0 || size.1 == LARGEST.1;
        self.is_behind = self.view.is_some();
    }

    /// Gives the terminal back as it was. Reports that are on their way are waited for and dropped,
    /// so that none reaches the player's shell.
    pub(super) async fn restore(mut self) -> Result<Channel, Gone> {
        self.channel.send(self.modes.reports().1).await?;
        if self.answers_by(self.opened + QUERY_WAIT).await? {
            self.channel.send(QUERY).await?;
            self.answers_by(Instant::now() + QUERY_WAIT).await?;
        }
        self.channel.send(self.modes.screen().1).await?;
        Ok(self.channel)
    }

    /// Drops input until the terminal has answered a query, and says whether it did in time.
    async fn answers_by(&mut self, deadline: Instant) -> Result<bool, Gone> {
        while !self.decoder.take_answer() {
            while self.decoder.next_event().is_some() {}
            match timeout_at(deadline.into(), self.channel.receive()).await {
                Ok(message) if Instant::now() < deadline => {
                    if let ChannelMsg::Data { data } = message? {
                        self.decoder.feed(&data, Instant::now());
                    }
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}
