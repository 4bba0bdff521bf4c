//! The plain ASCII frontend of tilereel.
