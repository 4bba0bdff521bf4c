//! The rules, log and verifier of tilereel.
