//! What a running request shares with whoever watches it: progress, figures and a stop flag.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::runtime::host::Instant;

/// A handle on running requests, for another thread to watch or cancel them.
///
/// Clones are handles on the same requests. [`Options::monitor`](crate::Options::monitor) attaches one.
///
/// ```
/// use knightsat::{Limit, Monitor, Options, Outcome, Problem, Stop, solve};
///
/// let monitor = Monitor::default();
/// monitor.cancel();
/// let outcome = solve(&Problem::board(8, 8).build()?, &Options::default().monitor(&monitor))?;
/// assert!(matches!(outcome, Outcome::Unknown(Stop { limit: Limit::Interrupted, .. })));
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    shared: Arc<Shared>,
    /// It only passes on the stop flag.
    is_muted: bool,
}

#[derive(Debug, Default)]
struct Shared {
    is_cancelled: AtomicBool,
    record: Mutex<(Progress, Statistics)>,
}

/// What a request is doing now.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// A few words, such as "sweeping".
    pub activity: &'static str,
    /// The steps of that activity so far.
    pub done: u64,
    /// Its steps in all, if they are known.
    pub total: Option<u64>,
    /// For a count that runs in passes: how many are done, and an estimate of the time that the rest will take.
    pub passes: Option<(usize, Duration)>,
    /// For [`best`](crate::best): the value of the best tour so far.
    pub value: Option<i64>,
    /// For [`best`](crate::best): the bound that is proven so far.
    pub bound: Option<i64>,
}

/// Sizes and times, in the order of their first mention. Their names may change between releases.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// Figures such as "variables" and "SAT calls".
    pub figures: Vec<(&'static str, u64)>,
    /// The time of each activity, with that of the activities inside it.
    pub times: Vec<(&'static str, Duration)>,
}

impl Monitor {
    /// Makes the requests stop soon, at [`Limit::Interrupted`](crate::Limit::Interrupted). Later ones stop at once.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Ordering::Relaxed)
    }

    /// What is being done now.
    pub fn progress(&self) -> Progress {
        self.record().0
    }

    /// The totals of all requests so far.
    pub fn statistics(&self) -> Statistics {
        if self.is_muted { Statistics::default() } else { self.record().1.clone() }
    }

    fn record(&self) -> MutexGuard<'_, (Progress, Statistics)> {
        self.shared.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A handle for work that is too brief to be worth a lock and a clock.
    pub(crate) fn muted(&self) -> Self {
        Self { is_muted: true, ..self.clone() }
    }

    fn note(&self, change: impl FnOnce(&mut (Progress, Statistics))) {
        if !self.is_muted {
            change(&mut self.record());
        }
    }

    pub(crate) fn set_progress(&self, activity: &'static str, done: u64, total: Option<u64>) {
        self.note(|record| record.0 = Progress { activity, done, total, ..record.0 });
    }

    pub(crate) fn set_passes(&self, passes: Option<(usize, Duration)>) {
        self.note(|record| record.0.passes = passes);
    }

    pub(crate) fn set_incumbent(&self, value: Option<i64>, bound: Option<i64>) {
        self.note(|record| record.0 = Progress { value, bound, ..record.0 });
    }

    pub(crate) fn add(&self, figure: &'static str, amount: usize) {
        self.note(|record| *entry(&mut record.1.figures, figure) += amount as u64);
    }

    pub(crate) fn peak(&self, figure: &'static str, amount: usize) {
        self.note(|record| {
            let peak = entry(&mut record.1.figures, figure);
            *peak = (*peak).max(amount as u64);
        });
    }

    /// Runs one activity, and adds its duration to that activity's total.
    pub(crate) fn time<T>(&self, activity: &'static str, work: impl FnOnce() -> T) -> T {
        if self.is_muted {
            return work();
        }
        self.set_progress(activity, 0, None);
        let began = Instant::now();
        let result = work();
        *entry(&mut self.record().1.times, activity) += began.elapsed();
        result
    }
}

fn entry<'a, T: Default>(list: &'a mut Vec<(&'static str, T)>, name: &'static str) -> &'a mut T {
    let index = list.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
        list.push((name, T::default()));
        list.len() - 1
    });
    &mut list[index].1
}
