//! What the library asks of the machine: clocks, threads, memory probes and child processes.
//!
//! No other module of the library asks for these itself, and each has a stand-in where it is
//! missing, as in WebAssembly: the work runs on the calling thread, a probe answers "unknown", and
//! starting a program is an error.

mod cgroup;
mod child;
pub(crate) mod memory;
mod slurm;
mod threads;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

pub(crate) use child::Child;
pub(crate) use threads::{Threads, on_threads};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use web_time::Instant;
