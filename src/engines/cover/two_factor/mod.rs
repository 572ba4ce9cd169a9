//! Finds a cycle cover, or 2-factor: two links at every vertex.
//!
//! A greedy pass places most links. The rest come from augmenting paths, which add, remove and add
//! links between two vertices that lack one. A cover without such a path is as large as can be
//! (Petersen, Berge). Each phase is dearer by the vertex than the one before, and takes what that leaves:
//!
//! | Phase | Good at |
//! |---|---|
//! | `greedy` | Nearly all links |
//! | `push` | Many long paths, on a graph with two colours |
//! | `forest` | Any path that goes round no odd cycle |
//! | `blossom` | The rest |

mod blossom;
mod forest;
mod greedy;
#[cfg(test)]
mod properties;
mod push;

use fastrand::Rng;

use self::{forest::Forest, greedy::Greedy};
use crate::{
    constraints::{Circuit, Cover, NONE},
    runtime::{Budget, Result},
};

/// With a seed, the greedy pass may overrate a neighbour's options by up to this many.
const SEEDED_BLUR: usize = 6;

/// As many links as there can be with the fixed edges, and without the free edges of the hub.
pub(crate) fn largest_cover(circuit: &Circuit, seed: u64, budget: &Budget) -> Result<Cover> {
    // Ties are too rare to vary the tour, so a seed also blurs the choices. That is left to its low half,
    // since the later turns at a hard problem change the high half, and need the best cover they can get.
    let blur = if seed as u32 == 0 { 0 } else { SEEDED_BLUR };
    let mut cover = Greedy::new(circuit, blur).run(&mut Rng::with_seed(seed), budget)?;
    let mut needy = circuit.moves.vertices().filter(|&vertex| vertex != circuit.hub && cover.need(vertex) > 0);
    if needy.next().is_none() {
        return Ok(cover);
    }
    let colours = push::two_colours(circuit, budget)?;
    if let Some(colours) = &colours {
        push::augment(circuit, colours, &mut cover, budget)?;
    }
    let needy = Forest::new(circuit, circuit.hub).augment(&mut cover, budget)?;
    if colours.is_none() {
        blossom::augment(circuit, circuit.hub, &needy, &mut cover, budget)?;
    }
    Ok(cover)
}

/// Gives every vertex two links, the hub included. False if the circuit has no such cover.
pub(crate) fn complete(circuit: &Circuit, cover: &mut Cover, budget: &Budget) -> Result<bool> {
    let needy = Forest::new(circuit, NONE).augment(cover, budget)?;
    if needy == [circuit.hub] {
        open_a_cycle(circuit, cover);
    }
    blossom::augment(circuit, NONE, &needy, cover, budget)?;
    Ok(needy.iter().all(|&vertex| cover.need(vertex) == 0))
}

/// Puts a hub without links in the place of a link. A search would first visit all its neighbours.
fn open_a_cycle(circuit: &Circuit, cover: &mut Cover) {
    let Circuit { moves, hub, .. } = circuit;
    let mut links = moves.of(*hub).iter().flat_map(|&a| cover.links(a).map(move |b| (a, b)));
    if cover.need(*hub) == 2
        && let Some((a, b)) = links.find(|&(a, b)| !circuit.is_fixed(a, b) && moves.joins(b, *hub))
    {
        cover.trade(&[(a, b)], &[(a, *hub), (b, *hub)]);
    }
}
