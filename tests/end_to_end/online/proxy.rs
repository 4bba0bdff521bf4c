//! A line to a server on loopback that can be slow, cut, moved or tampered with.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Default)]
pub(crate) struct Line {
    /// While it is `None`, every connection is closed at once.
    pub(crate) server: Option<SocketAddr>,
    /// Each way.
    pub(crate) delay: Duration,
    /// While it is set, answers wait.
    pub(crate) holds_answers: bool,
    /// While it is set, a request arrives, and its connection is cut in place of the answer.
    pub(crate) loses_answers: bool,
    /// A text in answers, and one of the same length to put in its place.
    pub(crate) forgery: Option<(String, String)>,
    /// Every byte that clients have sent.
    pub(crate) requests: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Proxy {
    address: SocketAddr,
    line: Arc<Mutex<Line>>,
}

impl Proxy {
    pub(crate) fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line = Arc::new(Mutex::new(Line { server: Some(server), ..Line::default() }));
        let proxy = Self { address: listener.local_addr().unwrap(), line };
        let this = proxy.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = this.line().server;
                if let Some(Ok(server)) = server.map(TcpStream::connect) {
                    this.carry(&client, &server, false);
                    this.carry(&server, &client, true);
                }
            }
        });
        proxy
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub(crate) fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap()
    }

    fn carry(&self, from: &TcpStream, to: &TcpStream, is_answer: bool) {
        let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
        to.set_nodelay(true).unwrap();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut bytes) {
                let _ = sender.send((Instant::now(), bytes[..count].to_vec()));
            }
        });
        let this = self.clone();
        thread::spawn(move || {
            for (sent, bytes) in receiver {
                let delay = this.line().delay;
                thread::sleep(delay.saturating_sub(sent.elapsed()));
                while is_answer && this.line().holds_answers {
                    thread::sleep(Duration::from_millis(5));
                }
                if this.passed(bytes, is_answer).is_none_or(|bytes| to.write_all(&bytes).is_err()) {
                    break;
                }
            }
            let _ = to.shutdown(Shutdown::Both);
        });
    }

    fn passed(&self, bytes: Vec<u8>, is_answer: bool) -> Option<Vec<u8>> {
        let mut line = self.line();
        if line.server.is_none() || is_answer && line.loses_answers {
            return None;
        }
        if !is_answer {
            line.requests.extend(&bytes);
        } else if let Some((true_text, forged)) = &line.forgery {
            return Some(String::from_utf8_lossy(&bytes).replace(true_text, forged).into_bytes());
        }
        Some(bytes)
    }
}
