//! The time and memory that a request may use. Engines ask as they go; nothing watches them.

use std::{
    io::{self, Write},
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Error, Limit, Monitor, Options, Result, bytes};

/// Any machine has this much, so a small problem never asks the system.
const ALWAYS_AVAILABLE: u64 = 32 << 20;
const LIMIT_IF_UNKNOWN: u64 = 4 << 30;

#[derive(Clone, Debug)]
pub(crate) struct Budget {
    began: Instant,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    /// What the host program held before, which is not charged to the request.
    resident_before: u64,
    pub monitor: Arc<Monitor>,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        Self {
            began: Instant::now(),
            time_limit: options.time_limit,
            memory_limit: options.memory_limit,
            resident_before: options.memory_limit.map_or(0, |_| resident_memory()),
            monitor: Arc::default(),
        }
    }

    pub fn unlimited() -> Self {
        Self::new(&Options::default())
    }

    /// This budget, with a time limit from now if it has none.
    pub fn or_within(&self, limit: Duration) -> Self {
        match self.time_limit {
            Some(_) => self.clone(),
            None => Self { began: Instant::now(), time_limit: Some(limit), ..self.clone() },
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Fails once the time is up or the user has interrupted.
    pub fn check(&self) -> Result<()> {
        self.check_ahead(Duration::ZERO)
    }

    /// [`check`](Self::check) for work that takes `wind_down` to stop.
    pub fn check_ahead(&self, wind_down: Duration) -> Result<()> {
        if self.monitor.is_interrupted() {
            return Err(Error::gave_up(Limit::Interrupted, "interrupted"));
        }
        match self.time_limit {
            Some(limit) if self.elapsed() + wind_down >= limit => {
                Err(Error::gave_up(Limit::Time, format!("the time limit of {} s was reached", limit.as_secs_f64())))
            }
            _ => Ok(()),
        }
    }

    /// [`check`](Self::check) for a hot loop: it looks only at every 1024th `turn`.
    #[inline]
    pub fn poll(&self, turn: usize) -> Result<()> {
        if turn % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    pub fn guard<W>(&self, inner: W) -> Guarded<'_, W> {
        Guarded { inner, budget: self }
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory_limit.unwrap_or_else(default_memory_limit)
    }

    /// Fails if an estimate of what `purpose` needs is past the memory limit.
    pub fn afford(&self, needed: u64, purpose: &str) -> Result<()> {
        if (self.memory_limit.is_none() && needed <= ALWAYS_AVAILABLE) || needed <= self.memory_limit() {
            return Ok(());
        }
        // A running total that has only just passed the limit says nothing about the whole.
        let estimate =
            if needed / 2 > self.memory_limit() { format!(": {} or more", bytes(needed)) } else { String::new() };
        let limit = bytes(self.memory_limit());
        Err(Error::gave_up(Limit::Memory, format!("{purpose} needs more memory than the limit of {limit}{estimate}")))
    }

    /// Fails if the process has grown past the limit. For growth that cannot be estimated.
    pub fn check_resident(&self, purpose: &str) -> Result<()> {
        self.afford(resident_memory().saturating_sub(self.resident_before), purpose)
    }
}

/// Three quarters of what is available, to the container if there is one.
fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| available_memory().map_or(LIMIT_IF_UNKNOWN, |available| available / 4 * 3))
}

fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(container)).filter(|&available| available > 0)
}

fn resident_memory() -> u64 {
    let (Ok(pid), Ok(mut system)) = (sysinfo::get_current_pid(), System::new()) else { return 0 };
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map_or(0, sysinfo::Process::memory)
}

/// A writer that fails once its budget is spent. [`Error::io`] recovers the limit from the failure.
pub(crate) struct Guarded<'a, W> {
    inner: W,
    budget: &'a Budget,
}

impl<W: Write> Write for Guarded<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
