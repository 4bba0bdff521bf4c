//! The journals and sled store of tilereel.
