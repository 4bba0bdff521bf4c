//! Views in words. What has not changed, such as the heading or a menu, is not said again.

use tilereel_plugin::{
    Chart, ChartKind, Grid, Menu, Point, Prompt, Role, Shape, Table, View, printable,
};

#[derive(Default)]
pub(crate) struct Narrator {
    told: View,
    answer_owed: bool,
}

impl Narrator {
    /// The player has typed a line, so the next view is told even if it is the same.
    pub(crate) fn owe_answer(&mut self) {
        self.answer_owed = true;
    }

    /// A paragraph about `view`, or nothing if there is no news.
    pub(crate) fn tell(&mut self, view: &View) -> String {
        if !std::mem::take(&mut self.answer_owed) && !self.is_news(view) {
            return String::new();
        }
        let mut lines = self.lines(view);
        lines.retain(|line| !line.is_empty());
        self.told.clone_from(view);
        lines.iter().map(|line| printable(line) + "\n").chain(["\n".into()]).collect()
    }

    /// A clock that ticks or a bar that creeps would drown everything else.
    fn is_news(&self, view: &View) -> bool {
        let mut still = view.clone();
        still.fields.clone_from(&self.told.fields);
        still.progress.clone_from(&self.told.progress);
        still != self.told
    }

    fn lines(&self, view: &View) -> Vec<String> {
        let told = &self.told;
        let mut lines = Vec::new();
        let fresh = (&view.title, &view.subtitle) != (&told.title, &told.subtitle);
        if fresh {
            lines.push(sentences([view.title.clone(), view.subtitle.clone()]));
        }
        // Beside a list, a grid is only a preview of a highlight that nobody sees here.
        if view.menu.is_none() && view.table.is_none() {
            lines.extend(view.grid.iter().flat_map(grid));
        }
        for inset in &view.insets {
            lines.push(format!("{}:", inset.label));
            lines.extend(grid(&inset.grid));
        }
        let fields = view.fields.iter().map(|field| format!("{}: {}", field.label, field.value));
        lines.push(sentences(fields));
        lines.push(sentences(view.callouts.iter().cloned()));
        if fresh || view.text != told.text {
            lines.extend(view.text.iter().cloned());
        }
        if fresh || view.menu != told.menu {
            lines.extend(view.menu.iter().flat_map(menu));
        }
        if fresh || view.table != told.table {
            lines.extend(view.table.iter().flat_map(table));
        }
        if fresh || view.charts != told.charts {
            lines.extend(view.charts.iter().filter_map(chart));
        }
        lines.push(sentences(view.progress.iter().map(|progress| progress.label.clone())));
        lines.push(sentences(view.notice.iter().map(|notice| notice.text.clone())));
        lines.extend(view.prompt.iter().map(prompt));
        if words(view) != words(told) && !view.actions.is_empty() {
            lines.push(format!("You can type: {}.", words(view).join(", ")));
        }
        lines
    }
}

fn words(view: &View) -> Vec<&str> {
    view.actions.iter().map(|action| action.name.as_str()).collect()
}

/// The texts that are not empty, each ended as a sentence.
fn sentences(texts: impl IntoIterator<Item = String>) -> String {
    let ended = |text: String| if text.ends_with(['.', '!', '?', ':']) { text } else { text + "." };
    texts.into_iter().filter(|text| !text.is_empty()).map(ended).collect::<Vec<_>>().join(" ")
}

/// An empty place is a 0, since a screen reader passes over a dot.
fn grid(grid: &Grid) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, row) in (1..).zip(grid.places()) {
        let values = row.iter().map(|place| match place {
            Some(cell) if grid.shape == Shape::Tiles => &cell.text,
            Some(_) => "1",
            None => "0",
        });
        lines.push(format!("Row {number}: {}", values.collect::<Vec<_>>().join(" ")));
    }
    let new = grid.cells.iter().filter(|cell| cell.role == Role::New).map(|cell| {
        let (row, column) = (u16::from(cell.at.0) + 1, u16::from(cell.at.1) + 1);
        format!("New {} in row {row}, column {column}", cell.text)
    });
    let arrow = grid.arrow_in_words().map(|words| format!("The arrow points {words}"));
    lines.push(sentences(new.chain(arrow).chain(grid.cover.clone())));
    lines
}

