//! What an instance counts, for Prometheus. No label holds a name, an address or a game.

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts,
    Registry, Result, TextEncoder,
};

const SECONDS: [f64; 11] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0];

/// Its clones count together.
#[derive(Clone)]
pub(crate) struct Metrics {
    registry: Registry,
    connections: IntGaugeVec,
    /// By method, route and status.
    pub(crate) request_seconds: HistogramVec,
    pub(crate) requests: IntGauge,
    pub(crate) streams: IntGauge,
    pub(crate) visits: IntGauge,
    pub(crate) moves: IntCounter,
    pub(crate) move_reads: IntCounter,
    /// By whether they "started" or "finished".
    pub(crate) games: IntCounterVec,
    pub(crate) commit_seconds: Histogram,
    pub(crate) commit_requests: IntCounter,
    pub(crate) commit_failures: IntCounter,
    pub(crate) database_up: IntGauge,
}

/// Counts as one in a gauge until it is dropped.
pub(crate) struct Counted(IntGauge);

impl Metrics {
    pub(crate) fn new() -> Result<Self> {
        let registry = Registry::new_custom(Some("tilereel".into()), None)?;
        let gauge = |name, help| add(&registry, IntGauge::new(name, help));
        let counter = |name, help| add(&registry, IntCounter::new(name, help));
        let seconds = |name, help| HistogramOpts::new(name, help).buckets(SECONDS.into());

        let connections = Opts::new("connections", "Open connections.");
        let games = Opts::new("games_total", "Games that were started or finished.");
        let requests = seconds("request_seconds", "Time from a whole request to its answer.");
        let commits = seconds("commit_seconds", "Time to make a group of moves durable.");
        Ok(Self {
            connections: add(&registry, IntGaugeVec::new(connections, &["protocol"]))?,
            request_seconds: add(
                &registry,
                HistogramVec::new(requests, &["method", "route", "status"]),
            )?,
            requests: gauge("requests", "Requests that are being answered.")?,
            streams: gauge("streams", "Open streams of games.")?,
            visits: gauge("visits", "Visitors whose screens run here.")?,
            moves: counter("moves_total", "Moves that were stored.")?,
            move_reads: counter(
                "move_reads_total",
                "Requests with moves for which the database was read first.",
            )?,
            games: add(&registry, IntCounterVec::new(games, &["event"]))?,
            commit_seconds: add(&registry, Histogram::with_opts(commits))?,
            commit_requests: counter("commit_requests_total", "Requests in groups of moves.")?,
            commit_failures: counter("commit_failures_total", "Groups of moves that failed.")?,
            database_up: gauge("database_up", "1 if the database answered the latest check.")?,
            registry,
        })
    }

    pub(crate) fn connection(&self, protocol: &'static str) -> Counted {
        Counted::among(&self.connections.with_label_values(&[protocol]))
    }

    /// In Prometheus's text format.
    pub(crate) fn text(&self) -> Result<String> {
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}

fn add<T: Collector + Clone + 'static>(registry: &Registry, metric: Result<T>) -> Result<T> {
    let metric = metric?;
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

impl Counted {
    pub(crate) fn among(gauge: &IntGauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
