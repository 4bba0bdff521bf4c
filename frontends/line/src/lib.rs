//! The line-by-line frontend of tilereel, for screen readers and scripts.
