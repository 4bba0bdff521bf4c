//! From a view to cells. The layout follows from which parts a view has.

mod actions;
mod banner;
mod blocks;
mod chart;
mod fields;
mod footer;
mod game;
mod grid;
mod lists;
mod page;
mod tiles;

use tilereel_plugin::View;

use crate::area::Area;
use crate::painter::Painter;

/// No view is shown in fewer columns and rows.
const SMALLEST: (u16, u16) = (32, 12);
/// Every built-in game fits in so many.
const USUAL: (u16, u16) = (80, 24);

/// Draws `view` on the whole screen. Returns false if it drew "too small" instead.
pub(crate) fn draw(painter: &mut Painter, view: &View) -> bool {
    let (screen, palette) = (painter.buffer.area, painter.palette);
    if screen.width >= SMALLEST.0 && screen.height >= SMALLEST.1 {
        let is_listing = view.menu.is_some() || view.table.is_some();
        let Some(grid) = view.grid.as_ref().filter(|_| !is_listing) else {
            painter.page(screen, view);
            return true;
        };
        if painter.game(screen, view, grid) {
            return true;
        }
    }
    let size = format!("{}×{}", screen.width, screen.height);
    let mut area = screen.centred(screen.width, screen.height.min(3));
    painter.centred_paragraph(&mut area, "Window too small", palette.accent.bold());
    painter.centred_paragraph(&mut area, &size, palette.dim);
    let is_usual = screen.width >= USUAL.0 && screen.height >= USUAL.1;
    let wanted = if is_usual { "go on".into() } else { format!("{}×{}", USUAL.0, USUAL.1) };
    painter.centred_paragraph(&mut area, &format!("Enlarge it to {wanted}"), palette.text);
    false
}
