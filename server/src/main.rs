//! The `tilereel-server` command.

/// A move makes many small allocations, and often frees them on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tilereel_server::main()
}
