//! Runs the library on a thread of its own, while the caller waits without the interpreter lock.
//!
//! Python handles signals only on its main thread, so that thread must stay free to look for Ctrl-C.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use knightsat::{Error, Monitor, Options};
use pyo3::prelude::*;

use crate::error::{InternalError, exception};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// How long cancelled work has to end an outside solver and remove its drafts. Work that takes longer,
/// such as a blocked read, is left to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// As much as the program has on its main thread.
const STACK_BYTES: usize = 8 << 20;

/// A thread that sends results. Dropping it cancels the work.
pub struct Worker<T> {
    results: Receiver<Result<T, Error>>,
    monitor: Monitor,
}

/// Does one piece of work.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Options) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let mut worker = Worker::start(options, |options, results| drop(results.send(work(options))))?;
    worker.wait(py)
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(
        options: Options,
        work: impl FnOnce(&Options, &Sender<Result<T, Error>>) + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, results), monitor) = (mpsc::channel(), Monitor::default());
        let options = options.monitor(&monitor);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&options, &sender))?;
        Ok(Self { results, monitor })
    }

    /// The next result, or the exception of a signal's handler.
    pub fn wait(&mut self, py: Python<'_>) -> PyResult<T> {
        loop {
            match self.receive(py, SIGNAL_INTERVAL) {
                Ok(result) => return result.map_err(exception),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(InternalError::new_err("internal fault: the work ended with no answer"));
                }
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                    self.monitor.cancel();
                    let _ = self.receive(py, GRACE);
                })?,
            }
        }
    }

    fn receive(&mut self, py: Python<'_>, patience: Duration) -> Result<Result<T, Error>, RecvTimeoutError> {
        let results = &mut self.results;
        // Another Python thread may be slow to hand the lock back, so it is kept if a result is waiting.
        results.try_recv().or_else(|_| py.detach(move || results.recv_timeout(patience)))
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
