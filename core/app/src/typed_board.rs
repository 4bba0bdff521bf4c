//! A board as people type or paste it.

use tilereel_engine::tiles::Board;

use crate::words::counted;

/// No board takes more bytes than this, even with a frame around each cell.
pub const LONGEST: usize = 16_384;
/// The largest tile that a board may be given.
pub const LARGEST_TILE: u64 = 1 << 30;
const SIDES: std::ops::RangeInclusive<usize> = 2..=10;
const EXAMPLE: &str = "such as \"2 4 . / . 8 . / . . 2\"";

/// Why a text is no board.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoBoard {
    /// It is past [`LONGEST`].
    #[error("that is too long for a board")]
    TooLong,
    /// A word is neither a tile nor an empty cell.
    #[error("\"{0:.20}\" is no tile; a tile is 2, 4, 8 and so on, and . is an empty cell")]
    NoTile(String),
    /// It has one row, which makes no square.
    #[error("a board needs a / between its rows, {EXAMPLE}")]
    NoRows,
    /// The row of this number has so many cells, and the first so many.
    #[error("row {0} has {cells}, but row 1 has {2}; write . for an empty cell", cells = counted(*.1 as u64, "cell"))]
    Ragged(usize, usize, usize),
    /// It has so many rows and columns.
    #[error("a board has from 2 to 10 rows and columns, and this one is {0}x{1}")]
    Size(usize, usize),
    /// Every cell is empty.
    #[error("the board has no tile on it")]
    Empty,
}

/// Reads rows of tiles, from the top.
pub fn parse(text: &str) -> Result<Board, NoBoard> {
    if text.len() > LONGEST {
        return Err(NoBoard::TooLong);
    }
    let mut rows = Vec::new();
    for cells in cells(text) {
        rows.push(cells.iter().map(|cell| exponent(cell)).collect::<Result<Vec<u8>, _>>()?);
    }
    if let [only] = &rows[..] {
        let side = only.len().isqrt();
        if side < 2 || side * side != only.len() {
            return Err(NoBoard::NoRows);
        }
        rows = only.chunks(side).map(Vec::from).collect();
    }
    let columns = rows.first().ok_or(NoBoard::Empty)?.len();
    if let Some(index) = rows.iter().position(|row| row.len() != columns) {
        return Err(NoBoard::Ragged(index + 1, rows[index].len(), columns));
    }
    if !SIDES.contains(&rows.len()) || !SIDES.contains(&columns) {
        return Err(NoBoard::Size(rows.len(), columns));
    }
    let mut board = Board::new(rows.len() as u8, columns as u8);
    for (at, exponent) in board.places().zip(rows.concat()) {
        board.place(at, exponent);
    }
    if board.tile_count() == 0 { Err(NoBoard::Empty) } else { Ok(board) }
}

/// Whether `text` is an attempt at a board: it has several words, and most are numbers or blanks.
pub fn is_meant(text: &str) -> bool {
    let words = cells(&text[..text.floor_char_boundary(LONGEST)]).concat();
    let fits = |word: &&String| exponent(word).is_ok() || word.parse::<i64>().is_ok();
    words.len() > 1 && 2 * words.iter().filter(fits).count() > words.len()
}

/// The board in one line, as [`parse`] reads it.
pub fn write(board: &Board) -> String {
    let (rows, columns) = board.size();
    let cell = |at| if board.value(at) == 0 { ".".into() } else { board.value(at).to_string() };
    let row = |row| (0..columns).map(|column| cell((row, column))).collect::<Vec<_>>().join(" ");
    (0..rows).map(row).collect::<Vec<_>>().join(" / ")
}

/// A tile, such as `2048` or `2k`.
pub fn tile(word: &str) -> Option<u64> {
    let (digits, unit) = word.strip_suffix(['k', 'K']).map_or((word, 1), |digits| (digits, 1024));
    let value = digits.parse::<u64>().ok()?.checked_mul(unit)?;
    (value.is_power_of_two() && (2..=LARGEST_TILE).contains(&value)).then_some(value)
}

/// The exponent of a tile, or 0 for an empty cell.
pub(crate) fn exponent(word: &str) -> Result<u8, NoBoard> {
    let is_blank = word.chars().all(|letter| "0.·•_-–—xX".contains(letter));
    match tile(word) {
        Some(value) => Ok(value.ilog2() as u8),
        None if is_blank => Ok(0),
        None => Err(NoBoard::NoTile(word.into())),
    }
}

