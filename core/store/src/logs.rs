//! Reading many logs, without holding the lock meanwhile.

use std::collections::HashSet;
use std::ops::ControlFlow;

use tilereel_engine::{Id, Log};

use crate::entry::Chain;
use crate::error::{Error, Result};
use crate::index::Record;
use crate::listing::UNCOMMITTED;
use crate::mirror::Mirror;
use crate::{Progress, Store};

impl Store {
    /// Gives `each` every log, the earliest played first.
    pub fn each_log(
        &self,
        progress: Progress,
        each: impl FnMut(Log) -> ControlFlow<()>,
    ) -> Result<()> {
        self.each_log_where(|_| true, progress, each)
    }

    /// The same for the games whose IDs are `wanted`.
    #[doc(hidden)]
    pub fn each_log_of(
        &self,
        wanted: &HashSet<Id>,
        progress: Progress,
        each: impl FnMut(Log) -> ControlFlow<()>,
    ) -> Result<()> {
        self.each_log_where(|record| wanted.contains(&record.id()), progress, each)
    }

    fn each_log_where(
        &self,
        wanted: impl Fn(&Record) -> bool,
        progress: Progress,
        mut each: impl FnMut(Log) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut records, journals, mut mirror) = self.transact(|transaction| {
            let records = transaction.records(&wanted)?;
            Ok((records, transaction.journals.clone(), Mirror::open(&self.home)?))
        })?;
        records.sort_unstable_by_key(Record::age);
        for (done, record) in (1..).zip(&records) {
            let log = match record.offset {
                UNCOMMITTED => {
                    journals.iter().find(|it| it.header().id == Some(record.id())).cloned()
                }
                _ => self.read_chain(&mut mirror, record)?.log(),
            };
            if each(log.ok_or_else(Error::unreadable_log)?).is_break() {
                break;
            }
            progress(done, records.len() as u64);
        }
        Ok(())
    }

    /// The entries of `record`, from the `mirror` of the same transaction, or else from sled.
    pub(crate) fn read_chain(&self, mirror: &mut Mirror, record: &Record) -> Result<Chain> {
        match mirror.chain(record.offset)? {
            Some(chain) => Ok(chain),
            None => self.transact(|transaction| transaction.chain(record.id())),
        }
    }
}
