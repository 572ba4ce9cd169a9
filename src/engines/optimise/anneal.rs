//! Lowers the cost of a tour by simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
//!
//! The mixer proposes small changes that keep the constraints. One that adds no cost is made, and one that
//! adds some is made by chance. That chance falls as the run goes on, so the tour first leaves its
//! neighbourhood and then settles in a better one.

use fastrand::Rng;

use super::Incumbent;
use crate::{
    constraints::{Circuit, Edge, Pairs},
    engines::local::Mixer,
    problem::Vertex,
    runtime::{Attempt, Budget, Engine, Result, Work, answered},
};

/// The chance to accept each unit of added cost, out of `CERTAIN`, as a run begins and as it ends.
const HOT: u64 = 300;
const COLD: u64 = 20;
const CERTAIN: u64 = 1000;

/// A larger tour improves all the time, and so is checked only when the run ends.
const MOST_CELLS_CHECKED_AT_ONCE: usize = 1000;

/// One run, from the best tour so far.
pub(crate) fn run(
    pairs: &Pairs,
    circuit: &Circuit,
    incumbent: &mut Incumbent,
    effort: u64,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Attempt<()>> {
    let (Some(tour), Some(mut cost)) = (incumbent.tour(), incumbent.value()) else {
        return Ok(Attempt::Declined("there is no tour to anneal".into()));
    };
    let graph = &pairs.graph;
    let mut mixer = answered!(Mixer::new(graph, circuit, tour, budget)?);
    let cycle = circuit.cycle(graph, tour);
    let mut used = Used { pairs, is_used: pairs.ends.iter().map(|&(a, b)| cycle.is_linked(a, b)).collect() };
    let (proposals, mut ending) = (Work::Proposal.within(effort), Ok(Attempt::Answered(())));
    for turn in 0..proposals {
        if let Err(limit) = budget.poll(turn as usize) {
            ending = Err(limit);
            break;
        }
        let Some(change) = mixer.propose(random) else { continue };
        let (saved, added) = used.swap(&change.going, &change.coming);
        let chance = HOT - (HOT - COLD) * turn / proposals;
        if !(saved..added).all(|_| random.u64(..CERTAIN) < chance) {
            used.set(&change.coming, false);
            used.set(&change.going, true);
            continue;
        }
        mixer.apply();
        cost = cost + added - saved;
        if graph.len() <= MOST_CELLS_CHECKED_AT_ONCE && incumbent.is_beaten_by(cost) {
            incumbent.offer(mixer.tour(), Engine::Mix)?;
        }
        if cost == incumbent.bound() {
            break;
        }
    }
    if incumbent.is_beaten_by(cost) {
        incumbent.offer(mixer.tour(), Engine::Mix)?;
    }
    ending
}

/// The edges of the tour.
struct Used<'a> {
    pairs: &'a Pairs,
    is_used: Vec<bool>,
}

impl Used<'_> {
    /// Replaces some moves by others. Returns the cost that this saves, and the cost that it adds.
    fn swap(&mut self, going: &[(Vertex, Vertex)], coming: &[(Vertex, Vertex)]) -> (usize, usize) {
        let pairs = self.pairs;
        let mut toggle_all = |moves: &[(Vertex, Vertex)]| -> usize {
            moves.iter().filter_map(|&(a, b)| pairs.edge(a, b)).map(|edge| self.toggle(edge)).sum()
        };
        (toggle_all(going), toggle_all(coming))
    }

    /// Returns what the edge costs beside the others.
    fn toggle(&mut self, edge: Edge) -> usize {
        self.is_used[edge as usize] ^= true;
        self.pairs.costly.of(edge).iter().map(|&other| usize::from(self.is_used[other as usize])).sum()
    }

    fn set(&mut self, moves: &[(Vertex, Vertex)], is_used: bool) {
        for edge in moves.iter().filter_map(|&(a, b)| self.pairs.edge(a, b)) {
            self.is_used[edge as usize] = is_used;
        }
    }
}
