//! Reads game logs of tilereel and of other programs.
