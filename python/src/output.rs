//! Writes problems and answers as text, JSON and pictures.

use std::path::PathBuf;

use knightsat::{Error, Format, Options, Outcome};
use pyo3::prelude::*;

use crate::{
    answers::{Best, Count, Reason, Report, Tour},
    error::exception,
    explanation::Explanation,
    problem::{Problem, Puzzle},
    settings::Settings,
    work,
};

/// What a printer writes.
#[derive(FromPyObject)]
pub enum Subject {
    Report(Py<Report>),
    Tour(Py<Tour>),
    Reason(Py<Reason>),
    Best(Py<Best>),
    Count(Py<Count>),
    Puzzle(Py<Puzzle>),
    Explanation(Py<Explanation>),
    /// Answers as text, to be checked and drawn.
    Stored(Vec<u8>),
}

#[pyclass(frozen, module = "knightsat._native")]
pub struct Printer(knightsat::Printer);

#[pymethods]
impl Printer {
    #[new]
    fn new(problem: &Problem, settings: &Settings) -> PyResult<Self> {
        settings.0.printer(&settings.0.rename(problem.problem.clone())).map(Self).map_err(exception)
    }

    /// With no subject, it writes the problem itself.
    fn write(&self, py: Python<'_>, subject: Option<Subject>, limits: Settings) -> PyResult<String> {
        let printer = self.0.clone();
        text(py, limits.0.options, move |limits, out| {
            let printer = printer.limits(limits);
            let Some(subject) = subject else { return printer.problem(out) };
            match subject {
                Subject::Report(answer) => printer.answer(&answer.get().outcome, out),
                Subject::Tour(answer) => printer.answer(&Outcome::Found(answer.get().tour.clone()), out),
                Subject::Reason(answer) => printer.answer(&Outcome::Impossible(answer.get().reason.clone()), out),
                Subject::Best(answer) => printer.best(&answer.get().best, out),
                Subject::Count(answer) => printer.count(Ok(&answer.get().count), out),
                Subject::Puzzle(made) => printer.puzzle(1, &made.get().puzzle, out),
                Subject::Explanation(answer) => printer.explanation(Ok(&answer.get().explanation), out),
                Subject::Stored(answers) => printer.draw_stored(limits, &answers[..], out),
            }
        })
    }
}

/// The format that a file's extension implies, or else text.
#[pyfunction]
pub fn format_of_file(path: PathBuf) -> PyResult<String> {
    Ok(Format::of_file(path).map_err(exception)?.unwrap_or(Format::Text).to_string())
}

/// A puzzle that was generated, or one of the user's own.
#[derive(FromPyObject)]
pub enum Entry {
    Made(Py<Puzzle>),
    Own(Py<Problem>),
}

/// Draws the puzzles, or their key, and gives the numbers of those that have several solutions.
#[pyfunction]
pub fn worksheet(
    py: Python<'_>,
    entries: Vec<Entry>,
    settings: Settings,
    is_key: bool,
) -> PyResult<(String, Vec<usize>)> {
    work::run(py, settings.0.options.clone().start_clock(), move |options| {
        let (mut sheet, mut unfit, mut out) = (settings.0.worksheet(), Vec::new(), Vec::new());
        for (entry, number) in entries.iter().zip(1..) {
            let is_fit = match entry {
                Entry::Made(made) => sheet.add_puzzle(&made.get().puzzle).map(|()| true),
                Entry::Own(own) => sheet.add_problem(&own.get().problem, options),
            };
            match is_fit {
                Err(Error::Input(cause)) => return Err(Error::Input(format!("puzzle {number}: {cause}"))),
                is_fit => unfit.extend((!is_fit?).then_some(number)),
            }
        }
        if is_key { sheet.write_key(&mut out) } else { sheet.write_puzzles(&mut out) }?;
        Ok((String::from_utf8_lossy(&out).into_owned(), unfit))
    })
}

#[pyfunction]
pub fn to_pdf(py: Python<'_>, svg: String) -> PyResult<Vec<u8>> {
    work::run(py, Options::default(), move |_| knightsat::pictures::to_pdf(&svg))
}

fn text(
    py: Python<'_>,
    limits: Options,
    write: impl FnOnce(&Options, &mut Vec<u8>) -> Result<(), Error> + Send + 'static,
) -> PyResult<String> {
    work::run(py, limits, |limits| {
        let mut out = Vec::new();
        write(limits, &mut out)?;
        String::from_utf8(out).map_err(|fault| Error::Internal(fault.to_string()))
    })
}
