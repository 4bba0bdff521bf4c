//! The best game of each rule set, copied out of sled.
//!
//! Every game shows its best score, and a process that has once opened sled is never quite idle
//! again. The copy says which length of the mirror it is from, and is used only at that length.

use std::fs;

use tilereel_engine::RuleSet;
use tilereel_engine::projection::Summary;

use crate::Store;
use crate::error::Result;
use crate::home::Home;
use crate::lease::Lease;
use crate::ledger::Ledger;

impl Store {
    /// The first game on the main leaderboard of `rule_set`, among those that are not live.
    pub fn best(&self, rule_set: &RuleSet) -> Result<Option<Summary>> {
        let bests = match Ledger::read(&self.home)? {
            None if !self.home.mirror.exists() => Some(Vec::new()),
            ledger => ledger.and_then(|ledger| read(&self.home, ledger.length)),
        };
        let bests = bests.map_or_else(|| self.leased(|lease| lease.copy_bests()), Ok)?;
        Ok(bests.into_iter().find(|best| best.rule_set() == *rule_set))
    }
}

impl Lease<'_> {
    pub(crate) fn copy_bests(&mut self) -> Result<Vec<Summary>> {
        let bests: Vec<Summary> = self.shelf.tables(&[])?.bests().cloned().collect();
        let mut bytes = rmp_serde::to_vec_named(&(self.ledger.length, &bests)).expect("plain data");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        // A copy that is missing or torn only means asking sled.
        let _ = fs::write(&self.home.bests, bytes);
        Ok(bests)
    }
}

fn read(home: &Home, mirror_length: u64) -> Option<Vec<Summary>> {
    let bytes = fs::read(&home.bests).ok()?;
    let (bytes, crc) = bytes.split_last_chunk()?;
    let sound = crc32fast::hash(bytes) == u32::from_le_bytes(*crc);
    let (length, bests): (u64, _) = rmp_serde::from_slice(sound.then_some(bytes)?).ok()?;
    (length == mirror_length).then_some(bests)
}
