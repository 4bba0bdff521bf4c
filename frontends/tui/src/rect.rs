//! Rectangles on the screen.

/// An area in characters or, where that is said, in pixels: a character is two, one above the
/// other, and each is about square. It may reach off the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Rect {
    pub(crate) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Its line number `index`, from 0.
    pub(crate) fn line(self, index: i32) -> Self {
        Self { y: self.y + index, height: 1, ..self }
    }

    pub(crate) fn lines(self) -> impl Iterator<Item = Self> {
        (0..self.height).map(move |index| self.line(index))
    }

    /// Smaller by a margin on each side, or larger by a negative one.
    pub(crate) fn inset(self, across: i32, down: i32) -> Self {
        Self::new(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)
    }

    /// An area of the given size with the same middle.
    pub(crate) fn centred(self, width: i32, height: i32) -> Self {
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Self::new(x, y, width, height)
    }

    /// Cuts off at most `height` lines, and returns them.
    pub(crate) fn take_top(&mut self, height: i32) -> Self {
        let top = Self { height: height.clamp(0, self.height), ..*self };
        self.y += top.height;
        self.height -= top.height;
        top
    }

    pub(crate) fn take_bottom(&mut self, height: i32) -> Self {
        let top = self.take_top(self.height - height);
        std::mem::replace(self, top)
    }

    pub(crate) fn take_left(&mut self, width: i32) -> Self {
        let left = Self { width: width.clamp(0, self.width), ..*self };
        self.x += left.width;
        self.width -= left.width;
        left
    }

    pub(crate) fn take_right(&mut self, width: i32) -> Self {
        let left = self.take_left(self.width - width);
        std::mem::replace(self, left)
    }

    /// The same area, in pixels.
    pub(crate) fn pixels(self) -> Self {
        Self { y: self.y * 2, height: self.height * 2, ..self }
    }

    /// The characters that lie wholly inside these pixels.
    pub(crate) fn characters(self) -> Self {
        let top = (self.y + 1).div_euclid(2);
        Self::new(self.x, top, self.width, self.bottom().div_euclid(2) - top)
    }
}
