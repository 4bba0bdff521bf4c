//! The coach's report on a finished game, as a part of its page.

use maud::{Markup, html};
use tilereel_plugin::{Table, View};

use super::charts;

/// So many rows are always shown, and at most so many more on request.
const FIRST_ROWS: usize = 8;
const MORE_ROWS: usize = 500;

/// If it `seeks`, a move's number is a link that has the page's player show that move.
pub(super) fn report(view: &View, seeks: bool) -> Markup {
    html! {
        dl.fields {
            @for field in &view.fields { div { dt { (field.label) } dd { (field.value) } } }
        }
        @for paragraph in &view.text { p { (paragraph) } }
        @for chart in &view.charts { div.card { (charts::chart(chart)) } }
        @if let Some(table) = &view.table {
            @let (first, more) = table.rows.split_at(table.rows.len().min(FIRST_ROWS));
            @let more = &more[..more.len().min(MORE_ROWS)];
            div.card {
                (rows(table, first, seeks))
                @if !more.is_empty() {
                    details { summary { (more.len()) " more" } (rows(table, more, seeks)) }
                }
            }
        }
    }
}

fn rows(table: &Table, rows: &[Vec<String>], seeks: bool) -> Markup {
    html! {
        div.scroll { table.list.review {
            thead { tr { @for column in &table.columns { th.why[column.title == "Why"] scope="col" { (column.title) } } } }
            tbody {
                @for row in rows {
                    tr {
                        @for (column, text) in table.columns.iter().zip(row) {
                            td.why[column.title == "Why"] {
                                @if let (true, "Move", Ok(number)) = (seeks, &*column.title, text.parse::<u64>()) {
                                    // The position in which it was chosen.
                                    a href={ "#move=" (number.saturating_sub(1)) } { (text) }
                                } @else {
                                    (text)
                                }
                            }
                        }
                    }
                }
            }
        } }
    }
}
