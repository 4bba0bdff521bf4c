//! The names of the formats.

pub(crate) const REEL: &str = "tilereel .reel";
pub(crate) const JSON: &str = "tilereel JSON";
pub(crate) const PAGE: &str = "tilereel HTML";
pub(crate) const VERSE: &str = "2048verse replay";
pub(crate) const OLDER_VERSE: &str = "older 2048verse replay";
pub(crate) const OPEN_FUN: &str = "2048 Open Fun Game record";
pub(crate) const CPP: &str = "2048.cpp save";
pub(crate) const ALL: [&str; 7] = [REEL, JSON, VERSE, OLDER_VERSE, OPEN_FUN, CPP, PAGE];
