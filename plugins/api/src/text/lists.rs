//! Fields, menus, tables and actions in ASCII.

use std::ops::Range;

use super::line::{Block, Line, PAGE_WIDTH, flow, pad_left, pad_right, shorten, width, wrap};
use crate::{Action, Field, Menu, Table};

/// No column is squeezed below this: it is dropped instead.
const NARROWEST_COLUMN: usize = 12;
/// Without a window, a wider text than this may not push a table's rows past the page.
const LONG_TEXT: usize = 32;

/// One field a line, with the values in a column.
pub(super) fn fields(fields: &[Field], columns: usize) -> Block {
    let labels = fields.iter().map(|field| width(&field.label)).max().unwrap_or(0) + 2;
    let mut block = Block::new();
    for field in fields {
        let value = shorten(&field.value, columns.saturating_sub(labels).max(NARROWEST_COLUMN));
        block.push(Line::new(&field.label).padded(labels).then(&value));
    }
    block
}

pub(super) fn fields_across(fields: &[Field], columns: usize) -> Block {
    let entry = |field: &Field| shorten(&format!("{} {}", field.label, field.value), columns);
    flow(fields.iter().map(entry), "   ", columns)
}

pub(super) fn menu(menu: &Menu, columns: usize, most: usize) -> Block {
    let settings = menu.items.iter().filter(|item| item.value.is_some());
    let labels = settings.map(|item| width(&item.label)).max().unwrap_or(0);
    let shown = window(menu.items.len(), menu.selected, most);
    let mut block = Block::new();
    for (index, item) in shown.clone().zip(&menu.items[shown.clone()]) {
        let text = match &item.value {
            Some(value) => format!("{}  {value}", pad_right(&item.label, labels)),
            None => item.label.clone(),
        };
        let text = shorten(&text, columns.saturating_sub(2));
        block.push(Line::new(pointer(index == menu.selected)).then(&text));
    }
    block.extend(position(shown, menu.items.len()));
    block
}

/// A table of at most `most` rows and `columns` characters across.
///
/// Without a limit across, no column is dropped, and a text that is cut follows whole below its row.
pub(super) fn table(table: &Table, columns: Option<usize>, most: usize) -> Block {
    let shown = window(table.rows.len(), table.selected.unwrap_or(0), most);
    let rows = &table.rows[shown.clone()];
    let margin = |selected| if table.selected.is_some() { pointer(selected) } else { "" };
    let widths = match columns {
        Some(columns) => widths_within(table, rows, columns.saturating_sub(margin(false).len())),
        None => widths_on_page(table, PAGE_WIDTH - margin(false).len()),
    };
    let line = |selected, texts: &[String]| {
        let cells = table.columns.iter().zip(&widths).zip(texts).map(|((column, &to), text)| {
            let pad = if column.numeric { pad_left } else { pad_right };
            pad(&shorten(text, to), to)
        });
        Line::new(margin(selected)).then(&cells.collect::<Vec<_>>().join("  ")).trimmed()
    };

    let titles: Vec<_> = table.columns.iter().map(|column| column.title.clone()).collect();
    let rules: Vec<_> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let mut block = Block::new();
    if titles.iter().any(|title| !title.is_empty()) {
        block.extend([line(false, &titles), line(false, &rules)]);
    }
    for (index, row) in shown.clone().zip(rows) {
        block.push(line(table.selected == Some(index), row));
        for (text, &room) in row.iter().zip(&widths) {
            if columns.is_none() && width(text) > room {
                let whole = wrap(text, PAGE_WIDTH - 4).into_iter();
                block.extend(whole.map(|line| Line::new("    ").followed_by(&line)));
            }
        }
    }
    block.extend(position(shown, table.rows.len()));
    block
}

/// The width of each column's title or widest text, leaving out texts wider than `most`.
fn natural_widths(table: &Table, rows: &[Vec<String>], most: usize) -> Vec<usize> {
    let widths = table.columns.iter().enumerate().map(|(index, column)| {
        let texts = rows.iter().filter_map(|row| row.get(index)).map(|text| width(text));
        texts.filter(|&text| text <= most).fold(width(&column.title), usize::max)
    });
    widths.collect()
}

fn total(widths: &[usize]) -> usize {
    widths.iter().map(|width| width + 2).sum::<usize>().saturating_sub(2)
}

/// Long texts get only the room that the others leave.
fn widths_on_page(table: &Table, room: usize) -> Vec<usize> {
    let mut widths = natural_widths(table, &table.rows, LONG_TEXT);
    for (index, whole) in natural_widths(table, &table.rows, usize::MAX).into_iter().enumerate() {
        widths[index] = whole.min(widths[index] + room.saturating_sub(total(&widths)));
    }
    widths
}

/// Narrows the widest texts, then drops columns from the right, until the rest fit.
fn widths_within(table: &Table, rows: &[Vec<String>], room: usize) -> Vec<usize> {
    let mut widths = natural_widths(table, rows, usize::MAX);
    while total(&widths) > room {
        let texts = widths.iter_mut().zip(&table.columns).filter(|(_, column)| !column.numeric);
        match texts.map(|(width, _)| width).max() {
            Some(widest) if *widest > NARROWEST_COLUMN => *widest -= 1,
            _ => drop(widths.pop()),
        }
    }
    widths
}

/// Each label after its usual keys.
pub(super) fn actions(actions: &[Action], columns: usize) -> Block {
    let entries = actions.chunk_by(|one, next| one.label == next.label).map(|group| {
        let keys = group.iter().map(|action| action.keys.first().unwrap_or(&action.name).as_str());
        format!("{}: {}", keys.collect::<Vec<_>>().join("/"), group[0].label)
    });
    let entries: Vec<_> = entries.collect();
    if entries.iter().any(|entry| width(entry) > columns) {
        return wrap(&entries.join("  "), columns);
    }
    flow(entries, "  ", columns)
}

fn pointer(selected: bool) -> &'static str {
    if selected { "> " } else { "  " }
}

/// At most `most` of `count` indices, around `selected`.
fn window(count: usize, selected: usize, most: usize) -> Range<usize> {
    let length = count.min(most);
    let start = selected.saturating_sub(length / 2).min(count - length);
    start..start + length
}

fn position(shown: Range<usize>, count: usize) -> Option<Line> {
    (shown.len() < count)
        .then(|| Line::new(&format!("  ({}-{} of {count})", shown.start + 1, shown.end)))
}
