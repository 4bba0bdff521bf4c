//! Drawing a whole view.

use tilereel_plugin::{Field, Inset, Progress, Shape, View};

use crate::canvas::{Canvas, Rect};
use crate::grid::{self, Moment};
use crate::layout::{GAP, INSET_LABEL_HEIGHT, INSET_PITCH, Layout};
use crate::palette::{ACCENT, DIM, PAGE, PANEL, SLOT, TEXT};
use crate::text::{Align, Pen, Style};

const TITLE: Style = Style(28, ACCENT, Align::Left);
const QUIET: Style = Style(14, DIM, Align::Left);
const LABEL: Style = Style(12, DIM, Align::Centre);
const VALUE: Style = Style(19, TEXT, Align::Centre);
const BANNER: Style = Style(17, ACCENT, Align::Centre);
const BANNER_HEIGHT: i32 = 26;
const RADIUS: i32 = 6;

pub(crate) struct Painter {
    layout: Layout,
    canvas: Canvas,
    pen: Pen,
}

impl Painter {
    pub(crate) fn new(first: &View) -> Self {
        let layout = Layout::of(first);
        let canvas = Canvas::new(layout.page.width as u16, layout.page.height as u16);
        Self { layout, canvas, pen: Pen::new() }
    }

    pub(crate) fn paint(&mut self, view: &View, moment: Moment) -> &Canvas {
        let Layout { page, heading, grid: room, footer, .. } = self.layout;
        self.canvas.fill(page, PAGE);
        self.write(heading.band(0, 28), &view.title, TITLE);
        self.write(heading.band(28, 18), &view.subtitle, QUIET);
        for (room, field) in self.layout.cards.clone().into_iter().zip(&view.fields) {
            self.card(room, field);
        }
        for (room, inset) in self.layout.insets.clone().into_iter().zip(&view.insets) {
            self.inset(room, inset);
        }
        if let Some(progress) = &view.progress {
            self.progress(footer, progress);
        }
        let Some(grid) = &view.grid else { return &self.canvas };
        grid::draw(&mut self.canvas, &mut self.pen, room, grid, moment);
        if grid.shape == Shape::Blocks {
            for (line, callout) in (3..).zip(&view.callouts) {
                self.banner(room.band(line * (BANNER_HEIGHT + 4), BANNER_HEIGHT), callout);
            }
        } else {
            // Every tile matters, so nothing is laid over them.
            let half = Rect { x: footer.x + footer.width / 2, width: footer.width / 2, ..footer };
            self.write(half.band(8, 20), &view.callouts.join(" "), Style(14, ACCENT, Align::Right));
        }
        if let Some(cover) = &grid.cover {
            self.banner(room, cover);
        }
        &self.canvas
    }

    fn card(&mut self, room: Rect, field: &Field) {
        self.canvas.fill_rounded(room, RADIUS, PANEL);
        self.write(room.inset(4).band(1, 14), &field.label.to_uppercase(), LABEL);
        self.write(room.inset(4).band(15, 21), &field.value, VALUE);
    }

    fn inset(&mut self, room: Rect, inset: &Inset) {
        self.canvas.fill_rounded(room, RADIUS, PANEL);
        self.write(room.inset(4).band(1, 14), &inset.label.to_uppercase(), LABEL);
        let width = i32::from(inset.grid.columns) * INSET_PITCH;
        let cells = room.band(INSET_LABEL_HEIGHT, 0).centred(width, 0);
        grid::blocks(&mut self.canvas, cells, INSET_PITCH, &inset.grid);
    }

    fn progress(&mut self, room: Rect, progress: &Progress) {
        let bar = room.band(0, 4);
        let share = progress.done.min(progress.total) as f64 / progress.total.max(1) as f64;
        self.canvas.fill_rounded(bar, 2, SLOT);
        let done = Rect { width: (f64::from(bar.width) * share) as i32, ..bar };
        self.canvas.fill_rounded(done, 2, ACCENT);
        self.write(room.band(8, 20), &progress.label, QUIET);
    }

    /// Words on a plate in the middle of `room`.
    fn banner(&mut self, room: Rect, words: &str) {
        let width = (self.pen.width(words, BANNER.0) + 2 * GAP).min(room.width - 2 * GAP);
        let plate = room.centred(width, BANNER_HEIGHT);
        self.canvas.fill_rounded(plate, RADIUS, PANEL);
        self.write(plate.inset(GAP), words, BANNER);
    }

    fn write(&mut self, room: Rect, text: &str, style: Style) {
        self.pen.write(&mut self.canvas, room, text, style);
    }
}
