//! The library's answers, each with the problem that names its cells.

use std::sync::Arc;

use knightsat::{Error, Key, Outcome, Problem};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyList};

use crate::cells::{self, Named};

#[pyclass(frozen, module = "knightsat._native")]
pub struct Tour {
    problem: Problem,
    pub tour: knightsat::Tour,
}

impl Tour {
    pub fn new(problem: &Problem, tour: knightsat::Tour) -> Self {
        Self { problem: problem.clone(), tour }
    }
}

#[pymethods]
impl Tour {
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        cells::list(py, &self.problem, self.tour.cells())
    }

    #[getter]
    fn engine(&self) -> String {
        self.tour.engine().to_string()
    }

    #[getter]
    fn is_uniform(&self) -> Option<bool> {
        self.tour.is_uniform()
    }

    #[getter]
    fn same_as(&self) -> Option<usize> {
        self.tour.marks()?.same_as
    }

    #[getter]
    fn is_symmetric(&self) -> Option<bool> {
        Some(self.tour.marks()?.is_symmetric)
    }
}

#[pyclass(frozen, module = "knightsat._native")]
pub struct Reason {
    problem: Problem,
    pub reason: knightsat::Reason,
}

#[pymethods]
impl Reason {
    #[getter]
    fn kind(&self) -> String {
        json_name(self.reason.kind())
    }

    #[getter]
    fn text(&self) -> String {
        self.reason.to_string()
    }

    #[getter]
    fn is_outside_claim(&self) -> bool {
        self.reason.is_outside_claim()
    }

    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        cells::list(py, &self.problem, self.reason.cells())
    }

    #[getter]
    fn conflict(&self) -> Option<Vec<&str>> {
        Some(self.reason.conflict()?.givens().iter().map(|given| given.option()).collect())
    }

    #[getter]
    fn weights(&self) -> Vec<(Named<'_>, i32)> {
        self.reason.weights().map(|(cell, weight)| (Named(&self.problem, cell), weight)).collect()
    }

    #[getter]
    fn groups<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyList>, u32)>> {
        let group = |(cells, weight): (Vec<_>, _)| Ok((cells::list(py, &self.problem, cells.into_iter())?, weight));
        self.reason.groups().map(group).collect()
    }
}

/// The answer of `solve`.
#[pyclass(frozen, module = "knightsat._native")]
pub struct Report {
    problem: Problem,
    pub outcome: Outcome,
    shortfall: Option<String>,
}

impl Report {
    pub fn new(problem: &Problem, outcome: Outcome, shortfall: Option<Error>) -> Self {
        Self { problem: problem.clone(), outcome, shortfall: shortfall.map(|error| error.to_string()) }
    }
}

#[pymethods]
impl Report {
    #[getter]
    fn status(&self) -> &str {
        match self.outcome {
            Outcome::Found(_) => "found",
            Outcome::Impossible(_) => "impossible",
            Outcome::Unknown(_) => "unknown",
        }
    }

    #[getter]
    fn tour(&self) -> Option<Tour> {
        let Outcome::Found(tour) = &self.outcome else { return None };
        Some(Tour::new(&self.problem, tour.clone()))
    }

    #[getter]
    fn reason(&self) -> Option<Reason> {
        let Outcome::Impossible(reason) = &self.outcome else { return None };
        Some(Reason { problem: self.problem.clone(), reason: reason.clone() })
    }

    #[getter]
    fn limit(&self) -> Option<String> {
        let Outcome::Unknown(stop) = &self.outcome else { return None };
        Some(stop.limit.to_string())
    }

    #[getter]
    fn engine(&self) -> Option<String> {
        Some(self.outcome.engine()?.to_string())
    }

    #[getter]
    fn is_cross_checked(&self) -> bool {
        self.outcome.cross_check().has_agreed()
    }

    #[getter]
    fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }

    #[getter]
    fn proof_format(&self) -> Option<String> {
        let Outcome::Impossible(reason) = &self.outcome else { return None };
        Some(reason.proof_format()?.to_string())
    }
}

#[pyclass(frozen, module = "knightsat._native")]
pub struct Best {
    problem: Problem,
    pub best: Arc<knightsat::Best>,
    #[pyo3(get)]
    shortfall: Option<String>,
}

impl Best {
    pub fn new(problem: &Problem, best: knightsat::Best, shortfall: Option<knightsat::Error>) -> Self {
        Self {
            problem: problem.clone(),
            best: best.into(),
            shortfall: shortfall.map(|shortfall| shortfall.to_string()),
        }
    }
}

#[pymethods]
impl Best {
    #[getter]
    fn status(&self) -> &str {
        match *self.best {
            knightsat::Best::Optimal(_) => "optimal",
            knightsat::Best::Found(..) => "found",
            knightsat::Best::Impossible(_) => "impossible",
            knightsat::Best::Unknown(_) => "unknown",
        }
    }

    #[getter]
    fn tour(&self) -> Option<Tour> {
        Some(Tour::new(&self.problem, self.best.record()?.tour().clone()))
    }

    #[getter]
    fn reason(&self) -> Option<Reason> {
        let knightsat::Best::Impossible(reason) = &*self.best else { return None };
        Some(Reason { problem: self.problem.clone(), reason: reason.clone() })
    }

    #[getter]
    fn limit(&self) -> Option<String> {
        Some(self.best.limit()?.to_string())
    }

    #[getter]
    fn value(&self) -> Option<i64> {
        Some(self.best.record()?.value())
    }

    #[getter]
    fn bound(&self) -> Option<i64> {
        Some(self.best.record()?.bound())
    }

    #[getter]
    fn proven_bound(&self) -> Option<i64> {
        self.best.record()?.proven_bound()
    }

    #[getter]
    fn bound_kind(&self) -> Option<String> {
        Some(json_name(self.best.record()?.bound_kind()))
    }

    #[getter]
    fn bound_cells(&self) -> Vec<Named<'_>> {
        let cells = self.best.record().into_iter().flat_map(|record| record.bound_cells());
        cells.map(|cell| Named(&self.problem, cell)).collect()
    }
}

/// A value, or the one or two cells of any other key, with the digits of its count.
type Row<'py> = (Bound<'py, PyAny>, String);

#[pyclass(frozen, module = "knightsat._native")]
pub struct Count {
    problem: Problem,
    pub count: knightsat::Count,
}

impl Count {
    pub fn new(problem: &Problem, count: knightsat::Count) -> Self {
        Self { problem: problem.clone(), count }
    }
}

#[pymethods]
impl Count {
    #[getter]
    fn digits(&self) -> String {
        self.count.to_string()
    }

    /// The limit that cut its cross-check short.
    #[getter]
    fn shortfall(&self) -> Option<&str> {
        Some(&self.count.cross_check().stop()?.detail)
    }

    /// `None` unless it is split.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Row<'py>>>> {
        let cells = |cells: &[_]| cells::list(py, &self.problem, cells.iter().copied()).map(Bound::into_any);
        let key = |key| match key {
            Key::Value(value) => value.into_bound_py_any(py),
            Key::Move(from, to) => cells(&[from, to]),
            Key::Cell(cell) => cells(&[cell]),
            _ => cells(&[]),
        };
        self.count.split().map(|rows| rows.map(|(row, tours)| Ok((key(row)?, tours.to_string()))).collect()).transpose()
    }
}

/// The word that JSON has for a kind of reason or bound.
fn json_name(kind: impl serde::Serialize) -> String {
    serde_json::to_value(kind).ok().and_then(|word| word.as_str().map(str::to_owned)).unwrap_or_default()
}
