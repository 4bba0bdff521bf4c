//! The slides of a log that were never taken back.

use tilereel_engine::Move;

/// Their indices in the log, the last first.
pub(super) fn standing_slides(codes: &[u8]) -> impl Iterator<Item = usize> {
    let mut taken_back = 0;
    (0..codes.len()).rev().filter(move |&index| {
        match codes[index] {
            Move::END => {}
            Move::UNDO => taken_back += 1,
            _ if taken_back > 0 => taken_back -= 1,
            _ => return true,
        }
        false
    })
}
