//! Where each part of a view goes. The first view settles it for the whole film.

use tilereel_plugin::{Grid, Shape, Side, View};

use crate::canvas::Rect;
use crate::grid;

const MARGIN: i32 = 16;
pub(crate) const GAP: i32 = 8;
pub(crate) const CARD_HEIGHT: i32 = 44;
pub(crate) const INSET_LABEL_HEIGHT: i32 = 24;
pub(crate) const INSET_PITCH: i32 = 16;
const HEADING_HEIGHT: i32 = 52;
const FOOTER_HEIGHT: i32 = 28;
const COLUMN_WIDTH: i32 = 92;
const NARROWEST: i32 = 280;
const CARDS_IN_A_ROW: usize = 4;
/// Keeps a picture's memory small, whatever the view.
const LARGEST: i32 = 2048;

pub(crate) struct Layout {
    pub(crate) page: Rect,
    pub(crate) heading: Rect,
    /// One for each field.
    pub(crate) cards: Vec<Rect>,
    /// One for each inset.
    pub(crate) insets: Vec<Rect>,
    pub(crate) grid: Rect,
    pub(crate) footer: Rect,
}

impl Layout {
    pub(crate) fn of(view: &View) -> Self {
        let (grid_width, grid_height) = view.grid.as_ref().map_or((0, 0), grid::size);
        // A field of blocks is tall, so its figures stand beside it rather than above.
        let cards_beside = view.grid.as_ref().is_some_and(|grid| grid.shape == Shape::Blocks);
        let [left, right] = [Side::Left, Side::Right].map(|side| {
            let used = view.insets.iter().any(|inset| inset.side == side);
            i32::from(used || side == Side::Left && cards_beside) * (COLUMN_WIDTH + GAP)
        });
        let width = NARROWEST.max(left + grid_width + right);
        let heading = Rect::new(MARGIN, MARGIN - 4, width, HEADING_HEIGHT);

        let above = if cards_beside { 0 } else { view.fields.len() };
        let mut cards = rows_of_cards(above, heading);
        let top = cards.last().map_or(heading.bottom(), |card| card.bottom() + GAP);
        let x = MARGIN + left + (width - left - grid_width - right) / 2;
        let grid = Rect::new(x, top, grid_width, grid_height);

        let mut columns = [(x - left, top), (grid.right() + GAP, top)];
        let mut stack = |side: Side, height: i32| {
            let (x, y) = &mut columns[usize::from(side == Side::Right)];
            *y += height + GAP;
            Rect::new(*x, *y - height - GAP, COLUMN_WIDTH, height)
        };
        let insets = view.insets.iter().map(|inset| stack(inset.side, inset_height(&inset.grid)));
        let insets = insets.collect();
        cards.extend((above..view.fields.len()).map(|_| stack(Side::Left, CARD_HEIGHT)));

        let bottom = (grid.bottom() + GAP).max(columns[0].1).max(columns[1].1);
        let footer = Rect::new(MARGIN, bottom + 4, width, FOOTER_HEIGHT);
        let [width, height] = [width + 2 * MARGIN, footer.bottom() + GAP].map(|n| n.min(LARGEST));
        Self { page: Rect::new(0, 0, width, height), heading, cards, insets, grid, footer }
    }
}

fn inset_height(grid: &Grid) -> i32 {
    INSET_LABEL_HEIGHT + i32::from(grid.rows) * INSET_PITCH + GAP + 2
}

/// `count` cards under `heading`, in rows that are as even as can be.
fn rows_of_cards(count: usize, heading: Rect) -> Vec<Rect> {
    let in_a_row = count.div_ceil(count.div_ceil(CARDS_IN_A_ROW).max(1));
    let card = |index: usize| {
        let (row, place) = (index / in_a_row, (index % in_a_row) as i32);
        let in_this_row = in_a_row.min(count - row * in_a_row) as i32;
        let edge = |place: i32| heading.x + place * (heading.width + GAP) / in_this_row;
        let y = heading.bottom() + row as i32 * (CARD_HEIGHT + GAP);
        Rect::new(edge(place), y, edge(place + 1) - edge(place) - GAP, CARD_HEIGHT)
    };
    (0..count).map(card).collect()
}
