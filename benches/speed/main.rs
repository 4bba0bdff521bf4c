//! Speed and size, each beside its baseline in one run. They need Linux's `/proc`.
//!
//! `cargo bench --bench speed -- [terminal] [engine] [store]`

#[cfg(target_os = "linux")]
#[path = "."]
mod linux {
    mod baseline;
    mod engine;
    mod store;
    #[path = "../../tests/support/mod.rs"]
    mod support;
    mod terminal;

    pub(crate) const PARTS: [(&str, fn()); 3] =
        [("terminal", terminal::run), ("engine", engine::run), ("store", store::run)];

    fn median(mut values: Vec<f64>) -> f64 {
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    }

    /// The median of the milliseconds that `work` takes.
    fn time_ms(runs: usize, mut work: impl FnMut()) -> f64 {
        let run = |_| {
            let start = std::time::Instant::now();
            work();
            start.elapsed().as_secs_f64() * 1e3
        };
        median((0..runs).map(run).collect())
    }
}

fn main() {
    #[cfg(target_os = "linux")]
    {
        let chosen: Vec<String> =
            std::env::args().skip(1).filter(|word| word != "--bench").collect();
        for (name, run) in linux::PARTS {
            if chosen.is_empty() || chosen.iter().any(|word| word == name) {
                println!("\n== {name}");
                run();
            }
        }
    }
}
