//! An outside solver: a program that takes a DIMACS path and answers in competition format.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::ExitStatus,
};

use super::Solver;
use crate::{
    cnf::{
        Formula, Lit, Model,
        dimacs::{self, Answer},
    },
    host::Child,
    problem::{Attempt, Budget, Error, Limit, Result, quoted, refuse},
};

/// Runs the program afresh on all clauses at each call.
pub(super) struct External<'a> {
    command: &'a [String],
    formula: Formula,
    budget: &'a Budget,
}

impl<'a> External<'a> {
    pub fn new(command: &'a [String], budget: &'a Budget) -> Self {
        Self { command, formula: Formula::default(), budget }
    }

    fn name(&self) -> String {
        format!("the solver {}", quoted(&self.command.join(" ")))
    }

    fn run(&self, formula: &Formula, folder: &Path) -> Result<ExitStatus> {
        let cnf = folder.join("problem.cnf");
        let written = File::create(&cnf).and_then(|file| {
            let mut file = BufWriter::new(self.budget.guard(file));
            dimacs::write(formula, &mut file).and_then(|()| file.flush())
        });
        written.map_err(Error::io("cannot write the CNF for the solver"))?;
        let child = Child::start(self.command, &cnf, &folder.join("out"), &folder.join("err"));
        let mut child = child.map_err(Error::io(format!("cannot run {}", self.name())))?;
        loop {
            if let Some(status) = child.wait_briefly().map_err(Error::io(format!("cannot wait for {}", self.name())))? {
                return Ok(status);
            }
            self.budget.check()?;
        }
    }
}

impl Solver for External<'_> {
    /// DIMACS has no way to say this.
    fn prefer(&mut self, _: &[Lit], _: usize) -> Result<()> {
        Ok(())
    }

    fn add(&mut self, clauses: &Formula) -> Result<()> {
        self.formula.append(clauses);
        Ok(())
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Attempt<Option<Model>>> {
        let mut formula = Cow::Borrowed(&self.formula);
        assumptions.iter().for_each(|&literal| formula.to_mut().add([literal]));
        let folder = tempfile::tempdir().map_err(Error::io("cannot make a folder for the solver's files"))?;
        let status = self.run(&formula, folder.path())?;
        let read = |name| String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap_or_default()).into_owned();
        let complaint = read("err")
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .map(|line| format!(", last saying {}", quoted(line)));
        let ending = format!("it ended with {status}{}", complaint.unwrap_or_default());
        if !matches!(status.code(), Some(0 | 10 | 20)) {
            refuse!("{} failed: {ending}", self.name());
        }
        match dimacs::read_answer(&read("out")) {
            Ok(Answer::Satisfiable(literals)) => match dimacs::checked_model(&formula, literals) {
                Ok(model) => Ok(Attempt::Answered(Some(model))),
                Err(fault) => refuse!("{} gave a wrong answer: {fault}", self.name()),
            },
            Ok(Answer::Unsatisfiable) if status.code() == Some(10) => {
                refuse!("{} says unsatisfiable, but its exit code says satisfiable", self.name())
            }
            Ok(Answer::Unsatisfiable) => Ok(Attempt::Answered(None)),
            Ok(Answer::Unknown) => Err(Error::gave_up(Limit::Stuck, format!("{} gave up", self.name()))),
            Err(fault) => refuse!("{} gave no answer: {fault}; {ending}", self.name()),
        }
    }
}
