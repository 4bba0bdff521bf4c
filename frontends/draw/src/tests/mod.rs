//! Views go through the real drawing and diffing into a terminal emulator, which is then read.

mod colours;
mod output;
mod samples;
mod screens;
mod terminals;

use tilereel_plugin::{Theme, View};

use crate::{Capabilities, Charset, Depth, Screen};

const THEMES: [Theme; 4] = [Theme::Dark, Theme::Light, Theme::ColourBlind, Theme::Mono];
const DEPTHS: [Depth; 5] = [Depth::True, Depth::Indexed, Depth::Sixteen, Depth::Eight, Depth::None];

fn every_look() -> impl Iterator<Item = (Theme, Depth)> {
    THEMES.into_iter().flat_map(|theme| DEPTHS.map(|depth| (theme, depth)))
}

fn unicode(depth: Depth) -> Capabilities {
    Capabilities { depth, charset: Charset::Unicode }
}

/// The terminal that variables such as `TERM=vt100 LANG=C` describe.
fn terminal(environment: &str) -> Capabilities {
    Capabilities::from_variables(|name| {
        let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
        pairs.find(|&(key, _)| key == name).map(|(_, value)| value.to_owned())
    })
}

fn themed(mut view: View, theme: Theme) -> View {
    view.look.theme = theme;
    view
}

struct Emulator {
    screen: Screen,
    parser: vt100::Parser,
}

impl Emulator {
    fn new(size: (u16, u16), depth: Depth) -> Self {
        Self::of(size, unicode(depth))
    }

    fn of((columns, rows): (u16, u16), terminal: Capabilities) -> Self {
        let parser = vt100::Parser::new(rows, columns, 0);
        Self { screen: Screen::new((columns, rows), terminal), parser }
    }

    /// 80×24 in true colour, showing `view`.
    fn showing(view: &View) -> Self {
        let mut emulator = Self::new((80, 24), Depth::True);
        emulator.show(view, None);
        emulator
    }

    /// Returns what was sent.
    fn show(&mut self, view: &View, frame: Option<u32>) -> String {
        let mut sent = Vec::new();
        self.screen.show(view, frame, &mut sent).unwrap();
        self.parser.process(&sent);
        String::from_utf8(sent).unwrap()
    }

    fn lines(&self) -> Vec<String> {
        let rows = self.parser.screen().rows(0, self.screen.size().0);
        rows.map(|row| row.trim_end().to_owned()).collect()
    }

    fn text(&self) -> String {
        self.lines().join("\n")
    }

    /// The row and column at which `words` start.
    fn find(&self, words: &str) -> (u16, u16) {
        let found = (0..)
            .zip(self.lines())
            .find_map(|(row, line)| Some((row, crate::text::width(&line[..line.find(words)?]))));
        found.unwrap_or_else(|| panic!("no {words:?} in\n{}", self.text()))
    }

    fn cell(&self, (row, column): (u16, u16)) -> &vt100::Cell {
        self.parser.screen().cell(row, column).expect("a place on the screen")
    }

    /// Everything that can be seen: the ink of a blank cannot.
    fn appearance(&self) -> Vec<impl PartialEq + use<>> {
        let (columns, rows) = self.screen.size();
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let cells = places.map(|at| self.cell(at)).filter(|cell| !cell.is_wide_continuation());
        let look = |cell: &vt100::Cell| {
            let text = cell.contents().trim().to_owned();
            let ink = (!text.is_empty()).then(|| (cell.fgcolor(), cell.bold()));
            (text, ink, cell.bgcolor(), cell.inverse(), cell.underline())
        };
        cells.map(look).collect()
    }
}
