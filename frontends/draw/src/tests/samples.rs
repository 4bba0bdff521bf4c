//! Views like the host's.

use tilereel_plugin::*;

fn action(name: &str, label: &str, keys: &str) -> Action {
    Action::new(name, label, keys.split(' ').map(String::from).collect())
}

fn actions() -> Vec<Action> {
    let moves =
        ["Up W K", "Left A H", "Down S J", "Right D L"].map(|keys| action("", "move", keys));
    let others = [("undo", "U"), ("hint", "T"), ("save", "Z P"), ("end", "X"), ("help", "?")];
    moves.into_iter().chain(others.map(|(name, keys)| action(name, name, keys))).collect()
}

fn fields(pairs: &[(&str, &str)]) -> Vec<Field> {
    pairs.iter().map(|&(label, value)| Field::new(label, value)).collect()
}

pub(super) fn tile(at: (u8, u8), step: u8) -> Cell {
    Cell::new(at, Ink::Step(step), Role::Plain).with_text((1_u64 << step).to_string())
}

/// A square board with the given steps, row by row. 0 is empty.
pub(super) fn tiles(size: u8, steps: impl IntoIterator<Item = u8>) -> View {
    let mut grid = Grid::new(size, size, Shape::Tiles);
    let filled = (0..size * size).zip(steps).filter(|&(_, step)| step > 0);
    grid.cells = filled.map(|(index, step)| tile((index / size, index % size), step)).collect();
    let mut view = View::new("2048");
    view.subtitle = format!("{size}×{size}");
    view.grid = Some(grid);
    view.fields = fields(&[("Score", "20312"), ("Best", "3932100"), ("Moves", "981")]);
    view.actions = actions();
    view
}

/// Two tiles have slid left and merged, and a new one has come.
pub(super) fn merge() -> View {
    let mut view = tiles(4, [7]);
    let mut motion = Motion::new(1);
    motion.slides = [0, 3].map(|column| Slide::new(tile((0, column), 6), (0, 0))).into();
    let grid = view.grid.as_mut().unwrap();
    grid.cells.push(Cell::new((2, 2), Ink::Step(1), Role::New).with_text("2"));
    grid.motion = Some(motion);
    view.look.animation = true;
    view
}

/// A stack of `height` rows in scattered colours, under a piece and its ghost.
pub(super) fn blocks(height: u8) -> View {
    use Hue::*;
    let hues = [Cyan, Blue, Orange, Yellow, Green, Purple, Red];
    let piece = |row: u8, column: u8, role| {
        let cells = [(0, 1), (1, 0), (1, 1), (1, 2)];
        cells.map(|(down, right)| Cell::new((row + down, column + right), Ink::Hue(Purple), role))
    };
    let mut grid = Grid::new(21, 10, Shape::Blocks);
    for (row, column) in (21 - height..21).flat_map(|row| (0..9).map(move |column| (row, column))) {
        let hue = hues[usize::from(row / 2 * 3 + column / 2 + height) % hues.len()];
        grid.cells.push(Cell::new((row, column), Ink::Hue(hue), Role::Plain));
    }
    grid.cells.extend([piece(19 - height, 3, Role::Ghost), piece(0, 3, Role::Active)].concat());
    let inset = |label, side, pieces: u8| {
        let mut grid = Grid::new(pieces * 3 - 1, 4, Shape::Blocks);
        grid.cells = (0..pieces).flat_map(|index| piece(index * 3, 0, Role::Plain)).collect();
        Inset::new(label, side, grid)
    };
    let mut view = View::new("blocks");
    view.subtitle = "marathon".into();
    view.grid = Some(grid);
    view.insets = vec![inset("Hold", Side::Left, 1), inset("Next", Side::Right, 5)];
    view.fields = fields(&[("Score", "18400"), ("Best", "90210"), ("Lines", "42"), ("Level", "5")]);
    view.fields.extend(fields(&[("Time", "1:07.3"), ("Pieces/s", "1.62"), ("Keys/piece", "3.1")]));
    view.callouts = ["T-spin double", "Back to back", "Combo 3"].map(String::from).into();
    view.actions = actions();
    view
}

pub(super) fn chart(title: &str, kind: ChartKind, count: u64) -> Chart {
    let point =
        |index: u64| Point::new(format!("#{index}"), index % 7 * 10, (index % 7 * 10).to_string());
    Chart::new(title, kind, (1..=count).map(point).collect())
}

