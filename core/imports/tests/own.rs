//! tilereel's own two formats, and files of no format.

use std::io::{self, BufReader, Read};

use tilereel_engine::{Log, json, reel};
use tilereel_imports::{Context, Error, read};

const LOG: &str =
    r#"{"tilereel":1,"game":"2048","rules":1,"seed":"4}\"2","moves":"LDRD","claim":{"score":8}}"#;

fn log() -> Log {
    json::decode(LOG).unwrap()
}

fn all(file: impl AsRef<[u8]>) -> Vec<Result<Log, Error>> {
    read(file.as_ref(), Context::new("")).map(|found| Ok(found?.log)).collect()
}

fn logs(file: impl AsRef<[u8]>) -> Vec<Log> {
    all(file).into_iter().map(Result::unwrap).collect()
}

fn error(file: impl AsRef<[u8]>) -> Error {
    let [item] = all(file).try_into().unwrap();
    item.unwrap_err()
}

#[test]
fn json_is_read_however_it_is_laid_out() {
    // This also sorts the keys, so that "tilereel" comes last.
    let pretty = format!("{:#}", serde_json::from_str::<serde_json::Value>(LOG).unwrap());
    for object in [LOG, &pretty, &pretty.replace('\n', "\r\n"), &LOG.replace(":{", ":\n{")] {
        for between in ["", "\n", "\r\n\r\n  ", "\r", "\n\u{feff}", "\u{feff}"] {
            assert_eq!(logs(format!("{between}{object}{between}{object}")), [log(), log()]);
        }
        assert_eq!(logs(format!("[\n{object},\n{object}]")), [log(), log()]);
        let utf16 = format!("\u{feff}{object}");
        assert_eq!(logs(Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_be_bytes))), [log()]);
    }
}

#[test]
fn a_log_is_recognised_in_any_letter_case() {
    let shouted = LOG.to_uppercase();
    let padded = LOG.replace("tilereel", " Tilereel ").replace("game", "Game");
    assert_eq!(logs(format!("{shouted}\n{padded}")), [log(), log()]);
    assert_eq!(logs(&padded), [log()]);
    let after_a_cut_line = all(format!("{}\n{shouted}", &shouted[..30]));
    assert!(matches!(&after_a_cut_line[..], [Err(error), Ok(_)] if error.is_invalid()));
}

