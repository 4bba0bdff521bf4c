//! The count that is kept outside sled, so that a smaller history cannot pass for the whole.
//!
//! It is one line: `tilereel-store VERSION LENGTH GAMES GENERATION CRC`. Every later format keeps
//! the first two words and the last.

use std::fs::{self, File};
use std::io::Write;

use crate::error::{At, Error, Result};
use crate::home::{Home, if_present};
use crate::mirror;

const NAME: &str = "tilereel-store";
const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ledger {
    /// How many bytes of the mirror are known to be on the disk.
    pub(crate) length: u64,
    /// How many games they hold.
    pub(crate) games: u64,
    /// Which of sled's folders is in use, from 1.
    pub(crate) generation: u64,
}

impl Ledger {
    /// The ledger, or `None` if it is missing or damaged.
    pub(crate) fn read(home: &Home) -> Result<Option<Self>> {
        let bytes = if_present(fs::read(&home.ledger)).at(&home.ledger)?.unwrap_or_default();
        match numbers(&bytes).unwrap_or_default()[..] {
            [found, ..] if found > VERSION => Err(Error::Newer { found, known: VERSION }),
            [VERSION, length, games, generation] => Ok(Some(Self { length, games, generation })),
            _ => Ok(None),
        }
    }

    /// The ledger. If it is lost, one that claims all of the mirror, with its games uncounted.
    pub(crate) fn read_or_start(home: &Home) -> Result<Self> {
        if let Some(ledger) = Self::read(home)? {
            return Ok(ledger);
        }
        let generation = home.generations()?.into_iter().max().unwrap_or(0);
        if home.ledger.exists() || home.mirror.exists() {
            let _ = home.ledger.exists().then(|| home.set_aside(&home.ledger));
            let path = home.ledger.display();
            home.warn(format!("{path} was damaged or missing, so the games were counted again"));
        }
        let ledger = Self { length: mirror::length(home)?, games: 0, generation };
        // Reading must work on a full disk too. Whoever adds a game writes the ledger again.
        let _ = ledger.write(home);
        Ok(ledger)
    }

    pub(crate) fn write(self, home: &Home) -> Result<()> {
        let line = format!("{NAME} {VERSION} {} {} {}", self.length, self.games, self.generation);
        let text = format!("{line} {:08x}\n", crc32fast::hash(line.as_bytes()));
        let draft = home.ledger.with_extension("new");
        let mut file = File::create(&draft).at(&draft)?;
        file.write_all(text.as_bytes()).and_then(|()| file.sync_data()).at(&draft)?;
        fs::rename(&draft, &home.ledger).at(&home.ledger)
    }
}

fn numbers(bytes: &[u8]) -> Option<Vec<u64>> {
    let (line, crc) = str::from_utf8(bytes).ok()?.trim_end().rsplit_once(' ')?;
    let sound = u32::from_str_radix(crc, 16) == Ok(crc32fast::hash(line.as_bytes()));
    let words = line.strip_prefix(NAME).filter(|_| sound)?.split_whitespace();
    Some(words.map_while(|word| word.parse().ok()).collect())
}