fn menu(menu: &Menu) -> Vec<String> {
    let items = (1..).zip(&menu.items).map(|(number, item)| {
        let value = item.value.as_ref().map(|value| format!(": {value}")).unwrap_or_default();
        sentences([format!("{number}. {}{value}", item.label), item.note.clone()])
    });
    let how = (!menu.items.is_empty()).then(|| "Type a number or a name to choose.".into());
    items.chain(how).collect()
}

fn table(table: &Table) -> Vec<String> {
    let rows = (1..).zip(&table.rows).map(|(number, row)| {
        let cells = table.columns.iter().zip(row).filter(|(_, text)| !text.is_empty());
        let cells =
            cells.map(|(column, text)| format!("{} {text}", column.title).trim().to_owned());
        format!("{number}. {}", sentences([cells.collect::<Vec<_>>().join(", ")]))
    });
    let choosable = table.selected.is_some() && !table.rows.is_empty();
    rows.chain(choosable.then(|| "Type a row's number to choose it.".into())).collect()
}

/// Bars are read out. A series may be long, so it is summed up.
fn chart(chart: &Chart) -> Option<String> {
    let (first, last) = (chart.points.first()?, chart.points.last()?);
    let parts: Vec<_> = if chart.kind == ChartKind::Series {
        let highest = chart.points.iter().max_by_key(|point| point.value)?;
        let said = |(name, point): (&str, &Point)| format!("{name} {}", point.text);
        [("first", first), ("highest", highest), ("last", last)].map(said).into()
    } else {
        chart.points.iter().map(|point| format!("{}: {}", point.label, point.text)).collect()
    };
    Some(sentences([chart.title.clone(), parts.join("; ")]))
}

fn prompt(prompt: &Prompt) -> String {
    match prompt.suggestion.as_str() {
        "" => prompt.question.clone(),
        suggestion => format!("{} An empty line means {suggestion}.", prompt.question),
    }
}

#[cfg(test)]
mod tests {
    use tilereel_plugin::{Action, Cell, Column, Field, Ink, MenuItem, Notice, Tone};

    use super::*;

    fn game(score: u32) -> View {
        let mut grid = Grid::new(2, 3, Shape::Tiles);
        grid.cells = vec![
            Cell::new((0, 0), Ink::Step(4), Role::Plain).with_text("16"),
            Cell::new((1, 2), Ink::Step(1), Role::New).with_text("2"),
        ];
        grid.arrow = Some((-1, 1));
        let mut view = View::new("2048");
        view.grid = Some(grid);
        view.fields = vec![Field::new("Score", score), Field::new("Moves", 7)];
        view.actions = ["left", "undo"].map(|word| Action::new(word, "", Vec::new())).into();
        view
    }

    const BOARD: &str =
        "Row 1: 16 0 0\nRow 2: 0 0 2\nNew 2 in row 2, column 3. The arrow points up and right.\n";

    #[test]
    fn the_heading_and_the_words_on_offer_are_told_once() {
        let mut narrator = Narrator::default();
        let first = format!("2048.\n{BOARD}Score: 4. Moves: 7.\nYou can type: left, undo.\n\n");
        assert_eq!(narrator.tell(&game(4)), first);
        narrator.owe_answer();
        assert_eq!(narrator.tell(&game(8)), format!("{BOARD}Score: 8. Moves: 7.\n\n"));
    }

    #[test]
    fn a_figure_that_changes_on_its_own_is_no_news_but_a_notice_is() {
        let mut narrator = Narrator::default();
        narrator.tell(&game(4));
        let mut view = game(5);
        assert_eq!(narrator.tell(&view), "");
        view.notice = Some(Notice::new(Tone::Good, "Saved\x1b[2J"));
        assert!(narrator.tell(&view).ends_with("\nSaved?[2J.\n\n"));
    }

    #[test]
    fn menus_and_tables_are_numbered() {
        let mut view = View::default();
        let items =
            vec![MenuItem::new("Play").with_note("Go!"), MenuItem::new("Size").with_value(4)];
        view.menu = Some(Menu::new(items, 0));
        let columns = vec![Column::text("Name"), Column::number("Score")];
        view.table = Some(Table::new(columns, vec![vec!["Zoë".into(), "12".into()]]));
        assert_eq!(
            Narrator::default().tell(&view),
            "1. Play. Go!\n2. Size: 4.\nType a number or a name to choose.\n1. Name Zoë, Score 12.\n\n"
        );
    }
}
