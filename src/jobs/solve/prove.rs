//! Chooses the format of a proof that no tour exists, and writes it.
//!
//! Most checkers read DRAT, and every refutation has such a proof. But where the reason is a count, that
//! proof can be exponentially long, while a pseudo-Boolean one is a single sum. So the second is drafted as
//! a spare, and is published if the first takes too long.

use std::path::Path;

use super::decide::WEIGHABLE;
use crate::{
    answer::{Outcome, Reason},
    engines::{
        proof::{drat, pb},
        reason::as_weights,
    },
    jobs::{
        job::Job,
        portfolio::first_answer,
        tuning::{LUCKY_PROOF_TIME, MOST_PIGEONS, PROOF_TIME},
    },
    runtime::{Budget, Engine, Error, Limit, ProofFormat, Result},
};

const NO_PB_PROOF: &str = "only a cut, a shortage, weights or a reason about arcs give a pb proof, and this answer has none of them, so try the drat format";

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
            true => pb::draft_directed(problem, reason, folder, budget).map(Some),
            false => as_weights(problem, reason, budget)?
                .map(|weights| pb::draft(problem, &weights, folder, budget))
                .transpose(),
        })
    };
    let draft_pb = || match draft_for(reason)? {
        // The user has asked for this format, so another reason is worth a search.
        None if options.proof_format == Some(ProofFormat::Pb) => {
            match first_answer(WEIGHABLE, &mut job.for_engine(Engine::Reason))?.answer() {
                Some(Outcome::Impossible(other)) => draft_for(&other),
                _ => Ok(None),
            }
        }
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
        let is_hopeless = reason.sites.len() > MOST_PIGEONS;
        match write_drat(&if is_hopeless { budget.at_most(LUCKY_PROOF_TIME) } else { budget.clone() }) {
            Err(Error::GaveUp { limit, .. }) if limit != Limit::Interrupted => {}
            written => return written,
        }
    }
    draft.publish().map(|()| ProofFormat::Pb)
}
