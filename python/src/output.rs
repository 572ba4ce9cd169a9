//! Writes problems and answers as text, JSON and pictures.

use std::{path::PathBuf, sync::Arc};

use knightsat::{Error, Format, Options, Outcome, Style, Worksheet};
use pyo3::prelude::*;

use crate::{
    answers::{Best, Reason, Report, Tour},
    error::{exception, of_keyword},
    problem::{Problem, Puzzle},
    settings::Settings,
    words::{variant, variant_name},
    work,
};

const FORMATS: [Format; 8] =
    [Format::Text, Format::Matrix, Format::Moves, Format::Chess, Format::Csv, Format::Json, Format::Svg, Format::None];

/// The keywords that say how something is shown.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Look {
    style: Option<String>,
    labels: bool,
    no_caption: bool,
    animate: bool,
    first_step: Option<u8>,
}

impl Look {
    fn of_pictures(&self) -> Result<knightsat::Look, Error> {
        let style = self.style.as_deref().map(|word| variant(word, &[Style::Line, Style::Numbers, Style::Both]));
        let style = style.transpose().map_err(of_keyword("style"))?;
        let look = style.into_iter().fold(knightsat::Look::default(), knightsat::Look::style);
        Ok(look.labels(self.labels).caption(!self.no_caption).animate(self.animate))
    }
}

/// What a printer writes.
#[derive(FromPyObject)]
pub enum Subject {
    Report(Py<Report>),
    Tour(Py<Tour>),
    Reason(Py<Reason>),
    Best(Py<Best>),
    Puzzle(Py<Puzzle>),
    /// Answers as text, to be checked and drawn.
    Stored(Vec<u8>),
}

#[pyclass(frozen, module = "knightsat._native")]
pub struct Printer(knightsat::Printer);

#[pymethods]
impl Printer {
    #[new]
    fn new(problem: &Problem, format: &str, look: Look) -> PyResult<Self> {
        let printer = || {
            let problem = problem.problem.clone();
            let problem = if look.labels { problem.chess_names(true) } else { problem };
            let format = variant(format, &FORMATS).map_err(of_keyword("format"))?;
            let printer = knightsat::Printer::new(&problem, format)?.look(look.of_pictures()?)?;
            Ok(look.first_step.into_iter().fold(printer, |printer, step| printer.steps_from_one(step == 1)))
        };
        printer().map(Self).map_err(exception)
    }

    /// With no subject, it writes the problem itself.
    fn write(&self, py: Python<'_>, subject: Option<Subject>, limits: Settings) -> PyResult<String> {
        let printer = self.0.clone();
        text(py, limits.options()?, move |limits, out| {
            let printer = printer.limits(limits);
            let Some(subject) = subject else { return printer.problem(out) };
            match subject {
                Subject::Report(answer) => printer.answer(&answer.get().report, out),
                Subject::Tour(answer) => printer.outcome(&Outcome::Found(answer.get().tour.clone()), out),
                Subject::Reason(answer) => printer.outcome(&Outcome::Impossible(answer.get().reason.clone()), out),
                Subject::Best(answer) => printer.best(&answer.get().best, out),
                Subject::Puzzle(made) => printer.puzzle(1, &made.get().puzzle, out),
                Subject::Stored(answers) => printer.draw_stored(limits, &answers[..], out),
            }
        })
    }
}

/// The format that a file's extension implies, or else text.
#[pyfunction]
pub fn format_of_file(path: PathBuf) -> PyResult<String> {
    Ok(variant_name(Format::of_file(path).map_err(exception)?.unwrap_or(Format::Text)))
}

/// Draws the puzzles, or their key.
#[pyfunction]
pub fn worksheet(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    paper: String,
    title: Option<String>,
    look: Look,
    is_key: bool,
) -> PyResult<String> {
    let puzzles: Vec<_> = puzzles.iter().map(|made| Arc::clone(&made.get().puzzle)).collect();
    text(py, Options::default(), move |_, out| {
        let sheet = Worksheet::new(paper.parse().map_err(of_keyword("paper"))?).look(look.of_pictures()?);
        let mut sheet = title.into_iter().fold(sheet, Worksheet::title);
        puzzles.iter().try_for_each(|puzzle| sheet.add(puzzle.problem(), puzzle.solution()))?;
        if is_key { sheet.write_key(out) } else { sheet.write_puzzles(out) }
    })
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
