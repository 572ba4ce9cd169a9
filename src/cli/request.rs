//! What the command line asks, and the reading of its problem.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use knightsat::{
    Problem,
    keywords::{Argument, Need, Settings},
    series::{Content, Graphs, Grids, Sizes},
};

use super::{
    console,
    failure::{Failure, Result, file_name},
};

#[derive(Clone)]
pub(super) struct Request {
    pub settings: Settings,
    /// A size, a range of sizes, or a file.
    pub problem: PathBuf,
    pub answer: Option<PathBuf>,
}

/// What the command line asks about.
pub(super) enum Subject {
    One(Problem),
    Many(Graphs<'static>),
    Grids(Grids),
    Range(Sizes),
}

impl Request {
    pub fn build(&self) -> Result<Problem> {
        self.only(self.subject()?)
    }

    /// The problem, for a command that takes just one.
    pub fn only(&self, subject: Subject) -> Result<Problem> {
        let what = match subject {
            Subject::One(problem) => return Ok(problem),
            Subject::Many(_) => "has many graphs, and only `solve` and `count`",
            Subject::Grids(_) => {
                "has several grids, which `draw` lays out as a worksheet, and only `solve` and `count`"
            }
            Subject::Range(_) => "is a range of sizes, and only `solve`, `count` and `best`",
        };
        let name = file_name(&self.problem);
        Err(Failure::bad_input(format_args!("{name} {what} answer for each")))
    }

    pub fn subject(&self) -> Result<Subject> {
        let subject = match self.settings.argument(&self.problem)? {
            Argument::Size(builder) => Subject::One(self.settings.build(builder)?),
            Argument::Range(sizes) => self.settings.rule_out(Need::Numbers).map(|()| Subject::Range(sizes))?,
            Argument::File => self.subject_in_file()?,
        };
        if !matches!(subject, Subject::One(_)) {
            self.settings.rule_out(Need::OneProblem)?;
        }
        Ok(subject)
    }

    fn subject_in_file(&self) -> Result<Subject> {
        let content = match self.problem == Path::new("-") {
            true => self.settings.reader.open_from(io::stdin()).map_err(Failure::in_file(&self.problem))?,
            false => self.settings.reader.open(&self.problem)?,
        };
        let builder = match content {
            Content::Problem(builder) => builder,
            Content::Graphs(graphs) => return Ok(Subject::Many(graphs)),
            Content::Grids(grids) => return Ok(Subject::Grids(grids)),
        };
        let reading = builder.reading().map_or(String::new(), |reading| format!("; {reading}"));
        let problem = self.settings.apply(builder)?.build().map_err(Failure::in_file(&self.problem))?;
        let title = problem.title().map_or(String::new(), |title| format!(" ({})", console::one_line(title)));
        console::note(format_args!("read {}{title}: {problem}{reading}", file_name(&self.problem)));
        Ok(Subject::One(self.settings.rename(problem)))
    }

    /// The file of the answer, for a command that must have one.
    pub fn answer(&self) -> &Path {
        self.answer.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn open_answer(&self) -> Result<Box<dyn Read>> {
        if self.answer() == Path::new("-") && self.problem == self.answer() {
            return Err(Failure::bad_input("the problem and the answer cannot both come from standard input"));
        }
        open(self.answer())
    }
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|cause| Failure::io(format_args!("cannot read {}", path.display()), &cause))?;
    Ok(Box::new(file))
}
