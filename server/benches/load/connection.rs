//! One connection that is kept open. It does as little as it can, since it shares the server's machine.

use std::io::Write;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub(crate) struct Connection {
    stream: TcpStream,
    pub(crate) token: String,
    buffer: Vec<u8>,
}

impl Connection {
    pub(crate) async fn open(address: &str) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, token: String::new(), buffer: Vec::with_capacity(2048) }
    }

    /// Gives the status and the body of the answer.
    pub(crate) async fn send(&mut self, method: &str, path: &str, body: &str) -> (u16, &[u8]) {
        let Self { stream, token, buffer } = self;
        buffer.clear();
        write!(buffer, "{method} {path} HTTP/1.1\r\nHost: localhost\r\n").unwrap();
        if !token.is_empty() {
            write!(buffer, "Authorization: Bearer {token}\r\n").unwrap();
        }
        write!(buffer, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.write_all(buffer).await.unwrap();

        buffer.clear();
        loop {
            assert!(stream.read_buf(buffer).await.unwrap() > 0, "the server has hung up");
            if let Some((status, start)) = whole_answer(buffer) {
                return (status, &buffer[start..]);
            }
        }
    }
}

/// Its status and where its body starts, once it has all arrived.
fn whole_answer(bytes: &[u8]) -> Option<(u16, usize)> {
    let mut headers = [httparse::EMPTY_HEADER; 24];
    let mut answer = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(start) = answer.parse(bytes).unwrap() else { return None };
    let length = answer.headers.iter().find(|header| header.name == "content-length").unwrap();
    let length: usize = str::from_utf8(length.value).unwrap().parse().unwrap();
    (bytes.len() == start + length).then_some((answer.code?, start))
}
