//! A library whose frontend says when it is dropped, and panics when polled.

use std::{ffi::CStr, time::Duration};

use tilereel_plugin::{Error, Frontend, Input, View};

struct Panicky;

impl Frontend for Panicky {
    const NAME: &CStr = c"panicky";
    const DESCRIPTION: &CStr = c"";
    const REAL_TIME: bool = false;

    fn open() -> Result<Self, Error> {
        Ok(Self)
    }

    fn present(&mut self, _: &View) -> Result<(), Error> {
        Ok(())
    }

    fn poll(&mut self, _: Option<Duration>) -> Result<Option<Input>, Error> {
        panic!("out of\ncheese\x1b[2J")
    }
}

impl Drop for Panicky {
    fn drop(&mut self) {
        println!("dropped");
        panic!("and again");
    }
}

tilereel_plugin::export_frontend!(Panicky, tilereel_frontend);
