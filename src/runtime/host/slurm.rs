//! What Slurm has granted to this job. Some clusters enforce it by no control group, but kill a job that is seen
//! to pass it, so the variables that Slurm sets are the only sign.

/// The job's bytes on this node.
pub(super) fn memory() -> Option<u64> {
    let by_core = || number("SLURM_MEM_PER_CPU")?.checked_mul(cores().unwrap_or(1) as u64);
    number("SLURM_MEM_PER_NODE").or_else(by_core)?.checked_mul(1 << 20)
}

/// The cores of this task.
pub(super) fn cores() -> Option<usize> {
    number("SLURM_CPUS_PER_TASK").or_else(|| number("SLURM_CPUS_ON_NODE")).map(|cores| cores as usize)
}

/// 0 stands for all that the node has.
fn number(variable: &str) -> Option<u64> {
    std::env::var(variable).ok()?.parse().ok().filter(|&number| number > 0)
}
