//! Finds a cycle cover: two links at every vertex.
//!
//! A greedy pass places most links. The rest come from alternating paths, which add, remove and
//! add links between two vertices that lack one. On a graph with two colours that is a maximum
//! flow, so it finds a cover if there is one. On other graphs it ignores odd cycles and may miss
//! one, which only costs the callers a shortcut.

mod forest;
mod greedy;

use fastrand::Rng;

use self::{forest::Forest, greedy::Greedy};
use crate::{
    graph::{Circuit, Cover, NONE},
    problem::{Budget, Result},
};

/// How often to nudge a stuck cover before giving up.
const NUDGES: usize = 12;

/// As many links as can be found without the free edges of the hub.
pub(crate) fn largest_cover(circuit: &Circuit, seed: u64, budget: &Budget) -> Result<Cover> {
    let mut cover = Greedy::new(circuit).run(&mut Rng::with_seed(seed), budget)?;
    Forest::new(circuit, circuit.hub).augment(&mut cover, budget)?;
    Ok(cover)
}

/// Lets the hub take the free ends. True if every vertex then has two links.
pub(crate) fn complete(circuit: &Circuit, cover: &mut Cover, random: &mut Rng, budget: &Budget) -> Result<bool> {
    let mut forest = Forest::new(circuit, NONE);
    for _ in 0..NUDGES {
        let Some(needy) = random.choice(forest.augment(cover, budget)?) else { return Ok(true) };
        // Passing the need on to another vertex gets around an odd cycle.
        let victim = random.choice(circuit.moves.of(needy)).copied().filter(|&victim| !cover.is_linked(needy, victim));
        if let Some(victim) = victim.filter(|&victim| cover.need(victim) == 0)
            && let Some(dropped) = cover.links(victim).find(|&link| !circuit.is_fixed(victim, link))
        {
            cover.unlink(victim, dropped);
            cover.link(needy, victim);
        }
    }
    Ok(forest.augment(cover, budget)?.is_empty())
}
