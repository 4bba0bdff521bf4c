//! The browser frontend of tilereel: views go to a page, and the page's input comes back.
//!
//! ```
//! let table = tilereel_web::tilereel_frontend_web();
//! assert_ne!(table.capabilities & tilereel_plugin::abi::OWN_WINDOW, 0);
//! ```
//!
//! The page itself is in `page/`. The referee's site and exported replays show the same one.

mod assets;
mod local;
mod recorder;
mod shell;
mod socket;
mod standalone;
mod wire;

// These are for the `tilereel` command and the referee alone, and may change in any version.
#[doc(hidden)]
pub use {
    assets::assets,
    recorder::Recorder,
    shell::{HEADERS, head, live, player},
    socket::{Gone, Socket},
    standalone::standalone,
    wire::Message,
};

tilereel_plugin::export_frontend!(local::Web, tilereel_frontend_web);
