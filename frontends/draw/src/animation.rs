//! The clock of an animation: which frame is due, and when the next is.

use std::time::{Duration, Instant};

use tilereel_plugin::{Shape, View};

/// How far tiles have slid in each frame, in per cent. The first frame already shows movement.
pub(crate) const SLIDE: [i32; 4] = [30, 62, 86, 100];
/// After the slide, merged tiles swell and new ones grow.
const POP_FRAMES: u32 = 2;
const SLIDE_FRAME: Duration = Duration::from_millis(16);

pub(crate) const CRUMBLE_FRAMES: u32 = 4;
const CRUMBLE_FRAME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug)]
struct Running {
    since: Instant,
    step: Duration,
    frames: u32,
    frame: u32,
}

/// The animation of the latest view's motion.
#[derive(Debug, Default)]
pub struct Animation {
    serial: Option<u64>,
    running: Option<Running>,
}

impl Animation {
    /// Starts on the motion of `view`, unless that has been seen before.
    pub fn follow(&mut self, view: &View, now: Instant) {
        let moving = view.grid.as_ref().and_then(|grid| Some((grid.shape, grid.motion.as_ref()?)));
        let Some((shape, motion)) = moving else {
            self.running = None;
            return;
        };
        if self.serial.replace(motion.serial) != Some(motion.serial) {
            let (moves, step, frames) = match shape {
                Shape::Blocks => (!motion.cleared.is_empty(), CRUMBLE_FRAME, CRUMBLE_FRAMES),
                _ => (!motion.slides.is_empty(), SLIDE_FRAME, SLIDE.len() as u32 + POP_FRAMES),
            };
            self.running = moves.then_some(Running { since: now, step, frames, frame: 0 });
        }
        self.running = self.running.filter(|_| view.look.animation);
    }

    /// Moves on to the frame that is due, skipping any that were missed.
    pub fn advance(&mut self, now: Instant) {
        self.running = self.running.and_then(|running| {
            let due = (now - running.since).as_micros() / running.step.as_micros();
            (due < running.frames.into()).then_some(Running { frame: due as u32, ..running })
        });
    }

    /// The frame to show, or `None` at rest.
    pub fn frame(&self) -> Option<u32> {
        self.running.map(|running| running.frame)
    }

    /// When the next frame is due, unless at rest.
    pub fn next_frame_at(&self) -> Option<Instant> {
        self.running.map(|running| running.since + running.step * (running.frame + 1))
    }
}
