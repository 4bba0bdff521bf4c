//! Finds and loads tilereel frontends.
