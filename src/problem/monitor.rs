//! What a running request shares with whoever watches it: progress, figures and a stop flag.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::host::Instant;

#[derive(Debug, Default)]
pub(crate) struct Monitor {
    pub interrupted: Arc<AtomicBool>,
    record: Mutex<Record>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// What is being done now.
    pub activity: &'static str,
    pub done: u64,
    pub total: Option<u64>,
    /// Named figures, in the order of their first mention.
    pub figures: Vec<(&'static str, u64)>,
    pub times: Vec<(&'static str, Duration)>,
}

impl Monitor {
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn progress(&self, activity: &'static str, done: u64, total: Option<u64>) {
        let mut record = self.record();
        (record.activity, record.done, record.total) = (activity, done, total);
    }

    pub fn add(&self, figure: &'static str, amount: usize) {
        *entry(&mut self.record().figures, figure) += amount as u64;
    }

    pub fn peak(&self, figure: &'static str, amount: usize) {
        let mut record = self.record();
        let peak = entry(&mut record.figures, figure);
        *peak = (*peak).max(amount as u64);
    }

    /// Runs one activity, and adds its duration to that activity's total.
    pub fn time<T>(&self, activity: &'static str, work: impl FnOnce() -> T) -> T {
        self.progress(activity, 0, None);
        let began = Instant::now();
        let result = work();
        *entry(&mut self.record().times, activity) += began.elapsed();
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
