//! How much memory the process has, and how much more it may take. `None` means no cap, or unknown.

use std::{fs, path::Path};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What the machine can give without swapping.
pub(crate) fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&available| available > 0)
}

/// What all threads of the process hold now. Under `ulimit`, memory counts once it is mapped, and
/// otherwise only once it is used.
pub(crate) fn held() -> Option<u64> {
    let capped = address_space_caps().into_iter().filter(|(cap, _)| cap.is_some());
    capped.filter_map(|(_, usage)| mapped(usage)).min().or_else(resident)
}

fn resident() -> Option<u64> {
    let (pid, mut system) = (sysinfo::get_current_pid().ok()?, System::new().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(sysinfo::Process::memory)
}

/// What the process can take before it is killed for passing a container's or a batch job's cap.
pub(crate) fn job_left() -> Option<u64> {
    let granted = super::slurm::memory().map(|bytes| bytes.saturating_sub(resident().unwrap_or(0)));
    super::cgroup::memory_left(Path::new("/proc/self")).into_iter().chain(granted).min()
}

/// What the process can map before `ulimit -v` or `ulimit -d` makes an allocation fail.
/// Without such a cap, asking costs only two system calls.
pub(crate) fn address_space_left() -> Option<u64> {
    address_space_caps()
        .into_iter()
        .filter_map(|(cap, usage)| Some(cap?.saturating_sub(mapped(usage).unwrap_or(0))))
        .min()
}

/// Each cap, with the name of what it counts in `/proc/self/status`.
#[cfg(all(unix, not(target_os = "openbsd")))]
fn address_space_caps() -> [(Option<u64>, &'static str); 2] {
    use rustix::process::{Resource, getrlimit};
    [(getrlimit(Resource::As).current, "VmSize:"), (getrlimit(Resource::Data).current, "VmData:")]
}

#[cfg(not(all(unix, not(target_os = "openbsd"))))]
fn address_space_caps() -> [(Option<u64>, &'static str); 0] {
    []
}

fn mapped(usage: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    super::cgroup::figure(&status, usage).map(|kibibytes| kibibytes << 10)
}
