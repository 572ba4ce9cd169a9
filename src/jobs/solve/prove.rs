//! Chooses the format of a proof that no tour exists, and writes it.
//!
//! Most checkers read DRAT, and every refutation has such a proof. But where the reason is a count, that
//! proof can be exponentially long, while a pseudo-Boolean one is a single sum. So the second is drafted as
//! a spare, and is published if the first takes too long.

use std::path::Path;

use super::{
    by_lp::{Ending, branch},
    decide::WEIGHABLE,
};
use crate::{
    answer::{Outcome, Reason},
    engines::{
        proof::{drat, folder::Draft, pb},
        reason::as_weights,
    },
    jobs::{
        job::Job,
        portfolio::first_answer,
        tuning::{LUCKY_PROOF_TIME, MOST_PIGEONS, PROOF_TIME},
    },
    runtime::{Budget, Engine, Error, Limit, ProofFormat, Result, reject},
};

const NO_PB_PROOF: &str =
    "a pb proof cannot use the numbers of steps, and this answer needs them, so try the drat format";

/// Writes the proof in the format that the options name, or else in the first that works.
pub(super) fn write_proof(job: &Job, reason: &Reason, folder: &Path) -> Result<ProofFormat> {
    let Job { problem, options, budget, .. } = job;
    let write_drat = |budget: &Budget| {
        job.refuse_unfit_encoding()?;
        let budget = budget.or_within(PROOF_TIME);
        drat::write(problem, job.encoding(), options.at_most_one, folder, &budget).map(|()| ProofFormat::Drat)
    };
    let draft_for = |reason: &Reason| {
        budget.monitor.time("proving", || match reason.kind.is_directed() {
            true => pb::of_arcs(problem, reason, folder, budget).map(Some),
            false => as_weights(problem, reason, budget)?
                .map(|weights| pb::of_weights(problem, &weights, folder, budget))
                .transpose(),
        })
    };
    let draft_pb = || match draft_for(reason)? {
        // The user has asked for this format, so another reason is worth a search.
        None if options.proof_format == Some(ProofFormat::Pb) => {
            match first_answer(WEIGHABLE, &mut job.for_engine(Engine::Reason))?.answer() {
                Some(Outcome::Impossible(other)) if let Some(draft) = draft_for(&other)? => Ok(Some(draft)),
                _ => by_cases(job, reason, folder),
            }
        }
        None if reason.engine == Engine::Lp => by_cases(job, reason, folder),
        draft => Ok(draft),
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
        let is_hopeless = reason.sites.len() > MOST_PIGEONS || reason.engine == Engine::Lp;
        match write_drat(&if is_hopeless { budget.at_most(LUCKY_PROOF_TIME) } else { budget.clone() }) {
            Err(Error::GaveUp { limit, .. }) if limit != Limit::Interrupted => {}
            written => return written,
        }
    }
    draft.publish().map(|()| ProofFormat::Pb)
}

/// A proof by branch and cut. If that gave the answer, it is sure to finish again.
fn by_cases(job: &Job, reason: &Reason, folder: &Path) -> Result<Option<Draft>> {
    let mut job = job.clone();
    if reason.engine != Engine::Lp {
        job.budget = job.budget.or_within(PROOF_TIME);
    }
    match branch(&job, u64::MAX, true)?.answer() {
        Some(Ending::Refuted(tree)) => pb::of_cases(&tree, None, folder, &job.budget).map(Some),
        Some(Ending::Tour(_)) => reject!("branch and cut found a tour"),
        None => Ok(None),
    }
}
