//! Tables that are kept in memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard};

use tilereel_coach::TableStore;

type Parts = BTreeMap<(String, String), Vec<u8>>;

#[derive(Default)]
pub(crate) struct Tables(Mutex<Parts>);

impl Tables {
    pub(crate) fn parts(&self) -> MutexGuard<'_, Parts> {
        self.0.lock().unwrap()
    }
}

impl TableStore for Tables {
    fn read(&self, table: &str, part: &str) -> Option<Vec<u8>> {
        self.parts().get(&(table.into(), part.into())).cloned()
    }

    fn write(&self, table: &str, part: &str, bytes: &[u8]) -> io::Result<()> {
        self.parts().insert((table.into(), part.into()), bytes.into());
        Ok(())
    }
}
