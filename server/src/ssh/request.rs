//! What a client asks for, and what it says of its terminal.

use std::collections::BTreeMap;

use russh::ChannelMsg;
use tilereel_console::Modes;
use tilereel_draw::Capabilities;

use super::channel::{Channel, Gone};

/// The part of a larger window that is drawn on. Memory and time grow with it.
pub(super) const LARGEST: (u16, u16) = (256, 80);
/// For a client that does not know its size, and so says 0.
const USUAL: (u16, u16) = (80, 24);
/// The only variables that are kept. They choose colours and characters.
const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

pub(super) enum Request {
    Game(Window),
    NoTerminal,
    Command,
}

pub(super) struct Window {
    pub(super) size: (u16, u16),
    pub(super) capabilities: Capabilities,
    pub(super) modes: Modes,
}

impl Request {
    pub(super) async fn read(channel: &mut Channel) -> Result<Self, Gone> {
        let (mut size, mut variables) = (USUAL, BTreeMap::new());
        loop {
            match channel.receive().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                    channel.has_terminal = true;
                    size = clamped(col_width, row_height);
                    variables.insert("TERM".to_owned(), term);
                }
                ChannelMsg::WindowChange { col_width, row_height, .. } => {
                    size = clamped(col_width, row_height);
                }
                ChannelMsg::SetEnv { variable_name, variable_value, .. }
                    if VARIABLES.contains(&variable_name.as_str()) =>
                {
                    variables.insert(variable_name, variable_value);
                }
                ChannelMsg::Exec { .. } => return Ok(Self::Command),
                ChannelMsg::RequestShell { .. } if !channel.has_terminal => {
                    return Ok(Self::NoTerminal);
                }
                ChannelMsg::RequestShell { .. } => {
                    let variable = |name: &str| variables.get(name).cloned();
                    let capabilities = Capabilities::from_variables(variable);
                    return Ok(Self::Game(Window {
                        size,
                        capabilities,
                        modes: Modes::full_screen(variable),
                    }));
                }
                _ => {}
            }
        }
    }
}

pub(super) fn clamped(columns: u32, rows: u32) -> (u16, u16) {
    let clamp =
        |told: u32, usual, most: u16| if told == 0 { usual } else { told.min(most.into()) as u16 };
    (clamp(columns, USUAL.0, LARGEST.0), clamp(rows, USUAL.1, LARGEST.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_no_pseudo_terminal_can_have_is_clamped_too() {
        assert_eq!(clamped(u32::MAX, 65_536), (256, 80));
        assert_eq!(clamped(65_537, 0), (256, 24));
    }
}
