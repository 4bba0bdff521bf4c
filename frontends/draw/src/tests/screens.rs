use tilereel_plugin::{
    ChartKind, Column, Field, Grid, Notice, Point, Prompt, Shape, Theme, Tone, View,
};

use super::{Emulator, every_look, samples, themed};
use crate::Depth;

#[track_caller]
fn assert_screen(size: (u16, u16), view: View, expected: &[&str]) {
    let mut emulator = Emulator::new(size, Depth::None);
    emulator.show(&view, None);
    assert!(emulator.lines() == expected, "{:#?}", emulator.lines());
}

#[test]
fn tiles_in_ascii() {
    assert_screen(
        (60, 16),
        themed(samples::tiles(3, [1, 0, 0, 0, 7, 0, 0, 2, 11]), Theme::Mono),
        &[
            "                                +-------+-------+-------+",
            "   2048                         |       |       |       |",
            "  3x3                           |   2   |       |       |",
            "  +------------------------+    |       |       |       |",
            "  | Score            20312 |    +-------+-------+-------+",
            "  |                        |    |       |       |       |",
            "  | Best           3932100 |    |       |  128  |       |",
            "  |                        |    |       |       |       |",
            "  | Moves              981 |    +-------+-------+-------+",
            "  +------------------------+    |       |       |       |",
            "                                |       |   4   | 2048  |",
            "                                |       |       |       |",
            "                                +-------+-------+-------+",
            "",
            "               Arrows WASD HJKL move   U undo",
            "              T hint   Z save   X end   ? help",
        ],
    );
}

#[test]
fn a_replay_of_blocks() {
    assert_screen(
        (80, 24),
        samples::replay(samples::blocks(3)),
        &[
            "  blocks                              ██             ╭── Next ──╮",
            " marathon                    │ · · ·██████ · · · ·│  │   []     │",
            "               ╭── Hold ──╮  │ · · · · · · · · · ·│  │ [][][]   │",
            "               │   []     │  │ · · · · · · · · · ·│  │          │",
            "               │ [][][]   │  │ · · · · · · · · · ·│  │   []     │",
            "               ╰──────────╯  │ · · · · · · · · · ·│  │ [][][]   │",
            " ╭────────────────────────╮  │ · · · · · · · · · ·│  │          │",
            " │ Score            18400 │  │ · · · · · · · · · ·│  │   []     │",
            " │ Best             90210 │  │ · · · · · · · · · ·│  │ [][][]   │",
            " │ Lines               42 │  │ · · · · · · · · · ·│  │          │",
            " │ Level                5 │  │ · · · · · · · · · ·│  │   []     │",
            " │ Time            1:07.3 │  │ · · · · · · · · · ·│  │ [][][]   │",
            " │ Pieces/s          1.62 │  │ · · · · · · · · · ·│  │          │",
            " │ Keys/piece         3.1 │  │ · · · · · · · · · ·│  │   []     │",
            " ╰────────────────────────╯  │ · · · · · · · · · ·│  │ [][][]   │",
            "       T-spin double         │ · · · · · · · · · ·│  ╰──────────╯",
            "        Back to back         │ · · · ·░░ · · · · ·│",
            "          Combo 3            │ · · ·░░░░░░ · · · ·│  Health ──────────────── 30",
            "                             │[][][][][][][][][] ·│",
            "                             │[][][][][][][][][] ·│  █▇██▇▇██▇▇██▇▇██▇▇██▇▇██▇▇",
            "                             │[][][][][][][][][] ·│       ▲              !",
            "      Left was better        ╰────────────────────╯",
            " ━━━━━━━━━●──────────────────────────────────────                    100 of 500",
            "        ←↑↓→ WASD HJKL move   U undo   T hint   Z save   X end   ? help",
        ],
    );
}

#[test]
fn the_title_menu() {
    assert_screen(
        (60, 16),
        samples::title(),
        &[
            "      ╭───╮ ╭───╮ ╭───╮ ╭───╮ ╭───╮ ╭───╮ ╭───╮ ╭───╮",
            "      │ T │ │ I │ │ L │ │ E │ │ R │ │ E │ │ E │ │ L │",
            "      ╰───╯ ╰───╯ ╰───╯ ╰───╯ ╰───╯ ╰───╯ ╰───╯ ╰───╯",
            "",
            "",
            "                     Never lose a move",
            "",
            "               ╭────────────────────────────╮",
            "               │   New game                 │",
            "               │ ▸ Continue                 │",
            "               │   Exit                     │",
            "               ╰────────────────────────────╯",
            "                     All about Continue",
            "",
            "",
            "                        Enter choose",
        ],
    );
}

#[test]
fn too_small_a_window() {
    assert_screen(
        (20, 5),
        samples::merge(),
        &["", "  Window too small", "        20×5", "Enlarge it to 80×24", ""],
    );
}

#[test]
fn all_of_a_10_by_10_board_of_131072_fits_and_is_straight() {
    for (theme, depth) in every_look() {
        let mut emulator = Emulator::new((80, 24), depth);
        emulator.show(&themed(samples::tiles(10, [17; 100]), theme), None);
        let columns = |line: &String| -> Vec<_> {
            line.match_indices("131072").map(|(at, _)| line[..at].chars().count()).collect()
        };
        let rows: Vec<_> =
            emulator.lines().iter().map(columns).filter(|row| !row.is_empty()).collect();
        assert_eq!(rows, vec![Vec::from_iter((5..70).step_by(7)); 10], "{}", emulator.text());
        emulator.find("Score 20312");
        emulator.find("? help");
    }
}

