//! Lists tours as Python asks for them.

use std::sync::{
    Mutex, PoisonError,
    mpsc::{self, Sender},
};

use knightsat::{Options, Problem};
use pyo3::prelude::*;

use crate::{answers::Tour, work::Worker};

/// Waking the worker costs more than a tour, so it is asked for this share of the tours so far at once.
const TAKEN_FOR_ONE_AHEAD: usize = 16;
const MOST_AHEAD: usize = 256;

#[pyclass(module = "knightsat._native")]
pub struct Listing {
    /// Python's objects must be `Sync`.
    worker: Mutex<Worker<Option<Tour>>>,
    orders: Sender<usize>,
    taken: usize,
    ordered: usize,
}

impl Listing {
    pub fn start(problem: Problem, options: Options, limit: usize) -> PyResult<Self> {
        let (orders, amounts) = mpsc::channel();
        let worker = Worker::start(options, move |options, results| {
            let mut tours = knightsat::tours(&problem, options).take(limit);
            for _ in amounts.iter().flat_map(|amount| 0..amount) {
                let _ = results.send(tours.next().transpose().map(|tour| Some(Tour::new(&problem, tour?))));
            }
        })?;
        Ok(Self { worker: worker.into(), orders, taken: 0, ordered: 0 })
    }
}

#[pymethods]
impl Listing {
    fn __iter__(listing: PyRef<'_, Self>) -> PyRef<'_, Self> {
        listing
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Tour>> {
        if self.taken == self.ordered {
            let amount = (self.taken / TAKEN_FOR_ONE_AHEAD).clamp(1, MOST_AHEAD);
            // If the worker has died, waiting for it says so.
            let _ = self.orders.send(amount);
            self.ordered += amount;
        }
        self.taken += 1;
        self.worker.get_mut().unwrap_or_else(PoisonError::into_inner).wait(py)
    }
}