#[test]
fn letter_case_does_not_matter_within_a_field() {
    let full = r#"{"tilereel":1,"game":"2048","rules":1,"seed":"1","moves":"","marks":["bot"],
        "start":{"board":[[2]],"score":9,"moves":3},"parent":{"id":"0123456789","at":0},
        "notes":[[0,"hint"],[0,{"finished":5}]],"claim":{"score":9}}"#;
    assert_eq!(logs(full.to_uppercase()), logs(full));
    assert!(error(LOG.replace(":8", r#":8,"Score":9"#)).to_string().contains(r#""score" twice"#));
}

#[test]
fn a_whole_number_may_have_a_point_and_a_text_keeps_its_own() {
    let plain = LOG.replace(r#""seed""#, r#""player":"\"1.0,","ms":[10,200,0,1],"seed""#);
    let pointed =
        plain.replace(":1,", ":1.0,").replace(":8", ":8.0").replace("200,0", "200.00 ,0.0");
    assert_eq!(logs(&pointed), logs(&plain));
    assert_eq!(logs(&pointed)[0].header().player.as_deref(), Some("\"1.0,"));
    for fraction in ["200.05", "200.0e-3"] {
        assert!(error(plain.replace("200", fraction)).to_string().contains(fraction));
    }
}

#[test]
fn every_wrong_value_is_named_in_plain_words() {
    const FIELDS: &str = "tilereel game rules options seed player id started marks parent start \
        spawns moves ms notes claim claim_after receipt";
    for name in FIELDS.split(' ') {
        for wrong in ["-1", "1.5", "true", "[[-1]]", "99999999999999999999"] {
            let mut log: serde_json::Value = serde_json::from_str(LOG).unwrap();
            log[name] = "WRONG".into();
            let message = error(log.to_string().replace(r#""WRONG""#, wrong)).to_string();
            let (start, end) = (format!(r#""{name}" must be "#), format!(", not {wrong};"));
            assert!(message.contains(&start) && message.contains(&end), "{message}");
        }
    }
    let times = format!(r#""ms":[{}-7,1],"seed""#, "100,".repeat(50));
    for (right, wrong, message) in [
        (
            ":1,",
            r#":"1","#,
            r#""tilereel" must be a version number without quotes, such as 1, not "1""#,
        ),
        (r#""seed""#, &times, "100,100,100,-7; mend it"),
        (r#""seed""#, r#""Rules":1,"seed""#, r#"it has "rules" twice"#),
        (
            r#","rules""#,
            r#" "rules""#,
            r#"stops being JSON at line 1 column 29, near {"tilereel":1,"game":"2048" ""#,
        ),
        ("}}", "", "it is cut short"),
    ] {
        let found = error(LOG.replacen(right, wrong, 1)).to_string();
        assert!(found.contains(message), "{found}");
    }
}

#[test]
fn a_bad_line_is_named_and_spoils_no_other() {
    let cuts = (1..LOG.len()).map(|end| LOG[..end].to_owned());
    for bad in cuts.chain(["junk".into(), format!("{LOG}}}"), "{}".into()]) {
        let items = all(format!("{bad}\n{LOG}\n\n{bad}\n{LOG}\n"));
        let [Err(first), Ok(_), Err(second), Ok(_)] = &items[..] else {
            panic!("{bad}: {items:?}")
        };
        assert!(first.is_invalid() && first.to_string().starts_with("line 1: "), "{first}");
        assert!(second.is_invalid() && second.to_string().starts_with("line 4: "), "{second}");
    }
}

#[test]
fn a_lone_log_is_invalid_wherever_it_is_cut() {
    for file in [LOG.into(), reel::encode(&log())] {
        for end in 1..file.len() {
            let error = error(&file[..end]);
            assert!(error.is_invalid() && !error.to_string().starts_with("line"), "{end}: {error}");
        }
    }
}

#[test]
fn a_list_of_the_right_values_is_no_log() {
    let list = format!(r#"[1,"2048",1,{{}},"42",{}"L"]"#, "null,".repeat(7));
    assert!(json::decode(&list).is_err_and(|error| error.is_invalid()));
}

#[test]
fn a_json_header_is_accepted_only_if_a_reel_can_hold_it() {
    let with_pieces = |count| {
        let options = format!(r#""blocks","options":{{"pieces":"{}"}}"#, "I".repeat(count));
        LOG.replace(r#""2048""#, &options)
    };
    let large = logs(with_pieces((1 << 20) - 2000));
    assert!(logs(reel::encode(&large[0])) == large);
    assert!(error(with_pieces((1 << 20) - 20)).to_string().contains("1 MiB a header"));
}

#[test]
fn a_line_break_after_a_reel_is_no_log() {
    let file = [reel::encode(&log()), b"\r\n".into()].concat();
    assert_eq!(logs(file.repeat(2)), [log(), log()]);
}

#[test]
fn a_cut_reel_gives_what_is_whole() {
    let file = reel::encode(&log());
    assert_eq!(error(&file[..file.len() - 1]).whole(), Some(&log()));
}

#[test]
fn a_reel_is_known_with_damage_in_its_first_bytes() {
    let file = reel::encode(&log());
    for damaged in (0..10).map(|at| at..at + 1).chain([0..2, 0..10]) {
        let mut file = file.clone();
        file[damaged].fill(b'{');
        assert!(error(file).to_string().contains("damaged"));
    }
}

#[test]
fn the_logs_after_a_damaged_one_are_read() {
    let mut file = reel::encode(&log()).repeat(3);
    let in_the_second_header = file.len() / 3 + 20;
    file[in_the_second_header] ^= 1;
    assert!(matches!(&all(file)[..], [Ok(_), Err(error), Ok(_)] if error.is_invalid()));
}

#[test]
fn what_cannot_be_judged_is_not_called_invalid() {
    for (file, cause) in [
        ("", "empty"),
        ("\u{feff} \r\n", "empty"),
        ("Dear diary", "known ones are tilereel .reel, tilereel JSON, 2048verse"),
        (r#"{"name":"tilereel"}"#, "no known format"),
        (&LOG.replace(r#""tilereel":1"#, r#""tilereel":7"#), "format version 7"),
        (&LOG.replace("4}", &"4".repeat(300)), "256 bytes a seed"),
        (&LOG.replace(":8", &format!(":[{}8]", "{},".repeat(30_000))), "64 KiB a claim"),
    ] {
        let error = error(file);
        assert!(!error.is_invalid() && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_message_never_holds_an_escape_sequence() {
    let message = error(LOG.replace(r#""seed""#, r#""marks":["\u001b[2J"],"seed""#)).to_string();
    assert!(message.contains("[2j") && !message.contains('\u{1b}'), "{message}");
}

#[test]
fn an_endless_pipe_stops_at_the_limit() {
    let pipe = BufReader::new(LOG.as_bytes().chain(io::repeat(b'x')));
    let messages = read(pipe, Context::new("")).map(|item| item.unwrap_err().to_string());
    assert_eq!(Vec::from_iter(messages), ["it is past the limit of 256 MiB a file"]);
}
