//! Mixes a solver's tour until it no longer shows how it was found.

use fastrand::Rng;

use super::{
    job::Job,
    tuning::{LEAST_MIXED_PER_CELL, MOST_MIXED, STIFF_PROPOSALS},
};
use crate::{
    engines::local::Mixer,
    problem::Site,
    runtime::{Attempt, Result},
};

pub(super) fn mixer(job: &mut Job, tour: &[Site]) -> Result<Attempt<Mixer>> {
    Mixer::new(&job.graph()?, &job.circuit()?, tour, &job.budget)
}

/// Mixes a solver's tour. Returns the proposals that this took, unless the tour is stiff.
pub(super) fn warm_up(mixer: &mut Mixer, job: &Job, depth: u64, random: &mut Rng) -> Result<Option<u64>> {
    let cells = job.problem.cell_count() as u64;
    let wanted = MOST_MIXED.max(LEAST_MIXED_PER_CELL * cells).min(depth * cells);
    let (mut replaced, mut proposals) = (0, 0);
    while replaced < wanted {
        job.budget.check()?;
        job.budget.monitor.set_progress("mixing", replaced, Some(wanted));
        replaced += mixer.mix(cells, random, &job.budget)?;
        proposals += cells;
        // A solver's tour is often stiffer than most, so it gets a start.
        if proposals > STIFF_PROPOSALS * (replaced + cells) {
            return Ok(None);
        }
    }
    job.budget.monitor.add("proposals", proposals as usize);
    Ok(Some(proposals))
}
