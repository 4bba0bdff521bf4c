//! The `tilereel-server` command.

fn main() -> std::process::ExitCode {
    tilereel_server::main()
}
