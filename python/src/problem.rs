//! A valid problem, and the jobs that can be done on it.

use std::{path::PathBuf, sync::Arc};

use knightsat::{Error, Options, ProblemBuilder};
use pyo3::prelude::*;

use crate::{
    answers::{Best, Count, Report, Tour},
    cells::Named,
    error::exception,
    explanation::Explanation,
    listing::Listing,
    settings::Settings,
    statement::Statement,
    work,
};

#[pyclass(frozen, module = "knightsat._native")]
pub struct Problem {
    pub problem: knightsat::Problem,
    /// More rules can be added to this.
    pub stated: Arc<ProblemBuilder>,
}

impl Problem {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: &Settings,
        job: impl FnOnce(&knightsat::Problem, &Options) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let problem = self.problem.clone();
        work::run(py, settings.0.options.clone().start_clock(), move |options| job(&problem, options))
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new(py: Python<'_>, statement: &Statement, settings: &Settings) -> PyResult<Self> {
        // Nothing in this can be cancelled, so it needs no worker.
        let built = py.detach(|| {
            let builder = settings.0.apply(ProblemBuilder::clone(&statement.0))?;
            Ok(Self { problem: builder.clone().build()?, stated: builder.into() })
        });
        built.map_err(exception)
    }

    #[getter]
    fn statement(&self) -> Statement {
        Statement(Arc::clone(&self.stated))
    }

    #[getter]
    fn cell_count(&self) -> usize {
        self.problem.cell_count()
    }

    #[getter]
    fn is_closed(&self) -> bool {
        self.problem.is_closed()
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.problem.title()
    }

    #[getter]
    fn summary(&self) -> String {
        self.problem.to_string()
    }

    fn solve(&self, py: Python<'_>, settings: Settings) -> PyResult<Report> {
        self.run(py, &settings.clone(), move |problem, options| match settings.0.solve(problem, options)? {
            (_, Some(failure @ Error::Io { .. })) => Err(failure),
            (outcome, shortfall) => Ok(Report::new(problem, outcome, shortfall)),
        })
    }

    fn count(&self, py: Python<'_>, settings: Settings) -> PyResult<Count> {
        self.run(py, &settings, |problem, options| Ok(Count::new(problem, knightsat::count(problem, options)?)))
    }

    fn tours(&self, settings: Settings, limit: Option<usize>) -> PyResult<Listing> {
        Listing::start(self.problem.clone(), settings.0.options, limit.unwrap_or(usize::MAX))
    }

    fn sample(&self, py: Python<'_>, settings: Settings, limit: usize) -> PyResult<Vec<Tour>> {
        self.run(py, &settings, move |problem, options| {
            knightsat::sample(problem, options).take(limit).map(|tour| Ok(Tour::new(problem, tour?))).collect()
        })
    }

    fn best(&self, py: Python<'_>, settings: Settings) -> PyResult<Best> {
        self.run(py, &settings.clone(), move |problem, options| match settings.0.best(problem, options)? {
            (_, Some(failure @ Error::Io { .. })) => Err(failure),
            (best, shortfall) => Ok(Best::new(problem, best, shortfall)),
        })
    }

    fn generate(&self, py: Python<'_>, settings: Settings, limit: usize) -> PyResult<Vec<Puzzle>> {
        let (blank, design) = (Arc::clone(&self.stated), settings.0.design);
        self.run(py, &settings, move |problem, options| {
            let puzzles = knightsat::generate(problem, design, options).take(limit);
            puzzles.map(|puzzle| Ok(Puzzle { puzzle: puzzle?.into(), blank: Arc::clone(&blank) })).collect()
        })
    }

    fn explain(&self, py: Python<'_>, settings: Settings, seeks_spare: bool) -> PyResult<Explanation> {
        let detail = settings.0.detail().spare(seeks_spare);
        self.run(py, &settings, move |problem, options| {
            Ok(Explanation { problem: problem.clone(), explanation: knightsat::explain(problem, detail, options)? })
        })
    }

    fn verify_text(&self, py: Python<'_>, settings: Settings, text: Vec<u8>) -> PyResult<String> {
        self.run(py, &settings, move |problem, options| knightsat::evidence::verify_answer(problem, options, &text[..]))
    }

    fn verify_file(&self, py: Python<'_>, settings: Settings, path: PathBuf) -> PyResult<String> {
        self.run(py, &settings, |problem, options| knightsat::evidence::verify_file(problem, options, path))
    }
}

#[pyclass(frozen, module = "knightsat._native")]
pub struct Puzzle {
    pub puzzle: Arc<knightsat::Puzzle>,
    blank: Arc<ProblemBuilder>,
}

#[pymethods]
impl Puzzle {
    #[getter]
    fn problem(&self) -> Problem {
        let stated = ProblemBuilder::clone(&self.blank).numbers_of(&self.puzzle);
        Problem { problem: self.puzzle.problem().clone(), stated: stated.into() }
    }

    #[getter]
    fn difficulty(&self) -> String {
        self.puzzle.difficulty().to_string()
    }

    #[getter]
    fn solution(&self) -> Tour {
        Tour::new(self.puzzle.problem(), self.puzzle.solution().clone())
    }

    #[getter]
    fn clues(&self) -> Vec<(Named<'_>, usize)> {
        self.puzzle.clues().map(|(cell, number)| (Named(self.puzzle.problem(), cell), number)).collect()
    }
}