pub(super) fn replay(mut view: View) -> View {
    let mut health = chart("Health", ChartKind::Series, 500);
    health.points[400].tone = Tone::Bad;
    health.cursor = Some(100);
    view.charts = vec![health];
    view.progress = Some(Progress::new(100, 500, "100 of 500"));
    view.notice = Some(Notice::new(Tone::Warning, "Left was better"));
    view
}

pub(super) fn title() -> View {
    let item = |label| MenuItem::new(label).with_note(format!("All about {label}"));
    let mut view = View::new("tilereel");
    view.banner = true;
    view.subtitle = "Never lose a move".into();
    view.menu = Some(Menu::new(["New game", "Continue", "Exit"].map(item).into(), 1));
    view.actions = vec![action("choose", "choose", "Enter")];
    view
}

pub(super) fn scores(names: &[&str], selected: usize) -> View {
    let columns = vec![Column::number("Rank"), Column::text("Name"), Column::number("Score")];
    let row = |(rank, name): (u32, &&str)| vec![rank.to_string(), (*name).into(), "512".into()];
    let mut table = Table::new(columns, (1..).zip(names).map(row).collect());
    table.selected = Some(selected);
    let mut view = View::new("High scores");
    view.table = Some(table);
    view
}

pub(super) fn statistics() -> View {
    let mut view = View::new("Statistics");
    view.fields = fields(&[("Best score", "20312"), ("Games", "41"), ("Wins", "3")]);
    view.charts = vec![
        chart("Scores", ChartKind::Series, 41),
        chart("Largest tiles", ChartKind::Bars, 12),
        chart("Win rate", ChartKind::Series, 1),
        chart("Bests", ChartKind::Bars, 0),
    ];
    view
}

pub(super) fn all() -> Vec<View> {
    let mut browser = scores(&["Ada Lovelace", "玩家一", "Zoe\u{308}"].repeat(20), 31);
    browser.grid = blocks(5).grid;
    let mut prompt = Prompt::new("Filter:");
    prompt.typed = Some("玩家".into());
    browser.prompt = Some(prompt);
    let mut keypads = tiles(5, 0..17);
    keypads.keypads = vec![["QWE", "A D", "ZSC"].map(String::from).into(); 2];
    let grid = keypads.grid.as_mut().unwrap();
    (grid.arrow, grid.cover) = (Some((1, -1)), Some("Paused".into()));
    let games = [merge(), tiles(10, (0..18).cycle()), keypads, replay(blocks(9)), replay(merge())];
    games.into_iter().chain([title(), browser, statistics(), View::default()]).collect()
}

/// Views that the host does not make today, with every part empty or far too large.
pub(super) fn odd() -> Vec<View> {
    let mut views = Vec::new();
    for text in [String::new(), "名 é\u{308}".repeat(40)] {
        for (size, shape) in [
            (0, Shape::Tiles),
            (1, Shape::Tiles),
            (255, Shape::Tiles),
            (0, Shape::Blocks),
            (3, Shape::Blocks),
        ] {
            let mut grid = Grid::new(size, size, shape);
            grid.cells = vec![tile((0, 0), 1), Cell::new((255, 255), Ink::Step(0), Role::New)];
            (grid.arrow, grid.cover) = (Some((0, -1)), Some(text.clone()));
            let mut view = replay(View::new(&text));
            (view.subtitle, view.callouts) = (text.clone(), vec![text.clone()]);
            view.fields = vec![Field::new(&text, &text)];
            view.keypads = vec![vec![text.clone()]; 40];
            view.notice = Some(Notice::new(Tone::Bad, &text));
            view.prompt.insert(Prompt::new(&text)).typed = Some(text.clone());
            view.grid = Some(grid);
            views.push(view);
        }
        let mut page = views[views.len() - 1].clone();
        page.banner = true;
        page.charts.push(Chart::new(&text, ChartKind::Bars, vec![Point::new(&text, 0, &text); 3]));
        page.menu = Some(Menu::new(vec![MenuItem::new(&text).with_value(&text)], 9));
        page.table = Some(Table::new(vec![Column::text(&text); 3], vec![vec![text.clone()]]));
        views.push(page);
    }
    views
}
