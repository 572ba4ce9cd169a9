//! Problems: from the page's statements, and from pasted text.

use knightsat::{Cell, Format, Printer, Problem, ProblemBuilder};
use serde::{Deserialize, Serialize};

use crate::{
    failure::{Failure, Result},
    keywords::Keywords,
};

/// Options with their values, as [`Problem::of_statement`] takes them.
#[derive(Deserialize, Serialize, PartialEq)]
pub struct Statement(Vec<(String, String)>);

impl Statement {
    pub fn of(problem: &Problem) -> Result<Self> {
        let statement = problem.clone().chess_names(true).statement()?;
        Ok(Self(statement.into_iter().map(|(option, value)| (option.to_owned(), value)).collect()))
    }

    pub fn builder(&self) -> Result<ProblemBuilder> {
        Ok(Problem::of_statement(&self.0)?)
    }

    pub fn build(&self) -> Result<Problem> {
        drawable(self.builder()?.build()?)
    }

    pub fn waypoints(&self) -> Result<Vec<Cell>> {
        let builder = self.builder()?;
        self.0.iter().filter(|(option, _)| option == "via").map(|(_, name)| Ok(builder.parse_cell(name)?)).collect()
    }
}

/// The page shows every problem, and names its cells as chess squares.
fn drawable(problem: Problem) -> Result<Problem> {
    match Printer::new(&problem, Format::Svg) {
        Ok(_) => Ok(problem.chess_names(true)),
        Err(_) => Err(Failure::Input(format!(
            "this problem is too large to show in a browser ({problem}). The knightsat program takes far larger ones"
        ))),
    }
}

pub fn names(problem: &Problem, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| problem.name(cell)).collect()
}

/// Reads a model, a grid or a graph.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Read {
    text: String,
    #[serde(flatten)]
    keywords: Keywords,
    /// The names and texts of the files that a model may name.
    files: Vec<(String, String)>,
}

#[derive(Serialize)]
pub struct Reading {
    problem: Statement,
    /// How the text was understood.
    note: String,
}

impl Read {
    pub fn run(self, megabytes: u32) -> Result<Reading> {
        let settings = self.keywords.settings(None, megabytes)?;
        let reader =
            self.files.into_iter().fold(settings.reader.clone(), |reader, (name, text)| reader.attach(name, text));
        let builder = reader.parse(&self.text)?;
        let reading = builder.reading().map_or(String::new(), |reading| format!("; {reading}"));
        let problem = drawable(settings.build(builder)?)?;
        Ok(Reading { problem: Statement::of(&problem)?, note: format!("{problem}{reading}") })
    }
}

/// Validates a problem, and puts it into words.
#[derive(Deserialize)]
pub struct Describe {
    problem: Statement,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    summary: String,
    instruction: String,
    cells: usize,
    has_optional_cells: bool,
    /// The cells that it gives a number, each with that number.
    given: Vec<(String, usize)>,
}

impl Describe {
    pub fn run(self) -> Result<Description> {
        let problem = self.problem.build()?;
        Ok(Description {
            summary: problem.to_string(),
            instruction: problem.instruction(),
            cells: problem.cell_count(),
            has_optional_cells: problem.has_optional_cells(),
            given: problem.given_numbers().map(|(cell, number)| (problem.name(cell), number)).collect(),
        })
    }
}
