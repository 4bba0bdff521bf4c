//! What a referee has shown of a game, to hold against its log once the seed is revealed.

use serde::{Deserialize, Serialize};
use tilereel_engine::{Dealt, Kind, Log, Options, Spawn};
use tilereel_protocol::{Listing, commitment};
use tilereel_receipt::Receipt;

use crate::address::Address;

/// It is kept in a file until the game is over, so that it outlasts a sitting.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub(crate) address: Address,
    commitment: String,
    game: Kind,
    options: Options,
    /// The moves that the referee has acknowledged.
    moves: String,
    spawns: Vec<Spawn>,
    pieces: String,
    holes: Vec<u8>,
    /// Whether the referee has told two stories of the same moves.
    contradicted: bool,
}

/// How a referee's log differs from what it showed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unfair {
    #[error("its seed is not the one that it committed to at the start")]
    Seed,
    #[error("it is not the game that was started")]
    Game,
    #[error("it lacks moves that the referee had acknowledged")]
    Moves,
    #[error("its seed does not give the tiles or pieces that were shown")]
    Dealt,
    #[error("its receipt is missing, or does not fit it")]
    Receipt,
}

impl Evidence {
    pub(crate) fn new(address: &Address, game: &Listing) -> Self {
        Self {
            address: address.clone(),
            commitment: game.commitment.clone(),
            game: game.game,
            options: game.options.clone(),
            moves: String::new(),
            spawns: Vec::new(),
            pieces: String::new(),
            holes: Vec::new(),
            contradicted: false,
        }
    }

    /// Adds more moves, and what they dealt.
    pub(crate) fn add(&mut self, moves: &str, dealt: &Dealt) {
        self.moves += moves;
        self.spawns.extend(&dealt.spawns);
        if dealt.pieces.starts_with(&self.pieces) {
            self.pieces.clone_from(&dealt.pieces);
        } else {
            self.contradicted |= !self.pieces.starts_with(&dealt.pieces);
        }
        if dealt.holes.starts_with(&self.holes) {
            self.holes.clone_from(&dealt.holes);
        } else {
            self.contradicted |= !self.holes.starts_with(&dealt.holes);
        }
    }

    /// Takes the whole game as the referee tells it now.
    pub(crate) fn start_over(&mut self, moves: &str, dealt: &Dealt) {
        self.contradicted |=
            !moves.starts_with(&self.moves) || !dealt.spawns.starts_with(&self.spawns);
        (self.moves, self.spawns) = (String::new(), Vec::new());
        self.add(moves, dealt);
    }

    /// Checks a finished log whose moves are all possible, and gives its receipt.
    pub(crate) fn check(&self, log: &Log) -> Result<Receipt, Unfair> {
        let header = log.header();
        if header.seed.as_deref().map(commitment).as_ref() != Some(&self.commitment) {
            return Err(Unfair::Seed);
        }
        if (header.game, &header.options) != (self.game, &self.options) {
            return Err(Unfair::Game);
        }
        if !log.codes().starts_with(self.moves.as_bytes()) {
            return Err(Unfair::Moves);
        }
        let dealt = log.dealt_by(log.len()).ok_or(Unfair::Game)?;
        if self.contradicted
            || !dealt.spawns.starts_with(&self.spawns)
            || !dealt.pieces.starts_with(&self.pieces)
            || !dealt.holes.starts_with(&self.holes)
        {
            return Err(Unfair::Dealt);
        }
        // The receipt also rules out listed tiles and a set-up position.
        tilereel_receipt::check(log).ok().flatten().ok_or(Unfair::Receipt)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tilereel_engine::{Event, Game, Header, Id, Move};
    use tilereel_receipt::{Payload, SecretKey};

    use super::*;

    fn signed(game: &str, seed: &str, moves: &str) -> Log {
        let mut header = Header::new(Kind::named(game).unwrap());
        header.options = header.game.complete(&header.options).unwrap();
        (header.id, header.started) = (Some(Id::from_bits(1)), Some(1));
        (header.seed, header.player) = (Some(seed.into()), Some("Ada".into()));
        let mut log = Log::new(header);
        moves.bytes().for_each(|code| log.append(Event::Move(Move { code, gap_ms: 9 })));
        let payload = Payload::of(&log, "https://example.org", 99).unwrap();
        log.with_receipt(Some(SecretKey::from_bytes(&[7; 32]).sign(&payload)))
    }

    /// What a player sees of a referee that commits to `42`, and deals `DL` from `seed`.
    fn shown(game: &str, seed: &str) -> Evidence {
        let log = signed(game, seed, "DL");
        let mut evidence: Evidence = serde_json::from_value(json!({
            "address": "example.org", "commitment": commitment("42"), "game": game,
            "options": log.header().options, "moves": "", "spawns": [], "pieces": "",
            "holes": [], "contradicted": false,
        }))
        .unwrap();
        let mut game = Game::start(log.header()).unwrap();
        evidence.add("", &game.dealt());
        for step in log.moves() {
            game.play(step).unwrap();
            evidence.add(&char::from(step.code).to_string(), &game.dealt());
        }
        evidence
    }

    #[test]
    fn each_way_for_a_referee_to_cheat_is_found() {
        for game in ["2048", "1024", "blocks"] {
            let (fair, log) = (shown(game, "42"), signed(game, "42", "DL#"));
            assert!(fair.check(&log).is_ok(), "{game}");
            assert_eq!(shown(game, "43").check(&log).err(), Some(Unfair::Dealt));
            assert_eq!(fair.check(&signed(game, "43", "DL#")).err(), Some(Unfair::Seed));
            assert_eq!(fair.check(&signed(game, "42", "D#")).err(), Some(Unfair::Moves));
            assert_eq!(fair.check(&log.clone().with_receipt(None)).err(), Some(Unfair::Receipt));

            let mut retold = shown(game, "43");
            retold.start_over("DL", &log.dealt_by(3).unwrap());
            assert_eq!(retold.check(&log).err(), Some(Unfair::Dealt));
        }
    }
}
