//! Second opinions on an answer: that of another engine, and a proof.

use std::{fmt::Display, path::Path};

use super::{attempts, decide::from_the_corner, prove::write_proof};
use crate::{
    answer::{CrossCheck, Outcome, Reason},
    jobs::{job::Job, tuning::BRIEF_SEARCH},
    problem::Problem,
    runtime::{Budget, Engine, Error, Options, Result, refuse},
};

/// Notes in the outcome what a second engine makes of it. Unless that was asked for, the engine gets only a moment.
pub(super) fn cross_check(outcome: &mut Outcome, job: &Job) -> Result<()> {
    let check = match CrossCheck::of(decide_again(outcome, job))? {
        CrossCheck::Stopped(_) if !job.options.cross_check => CrossCheck::NotMade,
        check => check,
    };
    match outcome {
        Outcome::Found(tour) => tour.cross_check = check,
        Outcome::Impossible(reason) => {
            if check.has_agreed() {
                reason.confirm("backtracking");
            }
            reason.cross_check = check;
        }
        Outcome::Unknown(_) => {}
    }
    Ok(())
}

/// Decides by backtracking, or by SAT if backtracking gave the first answer.
fn decide_again(first: &Outcome, job: &Job) -> Result<()> {
    let nodes = if job.options.cross_check { u64::MAX } else { BRIEF_SEARCH };
    let second = from_the_corner(&mut job.for_engine(Engine::Auto), |job| match first.engine() {
        Some(Engine::Backtrack) => attempts::by_any_encoding(job),
        _ => attempts::by_backtracking(job, nodes),
    })?;
    match (first, second.or_give_up()?) {
        (Outcome::Impossible(reason), Outcome::Found(tour)) => {
            Err(reason.contradicted(format_args!("{} found a tour", tour.engine)))
        }
        (Outcome::Found(_), Outcome::Impossible(reason)) => {
            Err(Error::Internal(format!("a tour passed the checker, but {} finds no tour", reason.engine)))
        }
        _ => Ok(()),
    }
}

impl Reason {
    /// Writes a checked proof that the problem has no tour into a folder, which
    /// [`verify_file`](crate::evidence::verify_file) and outside checkers read.
    ///
    /// No file appears until all are complete, and then they replace any proof that was there.
    /// Without a time limit, the search for a DRAT proof gets ten seconds.
    ///
    /// # Errors
    ///
    /// [`Error::GaveUp`] at a limit, or if the reason has no proof in the
    /// [format](Options::proof_format) that was asked for. The problem must be the one that was solved.
    pub fn prove(&mut self, problem: &Problem, options: &Options, folder: impl AsRef<Path>) -> Result<()> {
        if self.layout != *problem.layout() {
            refuse!("the reason is for the {}, and the problem for the {}", self.layout, problem.layout());
        }
        match write_proof(&Job::new(problem, options, &Budget::new(options))?, self, folder.as_ref()) {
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
    fn confirm(&mut self, evidence: &str) {
        if std::mem::take(&mut self.is_outside_claim) {
            self.text = format!("An outside solver found that the CNF has no model, and {evidence} confirms that.");
        }
    }

    /// The error for a second opinion that differs: our bug, unless the verdict was not ours.
    fn contradicted(&self, finding: impl Display) -> Error {
        if self.is_outside_claim {
            Error::Input(format!("the outside solver gave a wrong answer: it says unsatisfiable, but {finding}"))
        } else {
            Error::Internal(format!("{} says that there is no tour, but {finding}", self.engine))
        }
    }
}
