//! The log on standard error.

use std::io::{self, IsTerminal};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::arguments::{LogFormat, LogLevel};

pub(crate) fn start(format: Option<LogFormat>, level: LogLevel) {
    let level = match level {
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    // Below a warning, a library may quote a request or a statement, and so a token or a seed.
    let filter = Targets::new().with_default(Level::WARN).with_target("tilereel_server", level);
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
    let usual = if io::stderr().is_terminal() { LogFormat::Text } else { LogFormat::Json };
    let lines = match format.unwrap_or(usual) {
        LogFormat::Text => lines.boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
}
