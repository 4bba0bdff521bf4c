//! The full-screen frontend of tilereel.
