//! The one figure that the reviews of all games have.

/// `part` out of `whole` in percent, to one decimal. Where nothing was judged, nothing was wrong.
pub(crate) fn accuracy(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 100.0 } else { (1000.0 * part / whole).round() / 10.0 }
}
