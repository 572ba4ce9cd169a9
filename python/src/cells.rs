//! Cells as Python sees them.

use knightsat::{Cell, Problem};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyList, PyTuple},
};

/// A cell of a problem. It becomes its coordinates, or the name of a vertex.
pub struct Named<'a>(pub &'a Problem, pub Cell);

impl<'py> IntoPyObject<'py> for Named<'_> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.1 {
            Cell::Square(row, col) => (row, col).into_bound_py_any(py),
            Cell::Point(point) => PyTuple::new(py, point.coordinates()).map(Bound::into_any),
            vertex => self.0.name(vertex).into_bound_py_any(py),
        }
    }
}

pub fn list<'py>(
    py: Python<'py>,
    problem: &Problem,
    cells: impl ExactSizeIterator<Item = Cell>,
) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, cells.map(|cell| Named(problem, cell)))
}
