//! Signals belong to a console only while it is open. They are the whole process's, so this file
//! has one test.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM, SIGWINCH};
use signal_hook::low_level::raise;
use tilereel_console::{Console, Event};

#[test]
fn signals_are_caught_until_the_console_is_dropped() {
    if std::env::var_os("AS_CHILD").is_none() {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child.env("AS_CHILD", "1").stdin(Stdio::null()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.signal() == Some(SIGTERM) && said.ends_with("12"), "{output:?}");
        return;
    }
    for (round, signal) in [(b"1", SIGINT), (b"2", SIGTERM)] {
        let mut console = Console::open().unwrap();
        assert_eq!(console.wait(None).unwrap(), Some(Event::Ended));
        let (start, timeout) = (Instant::now(), Duration::from_millis(20));
        assert_eq!(console.wait(Some(timeout)).unwrap(), None);
        assert!(start.elapsed() >= timeout, "the end of input must not cut a wait short");
        for (signal, event) in [(SIGWINCH, Event::Resized), (signal, Event::Closed)] {
            raise(signal).unwrap();
            assert_eq!(console.wait(None).unwrap(), Some(event));
        }
        console.write(round).unwrap();
    }
    raise(SIGTERM).unwrap();
}
