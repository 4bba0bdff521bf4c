//! Reading what a client sends.

use serde::de::DeserializeOwned;
use tilereel_engine::{Kind, Move};

use crate::limits::BATCH_MOVES;
use crate::{Code, Failure, Moves};

/// The parser's errors quote the request, which may be long.
const LONGEST_MESSAGE: usize = 300;

/// The request that a `body` holds.
pub fn read_request<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // The parser would also take the fields as a list.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Failure::new(Code::Malformed, "the body must be a JSON object"));
    }
    serde_json::from_slice(body).map_err(|error| {
        let code = if error.is_data() { Code::Invalid } else { Code::Malformed };
        let mut message = error.to_string();
        message.retain(|letter| !letter.is_control());
        Failure::new(code, format!("{message:.LONGEST_MESSAGE$}"))
    })
}

impl Moves {
    /// Its moves in a `game`, read as those of a log are. Times count only if that is in real time.
    pub fn steps(&self, game: Kind) -> Result<Vec<Move>, Failure> {
        let letters = self.moves.chars().filter(|letter| !letter.is_whitespace());
        // A character that no game knows keeps its place, so that the moves before it stand.
        let code = |letter: char| if letter.is_ascii() { letter as u8 } else { b'?' };
        let codes: Vec<u8> = letters.map(|letter| code(letter).to_ascii_uppercase()).collect();
        if codes.len() > BATCH_MOVES {
            let message = format!("a request takes at most {BATCH_MOVES} moves");
            return Err(Failure::new(Code::TooLarge, message));
        }
        let gaps = if game.real_time() {
            self.ms.clone().unwrap_or_default()
        } else {
            vec![0; codes.len()]
        };
        if gaps.len() != codes.len() {
            let message = format!("\"ms\" has {} times for {} moves", gaps.len(), codes.len());
            return Err(Failure::new(Code::Invalid, message));
        }
        Ok(codes.into_iter().zip(gaps).map(|(code, gap_ms)| Move { code, gap_ms }).collect())
    }
}
