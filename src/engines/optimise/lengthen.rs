//! Lengthens a path or cycle by annealing, with the changes of [`Walk`].

use std::sync::Arc;

use fastrand::Rng;

use super::Incumbent;
use crate::{
    constraints::Pairs,
    engines::local::detours::{CERTAIN, Walk},
    runtime::{Attempt, Budget, Engine, Result, Work},
};

/// The chance to accept the loss of each cell as a run begins. It falls to 0.
const HOT: u64 = CERTAIN / 5;

/// One run, from the best path so far.
pub(crate) fn run(
    pairs: &Arc<Pairs>,
    incumbent: &mut Incumbent,
    effort: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Attempt<()>> {
    let Some(tour) = incumbent.tour() else { return Ok(Attempt::Declined("there is no path to lengthen".into())) };
    let (mut walk, mut most) = (Walk::new(pairs, tour, budget)?, tour.len());
    let (mut longest, mut ending) = (None, Ok(()));
    // A long path would lose more at random than one run can win back.
    let hot = HOT.min(Work::Proposal.within(effort) / most as u64 / 10);
    while walk.work < effort && (most as i64) < incumbent.bound() && ending.is_ok() {
        ending = walk.step(hot - hot * walk.work / effort, random, budget);
        if walk.len() > most {
            (most, longest) = (walk.len(), Some(walk.tour()));
        }
    }
    longest.map_or(Ok(()), |sites| incumbent.offer(sites, Engine::Reroute))?;
    ending.map(Attempt::Answered)
}
