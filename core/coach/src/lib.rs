//! Hints, bots and game review for tilereel.
