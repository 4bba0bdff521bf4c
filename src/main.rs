//! The `tilereel` command.

fn main() {}
