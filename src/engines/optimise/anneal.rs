//! Lowers the loss of a tour by simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
//!
//! The mixer proposes small changes that keep the constraints. One that adds no cost is made, and one that
//! adds some is made by chance. That chance falls as the run goes on, so the tour first leaves its
//! neighbourhood and then settles in a better one.

use fastrand::Rng;

use super::{Incumbent, Scales};
use crate::{
    constraints::{Circuit, Graph},
    engines::local::Mixer,
    runtime::{Attempt, Budget, Engine, Result, Work, answered},
};

/// The chance to accept each unit of added cost, out of `CERTAIN`, as a run begins and as it ends.
const HOT: u64 = 300;
const COLD: u64 = 20;
const CERTAIN: u64 = 1000;

/// A larger tour improves all the time, and so is checked only when the run ends.
const MOST_CELLS_CHECKED_AT_ONCE: usize = 1000;

/// One run, from the best tour so far. The scales are empty before and after.
pub(crate) fn run(
    graph: &Graph,
    circuit: &Circuit,
    scales: &mut Scales,
    incumbent: &mut Incumbent,
    effort: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Attempt<()>> {
    let Some(tour) = incumbent.tour() else { return Ok(Attempt::Declined("there is no tour to anneal".into())) };
    let (mut mixer, objective) = (answered!(Mixer::new(graph, circuit, tour, budget)?), incumbent.objective.clone());
    scales.set(tour, true);
    let (proposals, mut ending) = (Work::Proposal.within(effort), Ok(Attempt::Answered(())));
    for turn in 0..proposals {
        if let Err(limit) = budget.poll(turn as usize) {
            ending = Err(limit);
            break;
        }
        let (Some(change), before) = (mixer.propose(random), scales.loss()) else { continue };
        scales.trade(&change.going, &change.coming);
        let (added, chance) = ((scales.loss() - before).max(0) as u64, HOT - (HOT - COLD) * turn / proposals);
        if !(0..added.div_ceil(scales.unit)).all(|_| random.u64(..CERTAIN) < chance) {
            scales.trade(&change.coming, &change.going);
            continue;
        }
        mixer.apply();
        let value = objective.loss(scales.loss());
        if graph.len() <= MOST_CELLS_CHECKED_AT_ONCE && incumbent.is_beaten_by(value) {
            incumbent.offer(mixer.tour(), Engine::Mix)?;
        }
        if value == incumbent.bound() {
            break;
        }
    }
    let (tour, value) = (mixer.tour(), objective.loss(scales.loss()));
    scales.set(&tour, false);
    if incumbent.is_beaten_by(value) {
        incumbent.offer(tour, Engine::Mix)?;
    }
    ending
}
