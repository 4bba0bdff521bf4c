//! Draws tilereel views as an animated GIF.
