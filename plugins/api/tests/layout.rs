//! The plain layout, with the expected screens as text.

use tilereel_plugin::*;
use unicode_width::UnicodeWidthStr;

fn within(view: &View, columns: u16, rows: u16) -> Option<String> {
    let line = |line: &Line| line.spans().map(|span| span.0).chain(["\n"]).collect::<String>();
    Some(view.to_lines(columns, rows)?.iter().map(line).collect())
}

fn actions(count: usize) -> Vec<Action> {
    let action = |n| Action::new(format!("word{n}"), format!("action {n}"), vec!["Space".into()]);
    (0..count).map(action).collect()
}

fn tiles(size: u8, largest: &str) -> View {
    let mut grid = Grid::new(size, size, Shape::Tiles);
    grid.cells = vec![
        Cell::new((0, 0), Ink::Step(11), Role::Plain).with_text(largest),
        Cell::new((size - 1, size - 1), Ink::Step(1), Role::New).with_text("2"),
    ];
    let mut view = View::new("2048");
    view.grid = Some(grid);
    view.fields = vec![Field::new("Score", 20_480), Field::new("Moves", 950)];
    let action = |name: &str, label| Action::new(name, label, vec![name.to_uppercase()]);
    view.actions = vec![action("a", "move"), action("d", "move"), action("u", "undo")];
    view
}

fn blocks() -> View {
    let cell = |row, role| Cell::new((row, 4), Ink::Hue(Hue::Red), role);
    let mut grid = Grid::new(21, 10, Shape::Blocks);
    grid.cells = vec![cell(0, Role::Active), cell(19, Role::Ghost), cell(20, Role::Plain)];
    let mut view = View::new("Blocks");
    view.grid = Some(grid);
    view.insets = vec![
        Inset::new("Hold", Side::Left, Grid::new(2, 4, Shape::Blocks)),
        Inset::new("Next", Side::Right, Grid::new(14, 4, Shape::Blocks)),
    ];
    view.fields = (0..7).map(|n| Field::new(format!("Figure {n}"), 1_234_567)).collect();
    view.callouts = vec!["Back to back".into(), "Four lines".into(), "Combo 3".into()];
    view.notice = Some(Notice::new(Tone::Good, "Saved"));
    view.actions = actions(12);
    view
}

fn scores(names: &[&str]) -> View {
    let rows = names.iter().zip(9..).map(|(name, score)| vec![name.to_string(), score.to_string()]);
    let mut view = View::default();
    view.table =
        Some(Table::new(vec![Column::text("Name"), Column::number("Score")], rows.collect()));
    view
}

fn long_table() -> View {
    let mut view = scores(&[&*"名".repeat(64); 500]);
    view.table.as_mut().unwrap().selected = Some(250);
    view.grid = tiles(4, "2048").grid;
    view.actions = actions(6);
    view
}

fn charts() -> View {
    let point = |value: u64| Point::new(format!("n{value}"), value, value.to_string());
    let mut series = Chart::new("Scores", ChartKind::Series, [0, 20, 100, 60].map(point).into());
    series.cursor = Some(2);
    let mut view = View::default();
    view.charts = vec![series, Chart::new("Tiles", ChartKind::Bars, [40, 0, 1].map(point).into())];
    view.progress = Some(Progress::new(1, 4, "Move 1"));
    view
}

#[test]
fn a_board_has_its_figures_beside_it_and_its_new_tile_marked() {
    let expected = "\
2048

+------+------+   Score  20480
| 2048 |      |   Moves  950
+------+------+
|      |   [2]|
+------+------+

A/D: move  U: undo
";
    assert_eq!(tiles(2, "2048").to_text(), expected);
}

#[test]
fn a_table_alone_has_straight_columns_and_whole_harmless_names() {
    let expected = "\
Name          Score
------------  -----
Ada Lovelace      9
玩家一           10
Zoe\u{308}              11
?[2J?x           12
";
    assert_eq!(
        scores(&["Ada Lovelace", "玩家一", "Zoe\u{308}", "\x1b[2J\u{202E}x"]).to_text(),
        expected
    );
    assert_eq!(View::default().to_text(), "");
}

#[test]
fn a_very_long_name_leaves_rows_that_fit_and_follows_whole() {
    let text = scores(&["Ada", &"名".repeat(64)]).to_text();
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[..4].iter().all(|line| line.width() == 79), "{text}");
    assert!(lines[3].contains("名~") && lines[3].ends_with("10"), "{text}");
    assert!(lines[4..].iter().all(|line| line.width() <= 79), "{text}");
    assert_eq!(lines[4..].concat().replace(' ', ""), "名".repeat(64));
}

