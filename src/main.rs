//! The `tilereel` command with the built-in games. `examples/pig.rs` is the same with one more.

fn main() -> std::process::ExitCode {
    tilereel::run()
}
