//! Pace and luck checks.
