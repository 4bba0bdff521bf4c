//! How many may visit at once, in all and from one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilereel_protocol::Code;

use crate::error::{Error, Result};
use crate::referee::{Activity, Referee, network};

/// A classroom plays from one address.
const MOST_FROM_ONE_ADDRESS: usize = 64;
/// So many more may connect than visit, so that those who find no place can be told so.
const SPARE_CONNECTIONS: usize = 16;

/// Its clones share their places.
#[derive(Clone)]
pub(crate) struct Admission {
    most: usize,
    most_from_one_address: usize,
    /// What an arrival counts as in the rate limits.
    activity: Activity,
    present: Arc<Mutex<Present>>,
}

#[derive(Default)]
struct Present {
    in_all: usize,
    by_network: HashMap<IpAddr, usize>,
}

/// It is free again when this is dropped.
pub(crate) struct Place {
    admission: Admission,
    network: IpAddr,
}

impl Admission {
    pub(crate) fn new(most: usize) -> Self {
        Self {
            most,
            most_from_one_address: MOST_FROM_ONE_ADDRESS,
            activity: Activity::Visit,
            present: Arc::default(),
        }
    }

    /// Places of their own for connections, which must log in before they can visit.
    pub(crate) fn for_connections(&self) -> Self {
        Self {
            most: self.most.saturating_add(SPARE_CONNECTIONS),
            most_from_one_address: self.most_from_one_address + SPARE_CONNECTIONS,
            activity: Activity::Connection,
            present: Arc::default(),
        }
    }

    pub(crate) fn admit(&self, referee: &Referee, from: IpAddr) -> Result<Place> {
        referee.rate_limits.check_address(self.activity, from)?;
        let (network, mut present) = (network(from), self.lock());
        if present.in_all >= self.most {
            return Err(Error::refused(Code::Unavailable, "this server is full; try again soon"));
        }
        let neighbours = present.by_network.entry(network).or_default();
        if referee.policy.limits_rates && *neighbours >= self.most_from_one_address {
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
