//! An answer, and how it came about.

use std::{fmt::Display, path::Path};

use super::prove::write_proof;
use crate::{
    answer::Outcome,
    jobs::job::Job,
    problem::Problem,
    runtime::{Budget, Engine, Error, Options, ProofFormat, Result, Statistics, refuse},
};

/// An [`Outcome`] or a [`Count`](crate::Count), and how it came about.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report<T = Outcome> {
    /// The answer.
    pub answer: T,
    /// The engine that gave it, unless it is unknown.
    pub engine: Option<Engine>,
    /// Whether a second, independent engine agreed.
    pub is_cross_checked: bool,
    /// The limit that left the answer unknown, or that cut short a cross-check that was asked for.
    pub shortfall: Option<Error>,
    /// Sizes and times.
    pub statistics: Statistics,
    /// The format of the proof that [`prove`](Report::prove) has written.
    pub proof_format: Option<ProofFormat>,
    pub(crate) problem: Problem,
}

impl<T> Report<T> {
    pub(in crate::jobs) fn new(problem: &Problem, answer: T, engine: Option<Engine>, budget: &Budget) -> Self {
        let statistics = budget.monitor.statistics();
        Self {
            answer,
            engine,
            is_cross_checked: false,
            shortfall: None,
            statistics,
            proof_format: None,
            problem: problem.clone(),
        }
    }

    /// Notes how a cross-check ended. The answer stands if the check only met a limit.
    pub(in crate::jobs) fn note_cross_check(&mut self, check: Result<()>, job: &Job) -> Result<()> {
        self.statistics = job.budget.monitor.statistics();
        match check {
            Ok(()) => self.is_cross_checked = true,
            Err(limit @ Error::GaveUp { .. }) => {
                self.shortfall = job.options.cross_check.then(|| limit.after("the cross-check did not finish"));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Report {
    /// The report of work that ended with an outcome or at a limit.
    pub(crate) fn of_result(problem: &Problem, result: Result<Outcome>, budget: &Budget) -> Result<Self> {
        match result {
            Ok(outcome) => {
                let engine = outcome.engine();
                Ok(Self::new(problem, outcome, engine, budget))
            }
            Err(error @ Error::GaveUp { limit, .. }) => {
                Ok(Self { shortfall: Some(error), ..Self::new(problem, Outcome::Unknown(limit), None, budget) })
            }
            Err(error) => Err(error),
        }
    }

    /// Writes a checked proof that no tour exists into a folder, which
    /// [`verify_proof`](crate::verify_proof) and outside checkers read.
    ///
    /// No file appears until all are complete, and then they replace any proof that was there.
    /// Without a time limit, the search for a DRAT proof gets ten seconds.
    ///
    /// # Errors
    ///
    /// [`Error::GaveUp`] at a limit, or if the reason has no proof in the [`ProofFormat`] that was asked
    /// for. [`Error::Input`] unless the answer is "impossible".
    pub fn prove(&mut self, options: &Options, folder: impl AsRef<Path>) -> Result<()> {
        let Outcome::Impossible(reason) = &self.answer else {
            refuse!("only the answer that no tour exists has a proof");
        };
        match write_proof(&Job::new(&self.problem, options, &Budget::new(options))?, reason, folder.as_ref()) {
            Err(Error::Rejected(finding)) => Err(self.contradicted(finding)),
            Err(error) => Err(error.after("no proof was written")),
            Ok(format) => {
                self.proof_format = Some(format);
                self.confirm("a checked proof");
                Ok(())
            }
        }
    }

    /// Turns an outside solver's claim into a verdict of our own.
    pub(in crate::jobs) fn confirm(&mut self, evidence: &str) {
        if let Outcome::Impossible(reason) = &mut self.answer
            && std::mem::take(&mut reason.is_outside_claim)
        {
            reason.text = format!("An outside solver found that the CNF has no model, and {evidence} confirms that.");
        }
    }

    /// The error for a second opinion that differs: our bug, unless the verdict was not ours.
    pub(in crate::jobs) fn contradicted(&self, finding: impl Display) -> Error {
        match &self.answer {
            Outcome::Impossible(reason) if reason.is_outside_claim => {
                Error::Input(format!("the outside solver gave a wrong answer: it says unsatisfiable, but {finding}"))
            }
            Outcome::Impossible(reason) => {
                Error::Internal(format!("{} says that there is no tour, but {finding}", reason.engine()))
            }
            _ => Error::Internal(format!("a tour passed the checker, but {finding}")),
        }
    }
}
