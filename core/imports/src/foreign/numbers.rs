//! Numbers as other programs write them.

/// The rows and columns in a text such as `3x4`.
pub(super) fn size(text: &str) -> Option<(u8, u8)> {
    let (rows, columns) = text.split_once(['x', 'X'])?;
    Some((number(rows)?, number(columns)?))
}

/// A number that is written in digits alone.
pub(super) fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text.parse().ok() } else { None }
}
