//! The real binary's flags, environment and exit statuses.

use serde_json::json;

use crate::client::Client;
use crate::process::{Process, command};
use crate::site::{Database, tiles};

#[test]
fn it_needs_no_set_up_and_its_commands_work_while_it_runs() {
    let home = tempfile::tempdir().unwrap();
    let server = Process::start(
        command(home.path())
            .env("TILEREEL_SERVER_REGISTRATION", "invite")
            .env("TILEREEL_SERVER_URL", "https://example.org"),
    );
    let visitor = Client::new(&server.url);
    visitor.post("players", json!({ "name": "Ada" })).refused(403, "invite_needed");
    let invite = command(home.path()).arg("invite").output().unwrap().stdout;
    let ada = visitor.join(json!({ "name": "Ada", "invite": String::from_utf8(invite).unwrap() }));
    let log = ada.get(&ada.play(&ada.start(tiles()), "#").path("/log"));
    let receipt = tilereel_receipt::Receipt::read(log.text_of("receipt")).unwrap();
    assert_eq!(receipt.payload.iss, "https://example.org");

    #[cfg(unix)]
    for file in std::fs::read_dir(home.path().join("server")).unwrap() {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(file.unwrap().metadata().unwrap().mode() & 0o077, 0);
    }
}

#[test]
fn a_failed_check_exits_with_1_and_any_other_error_with_2() {
    let database = Database::new();
    let run = |words: &[&str]| command(database.folder()).args(words).output().unwrap();
    let verify = [&["verify"][..], &database.flags()].concat();
    // It has not been used yet, as after a typing mistake.
    assert_eq!(run(&verify).status.code(), Some(2));
    {
        let server = Process::start(command(database.folder()).args(database.flags()));
        let ada = Client::new(&server.url).join(json!({ "name": "Ada" }));
        ada.play(&ada.start(tiles()), "#").expect(200);
    }
    assert_eq!(run(&verify).status.code(), Some(0));
    database.tamper("DELETE FROM bests");
    assert_eq!(run(&verify).status.code(), Some(1));

    for (words, cause) in [
        (&["verify"][..], "there is no database in"),
        (&["--database", "mysql://ada:secret@localhost"], "postgres://"),
        (&["--listen", "nonsense"], "cannot listen"),
        (&["--url", "example.org"], "http://"),
        (&["--url", "https://ada@example.org"], "no user name"),
        (&["--url", "https://example.org/?from=here"], "no user name"),
        (&["--ssh-url", "example.org:22"], "ssh://HOST"),
    ] {
        let output = run(words);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains(cause) && !message.contains("secret"), "{message}");
    }
}

#[test]
fn the_data_folder_may_have_any_name() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("my 100%41 #1 données");
    for words in ["invite", "verify"] {
        assert!(
            command(home.path())
                .arg("--data")
                .arg(&folder)
                .arg(words)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    assert!(folder.join("referee.sqlite").metadata().unwrap().len() > 0);
}
