//! Accounts on the site, and what other sites cannot do with them.

use crate::browser::Browser;
use crate::site::Site;

#[test]
fn one_account_serves_the_browser_and_the_terminal() {
    let site = Site::new();
    let mut browser = Browser::new(&site.server.url());
    let joined = browser.post("/join", "name=+Jos%C3%A9+").expect(303);
    let cookie = joined.header("set-cookie");
    assert!(cookie.contains("; HttpOnly") && cookie.contains("; SameSite=Lax"), "{cookie}");
    assert!(!cookie.contains("Secure"));
    let token = browser.token().to_owned();
    browser.get("/account").says("José").says(&token);
    browser.get("/").says("You play as José").lacks(&token);
    assert_eq!(site.visitor.with_token(&token).get("me")["name"], "José");

    // A form that was left open in another tab.
    browser.post("/join", "name=Other").expect(303);
    assert_eq!(browser.token(), token);

    browser.post("/sign-out", "").expect(303);
    assert_eq!(browser.cookie, None);
    browser.post("/sign-in", "token=wrong").expect(401).says("does not know that token");
    browser.post("/sign-in", &format!("token=+{}%0D%0A", token.to_uppercase())).expect(303);
    browser.get("/account").says("José");

    site.server.operate(&["token", "José"]).unwrap();
    browser.get("/account").says("Pick a name").lacks("José");
}

#[test]
fn a_replaced_token_signs_everybody_else_out() {
    let site = Site::new();
    let mut browser = Browser::new(&site.server.url()).join("Ada");
    let mut other = browser.clone();
    let replaced = browser.post("/replace-token", "").expect(303);
    browser.get(replaced.header("location")).says("You have a new token").says(browser.token());
    assert_eq!(site.visitor.with_token(browser.token()).get("me")["name"], "Ada");

    site.visitor.with_token(other.token()).get("me").refused(401, "unauthorized");
    other.post("/replace-token", "").expect(401);
    other.start("game=2048");
    other.post("/replace-token", "").expect(401);
}

#[test]
fn a_name_needs_what_it_needs_in_the_api() {
    let site = Site::with_flags(&["--registration", "invite"]);
    let mut browser = Browser::new(&site.server.url());
    browser.get("/account").says("Invitation");
    let refused = browser.post("/join", "name=Ada&invite=no").expect(403).says("invitation");
    assert_eq!(refused.quoted("name=\"name\" value="), ["Ada"]);
    browser
        .post("/join", &format!("name=Ada&invite={}", site.operate("invite").trim()))
        .expect(303);

    let form = format!("name=ADA&invite={}", site.operate("invite").trim());
    Browser::new(&browser.url).post("/join", &form).expect(409).says("name is taken");
}

#[test]
fn whoever_came_from_a_contest_is_led_back_to_it() {
    let site = Site::new();
    site.operate("contest create friday --game 2048 --closes 3h");
    let mut browser = Browser::new(&site.server.url());
    let joined = browser.post("/join", "name=Ada&contest=friday");
    browser.get(joined.header("location")).says("Back to the contest");
    browser.get("/account?contest=chosen-elsewhere").expect(200).lacks("chosen-elsewhere");
}

#[test]
fn under_https_no_other_host_can_set_the_cookie() {
    let site = Site::with_flags(&["--url", "https://example.org"]);
    let mut browser = Browser::new(&site.server.url());
    browser.origin = Some("https://example.org".into());
    let joined = browser.post("/join", "name=Ada").expect(303);
    let cookie = joined.header("set-cookie");
    assert!(cookie.starts_with("__Host-") && cookie.contains("; Secure; Path=/;"), "{cookie}");
}

#[test]
fn no_other_site_can_send_a_form_or_open_a_socket() {
    let site = Site::new();
    let mut ada = Browser::new(&site.server.url()).join("Ada");
    let id = ada.start("game=2048");
    let longer = format!("{}.example.org", ada.url);
    for origin in
        [Some("https://example.org"), Some("http://127.0.0.1:1"), Some(&longer), Some("null"), None]
    {
        let mut other = ada.clone();
        other.origin = origin.map(String::from);
        for path in ["/play", "/join", "/sign-in", "/sign-out", "/replace-token"] {
            other.post(path, "game=2048").expect(403).says("Only the pages of");
        }
        for socket in ["play/socket", "socket"] {
            assert_eq!(other.connect(&format!("/games/{id}/{socket}")).err(), Some(403));
        }
    }
    // The API takes no cookie, since it does not ask where a request comes from.
    let by_cookie = site.visitor.with_header("cookie", ada.cookie.as_ref().unwrap());
    by_cookie.get("me").refused(401, "unauthorized");
    assert_eq!(site.visitor.get("players/Ada/games").column("games", "id")[0], id);
}