/// The words of each row. A blank between two bars or commas is an empty word.
fn cells(text: &str) -> Vec<Vec<String>> {
    let text = text.replace("\\n", "\n").replace(['│', '┃', '║'], "|");
    let text = text.replace(['\u{feff}', '"', '\'', '`', '“', '”', '*'], "");
    // In a frame, brackets mark the new tile. Elsewhere they close a row.
    let is_framed = text.trim().lines().count() > 1 && text.contains('|');
    let ends_row = |letter| "\n\r/;".contains(letter) || !is_framed && "])|".contains(letter);
    let has_other_rows = text.contains(['/', ';']);
    let is_bar_a_gap = |letter| letter == '|' && has_other_rows;
    let rows = text.split(|letter| ends_row(letter) && !is_bar_a_gap(letter));
    let mut rows: Vec<_> = rows.filter(|row| !is_rule(row)).map(words).collect();

    // Where empty cells are spelt out, a blank is only a stray comma.
    let is_spelt_out = |word: &String| !word.is_empty() && exponent(word) == Ok(0);
    if text.contains(['[', '(']) && !is_framed || rows.iter().flatten().any(is_spelt_out) {
        rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty()));
    }
    rows.retain(|row| !row.is_empty());
    rows
}

fn words(row: &str) -> Vec<String> {
    let row = row.replace(['[', ']', '(', ')'], " ");
    // The line frontend reads a board out as "Row 1: 2 0 0".
    let label =
        row.split_once(':').filter(|(label, _)| label.trim().to_lowercase().starts_with("row"));
    let row = label.map_or(row.as_str(), |(_, rest)| rest).trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let row = row.strip_suffix('|').unwrap_or(row);
    let mut words = Vec::new();
    for field in row.split([',', '|']).filter(|_| !row.is_empty()) {
        if field.trim().is_empty() {
            words.push(String::new());
        }
        words.extend(field.split_whitespace().map(String::from));
    }
    words
}

/// Whether `row` is a line of a frame.
fn is_rule(row: &str) -> bool {
    let is_stroke = |letter: char| "+-=|:".contains(letter) || ('─'..='╿').contains(&letter);
    let row = row.trim();
    row.chars().count() > 2 && row.chars().all(is_stroke)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_way_to_write_a_board_gives_the_same_one() {
        for text in [
            "2 . 1024 / . . . / 16 8 .",
            "2 0 1024/0 0 0/16 8 0/",
            "\u{feff}2\t.\t1K\r\n\r\n.\t.\t.\r\n16\t8\t.\r\n",
            "2 _ 1024; - - -; 16 8 x",
            "2 . 1024 | . . . | 16 8 .",
            "2|.|1024 / .|.|. / 16|8|.",
            "2,,1024\n,,\n16,8,",
            "2, 0, 1024,\n0, 0, 0,\n16, 8, 0,",
            "[[2, 0, 1024], [0, 0, 0], [16, 8, 0]]",
            "[\n  [2,0,1024],\n  [0,0,0],\n  [16,8,0]\n]",
            "“2 . 1024\\n. . .\\n16 8 .”",
            "2\u{a0}0 1024 0 0 0 16 8 0",
            "Row 1: 2 0 1024\nRow 2: 0 0 0\nRow 3: 16 8 0",
            "+----+----+----+\n| [2]|    |1024|\n+----+\n|    |    |    |\n| 16 |  8 |    |\n+--+",
            "+--------+\n|  2* . 1024 |\n|  .  .  . |\n| 16  8  . |\n+--------+",
            "╭──┬──╮\n│ 2 │ │ 1024 │\n├──┼──┤\n│ │ │ │\n│ 16 │ 8 │ │\n╰──┴──╯",
        ] {
            assert_eq!(
                parse(text).map(|it| write(&it)).as_deref(),
                Ok("2 . 1024 / . . . / 16 8 ."),
                "{text}"
            );
            assert!(is_meant(text), "{text}");
        }
    }

    #[test]
    fn a_mistake_is_named() {
        let wide = format!("{0}/{0}", "2 ".repeat(11));
        for (text, why) in [
            ("2 3 / . .", NoBoard::NoTile("3".into())),
            ("2 1 / . .", NoBoard::NoTile("1".into())),
            ("2 -2 / . .", NoBoard::NoTile("-2".into())),
            ("2 4294967296 / . .", NoBoard::NoTile("4294967296".into())),
            ("2 4 8 / 2 4", NoBoard::Ragged(2, 2, 3)),
            ("2 4 8 2 4 8", NoBoard::NoRows),
            ("2 / 4", NoBoard::Size(2, 1)),
            (&wide, NoBoard::Size(2, 11)),
            (". . / . .", NoBoard::Empty),
            (" ", NoBoard::Empty),
            (&"2 ".repeat(LONGEST), NoBoard::TooLong),
        ] {
            assert_eq!(parse(text), Err(why));
        }
    }

    #[test]
    fn the_names_of_games_are_not_taken_for_boards() {
        for text in ["last", "2048", "my game.reel", "games/2048", "./a.reel", "../b", "-"] {
            assert!(!is_meant(text), "{text}");
        }
    }
}
