//! The `knightsat` program.

mod cli;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_under_a_tight_cap();
    cli::run(std::env::args_os()).into()
}

/// glibc reserves 64 MiB of address space for each thread's heap, which leaves the work little or nothing of a small
/// `ulimit -v`. It reads the variable that stops this only when a program starts, so the program starts again.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn share_one_heap_under_a_tight_cap() {
    use std::{env, os::unix::process::CommandExt, process::Command};

    use rustix::process::{Resource, getrlimit};

    const HEAPS: &str = "MALLOC_ARENA_MAX";
    const TIGHT_CAP: u64 = 1 << 30;
    if getrlimit(Resource::As).current.is_some_and(|cap| cap < TIGHT_CAP)
        && env::var_os(HEAPS).is_none()
        && let Ok(program) = env::current_exe()
    {
        // This returns only if it fails, and then the work makes do with less.
        let _ = Command::new(program).args(env::args_os().skip(1)).env(HEAPS, "1").exec();
    }
}
