//! As much of a browser as the site's tests need: a cookie, forms and a socket.

use std::io::Read;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(crate) struct Browser {
    agent: Agent,
    /// The server that it calls.
    pub(crate) url: String,
    /// The site whose page it says that it shows.
    pub(crate) origin: Option<String>,
    /// As `name=value`.
    pub(crate) cookie: Option<String>,
}

pub(crate) struct Page {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    /// As they were sent.
    pub(crate) bytes: Vec<u8>,
    pub(crate) text: String,
}

pub(crate) struct Socket {
    socket: WebSocket<TcpStream>,
    /// Every message so far.
    pub(crate) heard: Vec<Value>,
}

impl Browser {
    pub(crate) fn new(url: &str) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let agent = config.proxy(None).build().into();
        Self { agent, url: url.into(), origin: Some(url.into()), cookie: None }
    }

    pub(crate) fn token(&self) -> &str {
        self.cookie.as_ref().unwrap().split_once('=').unwrap().1
    }

    pub(crate) fn get(&self, path: &str) -> Page {
        Page::of(self.agent.run(self.request("GET", path).body(()).unwrap()).unwrap())
    }

    pub(crate) fn post(&mut self, path: &str, form: &str) -> Page {
        let request =
            self.request("POST", path).header("content-type", "application/x-www-form-urlencoded");
        let page = Page::of(self.agent.run(request.body(form).unwrap()).unwrap());
        if page.headers.contains_key("set-cookie") {
            let cookie = page.header("set-cookie").split(';').next().unwrap();
            self.cookie = (!cookie.ends_with('=')).then(|| cookie.into());
        }
        page
    }

    pub(crate) fn join(mut self, name: &str) -> Self {
        self.post("/join", &format!("name={name}")).expect(303);
        self
    }

    /// Starts the game that `form` asks for, and gives its ID.
    pub(crate) fn start(&mut self, form: &str) -> String {
        let page = self.post("/play", form).expect(303);
        page.header("location").rsplit('/').nth(1).unwrap().into()
    }

    /// Opens a socket, or gives the status of its refusal.
    pub(crate) fn connect(&self, path: &str) -> Result<Socket, u16> {
        let host = self.url.trim_start_matches("http://");
        let mut request = format!("ws://{host}{path}").into_client_request().unwrap();
        request.headers_mut().extend(self.request("GET", path).headers_ref().unwrap().clone());
        let stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket { socket, heard: Vec::new() }),
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
                Err(answer.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn play(&self, id: &str) -> Socket {
        self.connect(&format!("/games/{id}/play/socket")).unwrap()
    }

    pub(crate) fn watch(&self, id: &str) -> Socket {
        self.connect(&format!("/games/{id}/socket")).unwrap()
    }

    fn request(&self, method: &str, path: &str) -> ureq::http::request::Builder {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in [("origin", &self.origin), ("cookie", &self.cookie)] {
            if let Some(value) = value {
                request = request.header(name, value);
            }
        }
        request.header("accept-encoding", "gzip")
    }
}

impl Page {
    fn of(response: ureq::http::Response<ureq::Body>) -> Self {
        let (head, mut body) = response.into_parts();
        let bytes = body.read_to_vec().unwrap();
        let mut text = String::new();
        if flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).is_err() {
            text = String::from_utf8_lossy(&bytes).into();
        }
        Self { status: head.status.as_u16(), headers: head.headers, bytes, text }
    }

    #[track_caller]
    pub(crate) fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("no {name}")).to_str().unwrap()
    }

    /// What a reader sees, with one space wherever a tag was.
    pub(crate) fn words(&self) -> String {
        let texts = self.text.split('<').filter_map(|part| Some(part.split_once('>')?.1));
        texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.words().contains(words), "no {words:?} in {}", self.words());
        self
    }

    #[track_caller]
    pub(crate) fn lacks(self, text: &str) -> Self {
        assert!(!self.text.contains(text), "{text:?} is in {}", self.text);
        self
    }

    /// What stands in quotes after each `start`.
    pub(crate) fn quoted(&self, start: &str) -> Vec<String> {
        let start = format!("{start}\"");
        let rests = self.text.split(&start).skip(1);
        rests.map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&")).collect()
    }

    pub(crate) fn preview(&self, property: &str) -> Option<String> {
        self.quoted(&format!("\"og:{property}\" content=")).pop()
    }
}

impl Socket {
    pub(crate) fn send(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    /// Presses and releases each of the `keys`, which spaces part.
    pub(crate) fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.send(&json!({ "press": key }).to_string());
            self.send(&json!({ "release": key }).to_string());
        }
    }

    /// The next message of that `sort`, such as `view`, that is `wanted`.
    #[track_caller]
    pub(crate) fn until(&mut self, sort: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    self.heard.push(message.clone());
                    if let Some(found) = message.get(sort).filter(|found| wanted(found)) {
                        return found.clone();
                    }
                }
                Ok(_) => {}
                Err(_) => break,
            }
        }
        panic!("no such {sort} came; the last message was {:?}", self.heard.last());
    }

    #[track_caller]
    pub(crate) fn next(&mut self, sort: &str) -> Value {
        self.until(sort, |_| true)
    }

    /// The first view that shows a game.
    #[track_caller]
    pub(crate) fn opened(&mut self) -> Value {
        self.until("view", |view| view["grid"].is_object())
    }

    #[track_caller]
    pub(crate) fn until_field(&mut self, label: &str, value: &str) -> Value {
        self.until("view", |view| field(view, label) == Some(value))
    }
}

pub(crate) fn field<'a>(view: &'a Value, label: &str) -> Option<&'a str> {
    view["fields"].as_array()?.iter().find(|field| field["label"] == label)?["value"].as_str()
}

/// The tiles of a view, as the API gives a board.
pub(crate) fn board(view: &Value) -> Value {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let grid = &view["grid"];
    let mut board = vec![vec![0; number(&grid["columns"])]; number(&grid["rows"])];
    for cell in grid["cells"].as_array().unwrap() {
        let tile = cell["text"].as_str().unwrap().parse().unwrap();
        board[number(&cell["at"][0])][number(&cell["at"][1])] = tile;
    }
    json!(board)
}

/// Waits for something that happens by itself.
#[track_caller]
pub(crate) fn eventually(mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < PATIENCE, "it did not happen");
        std::thread::sleep(Duration::from_millis(20));
    }
}
