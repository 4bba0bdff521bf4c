//! How many may visit at once, in all and from one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilereel_protocol::Code;

use super::visitor::Visitor;
use crate::error::{Error, Result};
use crate::referee::{Activity, network};

/// A classroom plays from one address.
const MOST_FROM_ONE_ADDRESS: usize = 64;

/// Its clones share their places.
#[derive(Clone)]
pub(crate) struct Admission {
    most: usize,
    present: Arc<Mutex<Present>>,
}

#[derive(Default)]
struct Present {
    in_all: usize,
    by_network: HashMap<IpAddr, usize>,
}

/// It is free again when this is dropped.
pub(super) struct Place {
    admission: Admission,
    network: IpAddr,
}

impl Admission {
    pub(crate) fn new(most: usize) -> Self {
        Self { most, present: Arc::default() }
    }

    pub(super) fn admit(&self, visitor: &Visitor) -> Result<Place> {
        visitor.referee.rate_limits.check_address(Activity::Visit, visitor.address)?;
        let (network, mut present) = (network(visitor.address), self.lock());
        if present.in_all >= self.most {
            return Err(Error::refused(Code::Unavailable, "this server is full; try again soon"));
        }
        let neighbours = present.by_network.entry(network).or_default();
        if visitor.referee.policy.limits_rates && *neighbours >= MOST_FROM_ONE_ADDRESS {
            let message = "too many games are open at your address; close one of them";
            return Err(Error::refused(Code::RateLimited, message));
        }
        *neighbours += 1;
        present.in_all += 1;
        Ok(Place { admission: self.clone(), network })
    }

    fn lock(&self) -> MutexGuard<'_, Present> {
        self.present.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut present = self.admission.lock();
        present.in_all -= 1;
        let neighbours = present.by_network.entry(self.network).or_default();
        *neighbours -= 1;
        if *neighbours == 0 {
            present.by_network.remove(&self.network);
        }
    }
}
