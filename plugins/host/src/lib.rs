//! Finds and loads tilereel frontends.
//!
//! ```
//! use std::path::Path;
//! use tilereel_host::{Error, Registry};
//! use tilereel_plugin::View;
//!
//! fn greet(registry: &Registry, frontend: &str) -> Result<(), Error> {
//!     let mut instance = registry.load(frontend)?.open()?;
//!     instance.present(&View::new("Hello"))?;
//!     instance.poll(None)?;
//!     Ok(())
//! }
//!
//! let registry = Registry::new(Path::new("plugins"), &[]);
//! assert!(matches!(greet(&registry, "hologram"), Err(Error::Unknown { .. })));
//! ```

mod error;
mod library;
mod plugin;
mod registry;
mod terminal;

pub use error::{Error, Problem};
pub use plugin::{Instance, Plugin};
pub use registry::{Listing, Registry, Source};
pub use tilereel_plugin::abi::Entry;
