//! The library's table of keywords, and the settings that it makes of Python's.

use std::path::PathBuf;

use knightsat::{
    Error,
    keywords::{Keyword, Kind, Need, Task},
};
use pyo3::prelude::*;

use crate::error::exception;

#[pyclass(frozen, from_py_object, module = "knightsat._native")]
#[derive(Clone)]
pub struct Settings(pub knightsat::keywords::Settings);

#[derive(FromPyObject)]
pub enum Value {
    Text(String),
    List(Vec<String>),
    /// A name that is not Unicode.
    Path(PathBuf),
}

#[pymethods]
impl Settings {
    /// `given` has each keyword in the command line's words, a repeated one once for each value.
    #[new]
    fn new(task: Option<&str>, given: Vec<(String, Value)>) -> PyResult<Self> {
        let given = given.into_iter().map(|(name, value)| match value {
            Value::Text(text) => (name, knightsat::keywords::Value::Text(text)),
            Value::List(items) => (name, knightsat::keywords::Value::List(items)),
            Value::Path(path) => (name, knightsat::keywords::Value::Path(path)),
        });
        knightsat::keywords::Settings::new(task_of(task)?, given).map(Self).map_err(exception)
    }

    fn refuse_reading(&self) -> PyResult<()> {
        self.0.rule_out(Need::File).map_err(exception)
    }
}

/// A keyword's name, its key in a model, its alias, its kind, whether it is repeated, and its help.
type Row = (&'static str, Option<&'static str>, Option<&'static str>, &'static str, bool, String);

/// The keywords of a task, or of any.
#[pyfunction]
pub fn keywords(task: Option<&str>) -> PyResult<Vec<Row>> {
    let row = |(_, keyword): (_, &Keyword)| {
        let help = match keyword.kind {
            Kind::Name(names) => format!("{}. One of {}", keyword.help, names().join(", ")),
            _ => keyword.help.to_owned(),
        };
        (keyword.name, keyword.key, keyword.alias, keyword.kind.into(), keyword.is_repeated, help)
    };
    Ok(Keyword::all(task_of(task)?).into_iter().map(row).collect())
}

fn task_of(name: Option<&str>) -> PyResult<Option<Task>> {
    let parse = |name: &str| name.parse().map_err(|_| exception(Error::Internal(format!("{name} is no task"))));
    name.map(parse).transpose()
}