#[test]
fn notices_prompts_and_callouts_move_and_hide_nothing() {
    for size in 2..=10 {
        let mut view = samples::tiles(size, (1..size * size).map(|_| 9).chain([10]));
        let places =
            |view: &View| ["512", "1024", "Moves"].map(|words| Emulator::showing(view).find(words));
        let before = places(&view);
        view.notice = Some(Notice::new(Tone::Good, "Saved"));
        view.prompt = Some(Prompt::new("End this game?"));
        view.callouts = vec!["Game over".into()];
        assert_eq!(places(&view), before);
        let text = Emulator::showing(&view).text();
        assert!(["Saved", "End this game?", "Game over"].iter().all(|words| text.contains(words)));
    }
}

#[test]
fn names_keep_columns_straight_and_never_become_escape_sequences() {
    let names = ["Ada Lovelace", "玩家一", "Zoe\u{308}", "\x1b[2J\u{9b}\u{202e}x"];
    let emulator = Emulator::showing(&samples::scores(&names, 0));
    let (row, column) = emulator.find("512");
    for (row, name) in (row..).zip(["Ada Lovelace", "玩家一", "Zoe\u{308}", "?[2J??x"]) {
        assert_eq!(emulator.find(name).0, row);
        assert_eq!(emulator.cell((row, column)).contents(), "5");
    }
}

#[test]
fn a_long_table_scrolls_to_its_selection_and_drops_a_column_that_has_no_room() {
    let mut view = samples::scores(&["Ada King of Lovelace"; 1000], 999);
    let table = view.table.as_mut().unwrap();
    table
        .columns
        .extend(["First column of note", "Second column of it", "No room"].map(Column::text));
    let emulator = Emulator::showing(&view);
    assert_eq!(emulator.find("1000").0, emulator.find("▸").0);
    assert!(emulator.text().contains("Lovelace") && !emulator.text().contains("No room"));
}

#[test]
fn a_very_long_name_is_cut_and_an_invisible_one_shows() {
    let names = [&*"名".repeat(64), "\u{200b}", "\u{3164}\u{2060}"];
    let emulator = Emulator::showing(&samples::scores(&names, 0));
    let (row, column) = emulator.find("512");
    for (row, name) in (row..).zip(["名…", " ? ", " ?? "]) {
        assert_eq!(emulator.find(name).0, row);
        assert_eq!(emulator.cell((row, column)).contents(), "5");
    }
}

#[test]
fn callouts_and_covers_are_whole_on_every_board() {
    for size in [(80, 24), (40, 14), (60, 12), (120, 40)] {
        for (rows, columns) in
            (2..=10).flat_map(|rows| (2..=10).map(move |columns| (rows, columns)))
        {
            let mut view = samples::tiles(0, []);
            view.fields.push(Field::new("Time", "1:07"));
            view.grid.insert(Grid::new(rows, columns, Shape::Tiles)).cover =
                Some("Disconnected".into());
            view.callouts = vec!["Game over".into(), "New best!".into()];
            let mut emulator = Emulator::new(size, Depth::Sixteen);
            emulator.show(&view, None);
            if emulator.screen.fits() {
                for words in ["Game over", "New best!", "Disconnected"] {
                    emulator.find(words);
                }
            }
        }
    }
}

#[test]
fn no_message_covers_a_well_or_its_floor() {
    let well = |emulator: &Emulator| {
        let places = (0..22).flat_map(|row| (29..51).map(move |column| (row, column)));
        let look = |cell: &vt100::Cell| (cell.contents().trim().to_owned(), cell.bgcolor());
        places.map(|at| look(emulator.cell(at))).collect::<Vec<_>>()
    };
    for mut view in [samples::blocks(3), samples::replay(samples::blocks(3))] {
        view.notice = None;
        let bare = well(&Emulator::showing(&view));
        for (words, asks) in [(1, false), (1, true), (20, false), (40, false), (40, true)] {
            view.notice = Some(Notice::new(Tone::Good, "word ".repeat(words)));
            view.prompt = asks.then(|| Prompt::new("End this game?"));
            let emulator = Emulator::showing(&view);
            let text = emulator.text();
            assert!(well(&emulator) == bare, "{text}");
            assert_eq!(
                (text.matches("word").count(), text.contains("End this game?")),
                (words, asks)
            );
            emulator.find("? help");
        }
    }
}

#[test]
fn a_bar_chart_shows_every_tile() {
    for tiles in 1..=20 {
        let mut view = samples::statistics();
        view.fields = vec![Field::new("Total moves", 120_000); 7];
        view.table = samples::scores(&["Ada"; 9], 0).table;
        view.actions = samples::title().actions;
        view.charts = vec![
            samples::chart("Scores", ChartKind::Series, 41),
            samples::chart("Tiles", ChartKind::Bars, 0),
        ];
        let bar = |step: u64| Point::new(format!("{}:", 1 << step), step, "120 games");
        view.charts[1].points = (1..=tiles).map(bar).collect();
        let emulator = Emulator::showing(&view);
        assert_eq!(
            emulator.text().matches("120 games").count() as u64,
            tiles,
            "{}",
            emulator.text()
        );
        for words in
            view.charts[1].points.iter().map(|point| &*point.label).chain(["Scores", "Ada"])
        {
            emulator.find(words);
        }
    }
}

#[test]
fn help_outlasts_the_other_actions() {
    let mut emulator = Emulator::new((48, 24), Depth::True);
    emulator.show(&samples::replay(samples::merge()), None);
    assert_eq!(emulator.lines()[23].trim(), "←↑↓→ WASD HJKL move   U undo   T hint   ? help");
}
