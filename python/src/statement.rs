//! A problem while it is being stated.

use std::{path::PathBuf, sync::Arc};

use knightsat::{Error, ProblemBuilder, Reader, keywords::Argument, series::Content};
use pyo3::prelude::*;

use crate::{error::exception, settings::Settings, work};

#[pyclass(frozen, module = "knightsat._native")]
pub struct Statement(pub Arc<ProblemBuilder>);

impl Statement {
    fn read(
        py: Python<'_>,
        Settings(settings): Settings,
        open: impl FnOnce(&Reader) -> Result<Content<'static>, Error> + Send + 'static,
    ) -> PyResult<Vec<Self>> {
        work::run(py, settings.options, move |_| match open(&settings.reader)? {
            Content::Problem(builder) => Ok(vec![Self(builder.into())]),
            Content::Grids(grids) => Ok(grids.into_iter().map(|grid| Self(grid.into())).collect()),
            Content::Graphs(_) => Err(Error::Input(
                "these are many graphs: give one at a time, or use the knightsat command, which answers for each"
                    .into(),
            )),
        })
    }
}

#[pymethods]
impl Statement {
    /// The board, or `None` if the word names a file.
    #[staticmethod]
    fn of_size(word: PathBuf, settings: &Settings) -> PyResult<Option<Self>> {
        match settings.0.argument(&word).map_err(exception)? {
            Argument::Size(builder) => Ok(Some(Self(builder.into()))),
            Argument::File => Ok(None),
            Argument::Range(_) => Err(exception(Error::Input(format!(
                "{} is a range of sizes: give one at a time, or use the knightsat command, which answers for each",
                word.display()
            )))),
        }
    }

    /// Its one problem, or each of its grids.
    #[staticmethod]
    fn of_file(py: Python<'_>, path: PathBuf, settings: Settings) -> PyResult<Vec<Self>> {
        Self::read(py, settings, |reader| reader.open(path))
    }

    #[staticmethod]
    fn of_text(py: Python<'_>, text: Vec<u8>, settings: Settings) -> PyResult<Vec<Self>> {
        Self::read(py, settings, |reader| reader.open_from(std::io::Cursor::new(text)))
    }

    /// The ends of the edges are positions among the names, from 1.
    #[staticmethod]
    fn of_graph(names: Vec<String>, edges: Vec<(usize, usize)>, is_directed: bool) -> PyResult<Self> {
        let builder = match is_directed {
            true => knightsat::Problem::digraph(names.len(), edges),
            false => knightsat::Problem::graph(names.len(), edges),
        };
        Ok(Self(builder.vertex_names(names).map_err(exception)?.into()))
    }

    fn with_positions(&self, positions: Vec<[f64; 2]>) -> PyResult<Self> {
        Ok(Self(ProblemBuilder::clone(&self.0).vertex_positions(positions).map_err(exception)?.into()))
    }

    #[getter]
    fn sides(&self) -> Vec<usize> {
        self.0.sides()
    }

    #[getter]
    fn reading(&self) -> Option<&str> {
        self.0.reading()
    }

    fn has_cell(&self, name: &str) -> bool {
        self.0.parse_cell(name).is_ok()
    }
}
