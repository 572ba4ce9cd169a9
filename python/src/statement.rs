//! A problem while it is being stated.

use std::{path::PathBuf, sync::Arc};

use knightsat::{Argument, Content, Error, Options, ProblemBuilder, Reader};
use pyo3::prelude::*;

use crate::{
    error::{exception, of_keyword},
    problem::Problem,
    settings::Settings,
    work,
};

#[pyclass(frozen, module = "knightsat._native")]
pub struct Statement(pub Arc<ProblemBuilder>);

/// The keywords that say how a text is read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    input: Option<String>,
    heading: Option<bool>,
    free: Option<String>,
    hole_mark: Option<String>,
    shape: Option<String>,
    waypoints: bool,
    is_board: bool,
}

impl Reading {
    fn reader(self, limits: &Options) -> Result<Reader, Error> {
        let mut reader = Reader::default().limits(limits).waypoints(self.waypoints).board(self.is_board);
        if let Some(input) = self.input {
            reader = reader.input(input.parse().map_err(of_keyword("input"))?);
        }
        if let Some(shape) = self.shape {
            reader = reader.shape(shape.parse().map_err(of_keyword("shape"))?);
        }
        reader = self.heading.into_iter().fold(reader, Reader::heading);
        reader = self.free.into_iter().fold(reader, Reader::free);
        Ok(self.hole_mark.into_iter().fold(reader, Reader::hole_mark))
    }
}

impl Statement {
    fn read(
        py: Python<'_>,
        reading: Reading,
        limits: &Settings,
        open: impl FnOnce(&Reader) -> Result<Content<'static>, Error> + Send + 'static,
    ) -> PyResult<Self> {
        work::run(py, limits.options()?, move |limits| match open(&reading.reader(limits)?)? {
            Content::Problem(builder) => Ok(Self(builder.into())),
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
    fn of_size(word: PathBuf, waypoints: bool) -> PyResult<Option<Self>> {
        match Argument::of(&word).and_then(|argument| argument.waypoints(waypoints)).map_err(exception)? {
            Argument::Size(builder) => Ok(Some(Self(builder.into()))),
            Argument::File => Ok(None),
            Argument::Range(_) => Err(exception(Error::Input(format!(
                "{} is a range of sizes: give one at a time, or use the knightsat command, which answers for each",
                word.display()
            )))),
        }
    }

    #[staticmethod]
    fn of_file(py: Python<'_>, path: PathBuf, reading: Reading, limits: Settings) -> PyResult<Self> {
        Self::read(py, reading, &limits, |reader| reader.open(path))
    }

    #[staticmethod]
    fn of_text(py: Python<'_>, text: Vec<u8>, reading: Reading, limits: Settings) -> PyResult<Self> {
        Self::read(py, reading, &limits, |reader| reader.open_from(std::io::Cursor::new(text)))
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

    /// Each rule is an option with its text, or with a list of cells.
    fn build(&self, py: Python<'_>, rules: Vec<(String, Value)>) -> PyResult<Problem> {
        let apply = |builder, (option, value): &(String, _)| set(builder, option, value).map_err(of_keyword(option));
        // Nothing in this can be cancelled, so it needs no worker.
        let built = py.detach(|| {
            let builder = rules.iter().try_fold(ProblemBuilder::clone(&self.0), apply)?;
            Ok(Problem { problem: builder.clone().build()?, stated: builder.into() })
        });
        built.map_err(exception)
    }
}

#[derive(FromPyObject)]
pub enum Value {
    Switch(bool),
    Text(String),
    Cells(Vec<String>),
}

fn set(builder: ProblemBuilder, option: &str, value: &Value) -> Result<ProblemBuilder, Error> {
    match value {
        Value::Switch(is_on) => builder.set(option, &is_on.to_string()),
        Value::Text(text) => builder.set(option, text),
        Value::Cells(names) => builder.set_list(option, names),
    }
}
