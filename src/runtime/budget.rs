//! The time and memory that a request may use. Engines ask as they go; nothing watches them.

use std::{
    io::{self, Write},
    sync::{Arc, OnceLock},
    time::Duration,
};

use super::{Clock, Error, Limit, Monitor, Options, Result, Work, bytes, host::memory};
use crate::runtime::host::Instant;

/// A request that needs no more than this never asks the system what it has.
const SMALL: u64 = 4 << 20;
const LIMIT_IF_UNKNOWN: u64 = 4 << 30;
/// How often a [`Meter`] looks at the process while its bound grows by the whole limit.
const LOOKS_PER_LIMIT: u64 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Budget {
    began: Instant,
    time_limit: Option<Duration>,
    stated_memory_limit: Option<u64>,
    /// Settled at first need, and then the same for the whole request.
    memory_limit: Arc<OnceLock<MemoryLimit>>,
    /// Present in a race.
    clock: Option<Clock>,
    /// Whether a CNF is only written or read, and never loaded into a solver.
    pub is_without_solver: bool,
    pub monitor: Monitor,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        let budget = Self {
            began: options.began.unwrap_or_else(Instant::now),
            time_limit: options.time_limit,
            stated_memory_limit: options.memory_limit,
            memory_limit: Arc::default(),
            clock: None,
            is_without_solver: false,
            monitor: options.monitor.clone().unwrap_or_default(),
        };
        // Under `ulimit -v`, even a small need may be too much.
        if memory::address_space_left().is_some() {
            budget.memory_limit();
        }
        budget
    }

    pub fn unlimited() -> Self {
        Self::new(&Options::default())
    }

    pub fn without_solver(self) -> Self {
        Self { is_without_solver: true, ..self }
    }

    /// This budget, with a time limit from now if it has none.
    pub fn or_within(&self, limit: Duration) -> Self {
        match self.time_limit {
            Some(_) => self.clone(),
            None => Self { began: Instant::now(), time_limit: Some(limit), ..self.clone() },
        }
    }

    /// This budget for one of several threads, with its share of the memory and no record of its work.
    pub fn share(&self, threads: usize) -> Self {
        let limit = self.settled_memory_limit();
        let share = MemoryLimit { bytes: limit.bytes / threads as u64, ..*limit };
        Self { memory_limit: Arc::new(share.into()), monitor: self.monitor.muted(), ..self.clone() }
    }

    /// This budget for one of the two runners of a race, which stops when its clock is too late.
    pub fn racing(&self, clock: &Clock) -> Self {
        Self { clock: Some(clock.clone()), monitor: self.monitor.clone(), ..self.share(2) }
    }

    /// Notes some work that was done.
    pub fn note(&self, work: Work, units: u64) {
        self.monitor.add(work.figure(), units as usize);
        self.clock.iter().for_each(|clock| clock.advance(work, units));
    }

    /// This budget, with no more than that much time left.
    pub fn at_most(&self, time: Duration) -> Self {
        let limit = self.elapsed() + time;
        Self { time_limit: Some(self.time_limit.map_or(limit, |stated| stated.min(limit))), ..self.clone() }
    }

    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.time_limit?.saturating_sub(self.elapsed()))
    }

    /// Fails once the time is up or the user has interrupted.
    pub fn check(&self) -> Result<()> {
        self.check_ahead(Duration::ZERO)
    }

    /// [`check`](Self::check) for work that takes `wind_down` to stop.
    pub fn check_ahead(&self, wind_down: Duration) -> Result<()> {
        if self.monitor.is_cancelled() || self.clock.as_ref().is_some_and(Clock::is_too_late) {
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
        self.settled_memory_limit().bytes
    }

    fn settled_memory_limit(&self) -> &MemoryLimit {
        self.memory_limit.get_or_init(|| MemoryLimit::new(self.stated_memory_limit))
    }

    /// Fails if an estimate of what `purpose` needs is past the memory limit.
    pub fn afford(&self, needed: u64, purpose: &str) -> Result<()> {
        let is_small = needed <= SMALL.min(self.stated_memory_limit.unwrap_or(SMALL));
        if (is_small && self.memory_limit.get().is_none()) || needed <= self.memory_limit() {
            return Ok(());
        }
        let limit = self.settled_memory_limit();
        let origin = if limit.is_from_a_cap { " that the system's cap on this process leaves" } else { "" };
        // A running total that has only just passed the limit says nothing about the whole.
        let estimate = if needed / 2 > limit.bytes { format!(": {} or more", bytes(needed)) } else { String::new() };
        let message = format!("{purpose} needs more memory than the limit of {}{origin}{estimate}", bytes(limit.bytes));
        Err(Error::gave_up(Limit::Memory, message))
    }
}

#[derive(Debug)]
struct MemoryLimit {
    bytes: u64,
    is_from_a_cap: bool,
}

impl MemoryLimit {
    /// The stated limit, or else three quarters of what is available. Passing a cap on the process
    /// would end it, so the limit stays well below any.
    fn new(stated: Option<u64>) -> Self {
        let most_of = |bytes: u64| bytes / 4 * 3;
        let wanted = stated.or_else(|| memory::available().map(most_of)).unwrap_or(LIMIT_IF_UNKNOWN);
        // Estimates are of memory in use, and a growing list maps up to twice what it uses.
        let caps = [memory::job_left().map(most_of), memory::address_space_left().map(|left| left / 2)];
        let bytes = caps.into_iter().flatten().fold(wanted, u64::min);
        Self { bytes, is_from_a_cap: bytes < wanted }
    }
}

/// Holds to the memory limit a structure that cannot tell its size, but only a generous bound on it.
///
/// The process's growth is a second bound. It is closer, unless the host program's other threads
/// allocate meanwhile. The structure is charged the smaller of the two.
#[derive(Default)]
pub(crate) struct Meter {
    bound: u64,
    /// The bound at which to look at the process again.
    next_look: u64,
    /// The process's size when the structure stopped being small.
    baseline: Option<u64>,
}

impl Meter {
    /// Call it before the structure grows by at most that many bytes.
    pub fn grow(&mut self, at_most: u64, purpose: &str, budget: &Budget) -> Result<()> {
        let before = self.bound;
        self.bound += at_most;
        if self.bound <= self.next_look || (self.bound <= SMALL && budget.afford(self.bound, purpose).is_ok()) {
            return Ok(());
        }
        let growth = memory::held().map(|now| now.saturating_sub(*self.baseline.get_or_insert(now)));
        let size = growth.map_or(before, |growth| growth.min(before));
        budget.afford(size, purpose)?;
        self.next_look = before + budget.memory_limit() / LOOKS_PER_LIMIT;
        Ok(())
    }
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
