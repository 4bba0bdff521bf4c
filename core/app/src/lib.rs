//! The screens, key map and replay player of tilereel.
