//! Opening an address in the player's browser.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io, thread};

const SYSTEM_OPENER: &str = if cfg!(windows) {
    "rundll32 url.dll,FileProtocolHandler"
} else if cfg!(target_os = "macos") {
    "open"
} else {
    "xdg-open"
};

/// Starts the first command in `BROWSER` that can be started, or else the system's own opener.
pub(super) fn open(address: &str) -> Result<(), String> {
    let Some(listed) = env::var_os("BROWSER").filter(|listed| !listed.is_empty()) else {
        if !has_desktop() {
            return Err("there is no desktop here to open it on".into());
        }
        return start(SYSTEM_OPENER, address).map_err(|error| format!("{SYSTEM_OPENER}: {error}"));
    };
    if env::split_paths(&listed).any(|line| start(&line.to_string_lossy(), address).is_ok()) {
        Ok(())
    } else {
        Err("no command in BROWSER could be started".into())
    }
}

/// Without one, `xdg-open` would start a text browser, which cannot run the page.
fn has_desktop() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn start(line: &str, address: &str) -> io::Result<()> {
    let words = words(line, address);
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C in the terminal must not close the browser too.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    thread::spawn(move || child.wait());
    Ok(())
}

/// A command with the address in place of `%s`, or else at its end. No shell reads it.
fn words(line: &str, address: &str) -> Vec<String> {
    if Path::new(line).is_file() {
        return vec![line.into(), address.into()];
    }
    let mut words: Vec<String> =
        line.split_whitespace().map(|word| word.replace("%s", address)).collect();
    if !line.contains("%s") {
        words.push(address.into());
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_goes_where_the_command_wants_it() {
        assert_eq!(words("firefox --new-window", "A"), ["firefox", "--new-window", "A"]);
        assert_eq!(
            words("chromium --app=%s --incognito", "A"),
            ["chromium", "--app=A", "--incognito"]
        );
    }
}
