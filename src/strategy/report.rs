//! An answer, and how it came about.

use std::{fmt::Display, path::Path};

use super::{
    decide::WEIGHABLE,
    job::Job,
    ladder::climb,
    tuning::{LUCKY_PROOF_TIME, MOST_PIGEONS, PROOF_TIME},
};
use crate::{
    pb,
    problem::{
        Budget, Engine, Error, Limit, Options, Outcome, Problem, ProofFormat, Reason, Result, Statistics, refuse,
    },
    reason::as_weights,
    sat::proof,
};

const NO_PB_PROOF: &str =
    "only a cut, a shortage or weights give a pb proof, and this answer has none of them, so try the drat format";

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
    pub(super) fn new(problem: &Problem, answer: T, engine: Option<Engine>, budget: &Budget) -> Self {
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
    pub(super) fn note_cross_check(&mut self, check: Result<()>, job: &Job) -> Result<()> {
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
        match write_proof(&Job::new(&self.problem, options, &Budget::new(options)), reason, folder.as_ref()) {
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
    pub(super) fn confirm(&mut self, evidence: &str) {
        if let Outcome::Impossible(reason) = &mut self.answer
            && std::mem::take(&mut reason.is_outside_claim)
        {
            reason.text = format!("An outside solver found that the CNF has no model, and {evidence} confirms that.");
        }
    }

    /// The error for a second opinion that differs: our bug, unless the verdict was not ours.
    pub(super) fn contradicted(&self, finding: impl Display) -> Error {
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

/// Writes the proof in the format that the options name, or else in the first that works.
fn write_proof(job: &Job, reason: &Reason, folder: &Path) -> Result<ProofFormat> {
    let Job { problem, options, budget, .. } = job;
    let write_drat = |budget: &Budget| {
        job.refuse_unfit_encoding()?;
        let budget = budget.or_within(PROOF_TIME);
        proof::write(problem, job.encoding(), options.at_most_one, folder, &budget).map(|()| ProofFormat::Drat)
    };
    let draft_pb = || {
        let mut weights = as_weights(problem, reason, budget)?;
        // The user has asked for this format, so another reason is worth a search.
        if weights.is_none()
            && options.proof_format == Some(ProofFormat::Pb)
            && let Some(Outcome::Impossible(other)) = climb(WEIGHABLE, &mut job.for_engine(Engine::Reason))?.answer()
        {
            weights = as_weights(problem, &other, budget)?;
        }
        let draft = |weights| budget.monitor.time("proving", || pb::draft(problem, &weights, folder, budget));
        weights.map(draft).transpose()
    };
    // The spare proof comes first, because the search for the other may use up the time limit.
    let draft = match options.proof_format {
        Some(ProofFormat::Drat) => None,
        Some(ProofFormat::Pb) => Some(draft_pb()?.ok_or_else(|| Error::gave_up(Limit::Stuck, NO_PB_PROOF))?),
        None => match draft_pb() {
            Err(Error::GaveUp { limit: Limit::Memory, .. }) => None,
            draft => draft?,
        },
    };
    let Some(draft) = draft else { return write_drat(budget) };
    if options.proof_format.is_none() {
        let is_hopeless = reason.sites.len() > MOST_PIGEONS;
        match write_drat(&if is_hopeless { budget.at_most(LUCKY_PROOF_TIME) } else { budget.clone() }) {
            Err(Error::GaveUp { limit, .. }) if limit != Limit::Interrupted => {}
            written => return written,
        }
    }
    draft.publish().map(|()| ProofFormat::Pb)
}
