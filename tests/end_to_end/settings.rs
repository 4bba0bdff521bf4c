//! The settings file and the screen that keeps it.

use crate::last_moves;
use crate::support::home::Home;

const FILE: &str = "home/settings.toml";

fn text(home: &Home) -> String {
    String::from_utf8(home.read(FILE)).unwrap()
}

#[test]
fn the_players_name_is_remembered_for_next_time() {
    let home = Home::new();
    home.pipe("play", "xyAda Lovelace\r").ok();
    home.pipe("play", "xy\r").ok();
    assert!(home.json("list").iter().all(|game| game["player"] == "Ada Lovelace"));
    assert_eq!(text(&home), "version = 1\nname = \"Ada Lovelace\"\n");
}

#[test]
fn the_screen_changes_only_its_own_values_and_keeps_comments() {
    let home = Home::new();
    home.write(
        FILE,
        "\u{feff}# Mine.\r\nTheme = \"Light\" # by day\r\n\r\n[repeat]\r\nrate_ms = 2\r\n",
    );
    home.pipe("--frontend line", "settings\ntheme\nrepeat rate\nleft\nleft\nleft\n").ok();
    let lines: Vec<String> = text(&home).lines().map(String::from).collect();
    assert_eq!(
        lines,
        [
            "# Mine.",
            "Theme = \"colour-blind\" # by day",
            "version = 1",
            "",
            "[repeat]",
            "rate_ms = 0"
        ]
    );
}

#[test]
fn the_screen_binds_a_free_key_and_refuses_a_clash() {
    let home = Home::new();
    home.pipe("--frontend line", "settings\nkeys for 2048\nleft\nd\nleft\nq\n")
        .ok()
        .prints("D would mean both");
    home.pipe("play --seed 42", "qsd").ok();
    assert_eq!(last_moves(&home), "LDR");
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_file_is_left_alone() {
    let home = Home::new();
    for (file, message) in [
        ("name = 'Ada'\n\ntheme = neon", "line 3"),
        ("\nanimation = 'yes'", "line 2: animation must be true or false"),
        ("colour = 'red'", "line 1: colour is not one of"),
        ("[repeat]\ndelay_ms = -1", "line 2: delay_ms must be a whole number from 0 to 1000"),
        ("[keys.blocks]\nhold = 'x'", "line 2: X would mean both"),
        ("[keys.1024]\nup = ['Hyper']", "line 2: up names \"Hyper\", which is no key"),
        ("what = 1\nversion = 2", "line 2: version 2 is newer"),
        ("frontend = './evil.so'", "a name or an absolute path"),
    ] {
        home.write(FILE, file);
        home.pipe("play", "xyBo\r").fails(2, message);
        assert_eq!(text(&home), file);
    }
    assert!(home.json("list").is_empty());
}

#[test]
fn piped_moves_past_the_end_are_no_name_and_a_name_can_be_cleared() {
    let home = Home::new();
    home.write(FILE, "name = 'Ada'\n");
    home.pipe("play --size 2", &"wasd\n".repeat(40)).ok();
    assert_eq!(
        (text(&home), &home.one("list")["player"]),
        ("name = 'Ada'\n".into(), &"Ada".into())
    );
    home.pipe("--frontend line", "settings\nname\n\n").ok();
    assert_eq!(text(&home), "version = 1\n");
}

#[test]
fn line_takes_a_setting_with_its_value() {
    let home = Home::new();
    let words = "settings\nhelp\nTheme Colour Blind\nanimation off\nname Ada L\nsoft drop 0 ms\ntheme neon\n";
    home.pipe("--frontend line", words).ok().prints("open: Change").prints("one of dark, light");
    let expected = "version = 1\ntheme = \"colour-blind\"\nanimation = false\nname = \"Ada L\"\n\n[repeat]\nsoft_drop_ms = 0\n";
    assert_eq!(text(&home), expected);
}
