//! Write a frontend for tilereel: views go out, input comes in.
//!
//! Build this as a `cdylib`, drop it in the plugin folder, and `--frontend glance` shows one screen:
//!
//! ```
//! use std::{ffi::CStr, time::Duration};
//! use tilereel_plugin::{Error, Frontend, Input, View};
//!
//! struct Glance;
//!
//! impl Frontend for Glance {
//!     const NAME: &CStr = c"glance";
//!     const DESCRIPTION: &CStr = c"Prints one screen and leaves";
//!     const REAL_TIME: bool = false;
//!
//!     fn open() -> Result<Self, Error> {
//!         Ok(Self)
//!     }
//!
//!     fn present(&mut self, view: &View) -> Result<(), Error> {
//!         print!("{}", view.to_text());
//!         Ok(())
//!     }
//!
//!     fn poll(&mut self, _timeout: Option<Duration>) -> Result<Option<Input>, Error> {
//!         Ok(Some(Input::Closed))
//!     }
//! }
//!
//! tilereel_plugin::export_frontend!(Glance, tilereel_frontend);
//! # assert_eq!(tilereel_frontend().abi_version, 1);
//! ```

pub mod abi;
mod export;
mod frontend;
mod grid;
mod input;
mod printable;
mod text;
mod view;

pub use frontend::{Error, Frontend};
pub use grid::{Cell, Grid, Hue, Ink, Inset, Motion, Role, Shape, Side, Slide};
pub use input::{Input, Key, Stroke};
pub use printable::printable;
pub use text::Line;
pub use view::{
    Action, Chart, ChartKind, Column, Field, Look, Menu, MenuItem, Notice, Point, Progress, Prompt,
    Table, Theme, Tone, View,
};
