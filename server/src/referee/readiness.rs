//! Whether this instance should be sent requests.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::time::{sleep, timeout};

use super::Referee;

const BETWEEN_CHECKS: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(3);

impl Referee {
    /// Why it should not, if so. Asking costs the database nothing.
    pub(crate) fn why_unready(&self) -> Option<&'static str> {
        if self.shutdown.has_begun() {
            Some("stopping")
        } else if self.metrics.database_up.get() == 0 {
            Some("the database does not answer")
        } else {
            None
        }
    }

    pub(super) async fn check_database(self: Arc<Self>) {
        loop {
            sleep(BETWEEN_CHECKS).await;
            let answer = timeout(PATIENCE, self.storage.check()).await.context("it takes too long");
            let (answer, was_up) = (answer.flatten(), self.metrics.database_up.get() == 1);
            self.metrics.database_up.set(answer.is_ok().into());
            match answer {
                Ok(()) if !was_up => tracing::info!("the database answers again"),
                Err(error) if was_up => {
                    tracing::error!(error = format!("{error:#}"), "the database does not answer");
                }
                _ => {}
            }
        }
    }
}
