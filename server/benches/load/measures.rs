//! Times and their spread, and what Linux says of a process.

use std::fmt;
use std::fs;
use std::time::Duration;

pub(crate) struct Spread(Vec<Duration>);

impl FromIterator<Duration> for Spread {
    fn from_iter<Times: IntoIterator<Item = Duration>>(times: Times) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort_unstable();
        Self(times)
    }
}

impl Spread {
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// The time that so many `percent` are within.
    pub(crate) fn ms(&self, percent: usize) -> f64 {
        let place = (self.0.len() * percent).div_ceil(100).saturating_sub(1);
        self.0.get(place).map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0)
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, p99, most] = [50, 99, 100].map(|percent| self.ms(percent));
        write!(formatter, "median {median:.1} ms, p99 {p99:.1} ms, most {most:.1} ms")
    }
}

/// That of all its threads, or none if it has ended.
pub(crate) fn cpu_time(process: u32) -> Duration {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let time = |thread: fs::DirEntry| {
        let text = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        text.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    threads.filter_map(time).sum()
}

/// The most memory that it has had resident.
pub(crate) fn peak_megabytes(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    kibibytes.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