#[test]
fn a_name_of_invisible_characters_shows() {
    for name in ["\u{200B}", "\u{FEFF}", "\u{3164}", "\u{2800}", "\u{A0}", "\u{E0041}", "\u{301}"] {
        let view = scores(&[name]);
        assert_eq!(view.to_text(), "Name  Score\n----  -----\n?         9\n");
        assert_eq!(within(&view, 79, 24).unwrap(), view.to_text());
    }
    assert_eq!(printable("a\u{200D}b"), "a\u{200D}b");
}

#[test]
fn bars_give_way_to_their_figures_before_a_chart_is_dropped() {
    let mut view = charts();
    let bar = |step: u64| Point::new((1 << step).to_string(), step, "12 games");
    view.charts[1].points = (1..=17).map(bar).collect();
    assert_eq!(within(&view, 79, 24).unwrap().matches("12 games").count(), 17);
}

#[test]
fn charts_start_at_zero_and_show_the_smallest_value() {
    let expected = "\
Scores
100 |  #
    |  #
    |  ##
    |  ##
    | ###
  0 +--^-

Tiles
n40 |######################################## 40
 n0 | 0
 n1 |# 1

[##########------------------------------] Move 1
";
    assert_eq!(charts().to_text(), expected);
}

#[test]
fn the_largest_views_fit_the_usual_window() {
    let mut board = tiles(10, "131072");
    board.actions = actions(12);
    let board = within(&board, 79, 24).unwrap();
    let rows: Vec<_> = board.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(rows.len(), 10, "{board}");
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{board}");
    assert!(["131072", "2*", "Score 20480", "action 11"].iter().all(|part| board.contains(part)));

    let mut field = blocks();
    field.fields[0].value = "名".repeat(64);
    assert!(field.to_text().contains(&field.fields[0].value));
    let field = within(&field, 79, 24).unwrap();
    for part in ["[]", "::", "##", "Hold", "Next", "Figure 6", "Combo 3", "Saved", "action 11"] {
        assert!(field.contains(part), "no {part} in\n{field}");
    }

    let table = within(&long_table(), 79, 24).unwrap();
    assert!(table.lines().any(|line| line.starts_with("> 名") && line.contains("259")), "{table}");
    assert!(table.contains("of 500)"), "{table}");
}

#[test]
fn a_long_menu_always_shows_its_selection() {
    let items: Vec<_> = (0..60).map(|n| MenuItem::new(format!("Item {n}."))).collect();
    for selected in 0..items.len() {
        let mut view = View::new("Settings");
        view.menu = Some(Menu::new(items.clone(), selected));
        assert!(within(&view, 79, 24).unwrap().contains(&format!("> Item {selected}.")));
    }
}

#[test]
fn nothing_ever_overflows_its_window() {
    let mut odd = tiles(3, "2");
    odd.grid.as_mut().unwrap().rows = 0;
    odd.grid.as_mut().unwrap().cover = Some("Paused".into());
    odd.menu = Some(Menu::new(Vec::new(), 9));
    odd.progress = Some(Progress::new(u64::MAX, 0, ""));
    for view in [tiles(4, "2048"), blocks(), long_table(), charts(), odd] {
        for (columns, rows) in [(0, 0), (1, 1), (19, 10), (39, 12), (59, 40), (200, 3), (200, 60)] {
            let text = within(&view, columns, rows).unwrap_or_default();
            assert!(text.lines().count() <= rows.into(), "{text}");
            assert!(text.lines().all(|line| line.width() <= columns.into()), "{text}");
        }
        assert!(within(&view, 200, 60).is_some());
    }
    assert_eq!(within(&tiles(4, "2048"), 19, 5), None);
}
