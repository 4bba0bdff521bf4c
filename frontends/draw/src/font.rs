//! Large lettering: digits and letters in pixels, and digits in lines.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Style};

use crate::area::{Area, length};
use crate::painter::Painter;

/// The digits and then the letters, drawn on sheets with a space between neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    width: u16,
    scale: u16,
    sheets: &'static [&'static [&'static str]],
}

const SMALL: Font = Font {
    width: 3,
    scale: 1,
    sheets: &[
        &[
            "### .#. ### ### #.# ### ### ### ### ### .#. ##. .## ##. ### ### .## #.#",
            "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.. #.# #.. #.. #.. #.#",
            "#.# .#. ### .## ### ### ### ..# ### ### ### ##. #.. #.# ##. ##. #.# ###",
            "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.# #.# #.. #.# #.. #.. #.# #.#",
            "### ### ### ### ..# ### ### ..# ### ### #.# ##. .## ##. ### #.. .## #.#",
        ],
        &[
            "### ..# #.# #.. #.# ### .#. ##. .#. ##. .## ### #.# #.# #.# #.# #.# ###",
            ".#. ..# #.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..#",
            ".#. ..# ##. #.. ### #.# #.# ##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#.",
            ".#. #.# #.# #.. #.# #.# #.# #.. ##. #.# ..# .#. #.# #.# ### #.# .#. #..",
            "### .#. #.# ### #.# #.# .#. #.. .## #.# ##. .#. ### .#. #.# #.# .#. ###",
        ],
    ],
};

const LARGE: Font = Font {
    width: 5,
    scale: 1,
    sheets: &[
        &[
            ".###. ..#.. .###. .###. ...#. ##### .###. ##### .###. .###. .###. ####.",
            "#...# .##.. #...# #...# ..##. #.... #.... ....# #...# #...# #...# #...#",
            "#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# #...# #...#",
            "#...# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .#### ##### ####.",
            "#...# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....# #...# #...#",
            "#...# ..#.. .#... #...# ...#. #...# #...# ..#.. #...# ....# #...# #...#",
            ".###. .###. ##### .###. ...#. .###. .###. ..#.. .###. .###. #...# ####.",
        ],
        &[
            ".###. ####. ##### ##### .###. #...# .###. ....# #...# #.... #...# #...#",
            "#...# #...# #.... #.... #...# #...# ..#.. ....# #..#. #.... ##.## ##..#",
            "#.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.# ##..#",
            "#.... #...# ####. ####. #.### ##### ..#.. ....# ##... #.... #.#.# #.#.#",
            "#.... #...# #.... #.... #...# #...# ..#.. ....# #.#.. #.... #...# #..##",
            "#...# #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..##",
            ".###. ####. ##### #.... .###. #...# .###. .###. #...# ##### #...# #...#",
        ],
        &[
            ".###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####",
            "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#",
            "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.",
            "#...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..",
            "#...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...",
            "#...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....",
            ".###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####",
        ],
    ],
};

impl Font {
    /// The largest font in which `text` fits in `pixels`.
    pub(crate) fn fitting(text: &str, pixels: Rect) -> Option<Self> {
        let known = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric());
        [Self { scale: 2, ..LARGE }, Self { scale: 2, ..SMALL }, LARGE, SMALL]
            .into_iter()
            .find(|font| known && font.fits(text, pixels))
    }

    pub(crate) fn fits(self, text: &str, pixels: Rect) -> bool {
        let (width, height) = self.size(text);
        width <= pixels.width && height <= pixels.height
    }

    /// The width and height of `text`, in pixels.
    fn size(self, text: &str) -> (u16, u16) {
        let width = (length(text.len()) * (self.width + 1)).saturating_sub(1);
        (width * self.scale, self.sheets[0].len() as u16 * self.scale)
    }

    /// Draws `text` in the middle of `pixels`.
    pub(crate) fn draw(self, painter: &mut Painter, pixels: Rect, text: &str, colour: Color) {
        let (width, height) = self.size(text);
        let mut area = pixels.centred(width, height);
        let pitch = self.width as usize + 1;
        let per_sheet = self.sheets[0][0].len().div_ceil(pitch);
        for index in text.chars().filter_map(|character| character.to_digit(36)) {
            let place = area.take_left((self.width + 1) * self.scale);
            let (sheet, column) = (index as usize / per_sheet, index as usize % per_sheet);
            for (y, row) in (0..).zip(self.sheets[sheet]) {
                let dots = (0..self.width).zip(row[column * pitch..].bytes());
                for (x, _) in dots.filter(|&(_, dot)| dot == b'#') {
                    let (x, y) = (place.x + x * self.scale, place.y + y * self.scale);
                    painter.paint(Rect::new(x, y, self.scale, self.scale), colour);
                }
            }
        }
    }
}

/// Line digits are this many characters each way.
const LINE_DIGIT: u16 = 3;

const LINE_DIGITS: [&str; 3] = [
    "┏━┓╺┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛",
];

/// Whether `text` is a number that fits in `area` in lines.
pub(crate) fn fits_in_lines(text: &str, area: Rect) -> bool {
    let fits = length(text.len()) * LINE_DIGIT <= area.width && LINE_DIGIT <= area.height;
    fits && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Draws a number in lines in the middle of `area`, if it fits.
pub(crate) fn draw_line_digits(painter: &mut Painter, area: Rect, text: &str, style: Style) {
    if !fits_in_lines(text, area) {
        return;
    }
    let width = length(text.len()) * LINE_DIGIT;
    for (line, strokes) in area.centred(width, LINE_DIGIT).rows().zip(LINE_DIGITS) {
        let size = LINE_DIGIT as usize;
        let of_digit = |digit| strokes.chars().skip(usize::from(digit - b'0') * size).take(size);
        painter.write(line, &text.bytes().flat_map(of_digit).collect::<String>(), style);
    }
}
