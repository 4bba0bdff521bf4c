//! Cutting up ratatui's rectangles. They are in characters or, where that is said, in pixels: a
//! character is two, one above the other, and each is about square.
//!
//! ratatui's `Layout` solves a system of constraints for each cut. That takes 50 µs, and a game's
//! whole frame, with dozens of cuts, takes 130.

use ratatui_core::layout::{Margin, Rect};
use tilereel_plugin::Grid;

/// `count` as columns or lines. It is capped past any screen's size, so that sums cannot overflow.
pub(crate) fn length(count: usize) -> u16 {
    count.min(2000) as u16
}

/// What `part` out of `whole` comes to on a scale that ends at `full`.
pub(crate) fn share(part: u64, whole: u64, full: u16) -> u16 {
    (u128::from(part.min(whole)) * u128::from(full)).checked_div(whole.into()).unwrap_or(0) as u16
}

/// Every row and column of `grid`.
pub(crate) fn places(grid: &Grid) -> impl Iterator<Item = (u8, u8)> {
    (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (row, column)))
}

pub(crate) trait Area {
    /// Cuts off at most `height` lines, and returns them.
    fn take_top(&mut self, height: u16) -> Rect;
    fn take_bottom(&mut self, height: u16) -> Rect;
    fn take_left(&mut self, width: u16) -> Rect;
    fn take_right(&mut self, width: u16) -> Rect;
    /// Smaller by a margin on each side.
    fn inset(self, across: u16, down: u16) -> Rect;
    /// An area of the given size with the same middle.
    fn centred(self, width: u16, height: u16) -> Rect;
    /// The same area, in pixels.
    fn pixels(self) -> Rect;
    /// The characters that lie wholly inside these pixels.
    fn characters(self) -> Rect;
}

impl Area for Rect {
    fn take_top(&mut self, height: u16) -> Rect {
        let top = Rect { height: height.min(self.height), ..*self };
        (self.y, self.height) = (top.bottom(), self.height - top.height);
        top
    }

    fn take_bottom(&mut self, height: u16) -> Rect {
        let top = self.take_top(self.height.saturating_sub(height));
        std::mem::replace(self, top)
    }

    fn take_left(&mut self, width: u16) -> Rect {
        let left = Rect { width: width.min(self.width), ..*self };
        (self.x, self.width) = (left.right(), self.width - left.width);
        left
    }

    fn take_right(&mut self, width: u16) -> Rect {
        let left = self.take_left(self.width.saturating_sub(width));
        std::mem::replace(self, left)
    }

    fn inset(self, across: u16, down: u16) -> Rect {
        self.inner(Margin::new(across, down))
    }

    fn centred(self, width: u16, height: u16) -> Rect {
        let start = |at: u16, room: u16, size| (2 * at + room).saturating_sub(size) / 2;
        let (x, y) = (start(self.x, self.width, width), start(self.y, self.height, height));
        Rect::new(x, y, width, height)
    }

    fn pixels(self) -> Rect {
        Rect { y: self.y * 2, height: self.height * 2, ..self }
    }

    fn characters(self) -> Rect {
        let y = self.y.div_ceil(2);
        Rect { y, height: (self.bottom() / 2).saturating_sub(y), ..self }
    }
}
