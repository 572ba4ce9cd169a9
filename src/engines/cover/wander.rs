//! Lets a cover whose cycles are stuck wander among all covers, in search of one with fewer cycles.
//!
//! Where moves are long or few, a cycle may hang on a choice that was made far away, and no small window frees it.
//! So take any move at a short cycle, and complete it to an *alternating cycle* of moves and links by breadth-first
//! search, however long that gets. Trading its links for its moves gives another cover. That is kept if it has no
//! more cycles, and now and then even if it has, as in annealing.

use fastrand::Rng;
use itertools::Itertools;

use crate::{
    constraints::{Circuit, Cover, NONE},
    problem::Vertex,
    runtime::{Budget, Result, Work},
};

/// Each cycle that a trade adds is accepted once in this many times.
const ODDS_AGAINST_A_CYCLE: u32 = 10;
/// The search overlooks one move in this many, or it would find the same short way every time.
const MOVES_PER_OVERSIGHT: u32 = 5;
/// A move within one cycle merges nothing by itself, so it begins only one in this many of the trades that it could.
const ODDS_AGAINST_STAYING: u32 = 4;

/// The cover with the fewest cycles that it meets. It gives up after `patience` tries without a new best.
pub(super) fn wander(
    circuit: &Circuit,
    cover: Cover,
    patience: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Cover> {
    let (mut cycles, mut best) = (cover.cycles(), cover.clone());
    let mut walk = Walk { circuit, cover, parents: vec![NONE; circuit.len()], reached: Vec::new(), moves_seen: 0 };
    let (mut fewest, mut tries_left) = (cycles.len(), patience);
    while fewest > 1 && tries_left > 0 {
        tries_left -= 1;
        budget.note(Work::Glance, 2 * std::mem::take(&mut walk.moves_seen));
        budget.check()?;
        let longest = cycles.iter().position_max_by_key(|cycle| cycle.len()).unwrap_or(0);
        let index = random.u32(1..cycles.len() as u32) as usize;
        let Some(chain) = walk.chain_at(&cycles[(longest + index) % cycles.len()], random) else { continue };
        let old = chain.iter().copied().tuples().collect_vec();
        let new = chain[1..].iter().chain(&chain[..1]).copied().tuples().collect_vec();
        walk.cover.trade(&old, &new);
        walk.moves_seen += circuit.len() as u64;
        let after = walk.cover.cycles();
        if (cycles.len()..after.len()).all(|_| random.u32(..ODDS_AGAINST_A_CYCLE) == 0) {
            cycles = after;
        } else {
            walk.cover.trade(&new, &old);
        }
        if cycles.len() < fewest {
            (fewest, tries_left, best) = (cycles.len(), patience, walk.cover.clone());
        }
    }
    Ok(best)
}

struct Walk<'a> {
    circuit: &'a Circuit,
    cover: Cover,
    /// For each vertex that the search has reached, the one that it came from.
    parents: Vec<Vertex>,
    reached: Vec<Vertex>,
    moves_seen: u64,
}

impl Walk<'_> {
    /// A random alternating cycle through a move at one of these vertices. Its pairs are links, and the gaps between
    /// them are moves.
    fn chain_at(&mut self, cycle: &[Vertex], random: &mut Rng) -> Option<Vec<Vertex>> {
        let inside = pick(cycle, random)?;
        let other =
            pick(self.circuit.moves.of(inside), random).filter(|&other| !self.cover.is_linked(inside, other))?;
        if random.u32(..ODDS_AGAINST_STAYING) > 0 && cycle.contains(&other) {
            return None;
        }
        let (a, b) = if random.bool() { (inside, other) } else { (other, inside) };
        let (goal, start) = (self.loose_links(a, random).next()?, self.loose_links(b, random).next()?);
        if goal == start {
            return None;
        }
        [(goal, goal), (a, goal), (b, a), (start, b)]
            .into_iter()
            .for_each(|(vertex, parent)| self.reach(vertex, parent));
        let last = self.search(start, goal, random);
        let before = |&vertex: &Vertex| (vertex != goal).then(|| self.parents[vertex as usize]);
        let chain = std::iter::successors(last, before).collect_vec();
        self.reached.drain(..).for_each(|vertex| self.parents[vertex as usize] = NONE);
        last.map(|_| chain)
    }

    /// Goes by a move and a link in turn, and returns the first vertex from which a move leads to the goal.
    fn search(&mut self, start: Vertex, goal: Vertex, random: &mut Rng) -> Option<Vertex> {
        let (moves, mut queue) = (&self.circuit.moves, std::collections::VecDeque::from([start]));
        while let Some(here) = queue.pop_front() {
            if moves.joins(here, goal) && !self.cover.is_linked(here, goal) {
                return Some(here);
            }
            self.moves_seen += moves.degree(here) as u64;
            let (before, after) = moves.of(here).split_at(random.u32(..moves.degree(here) as u32) as usize);
            for &next in after.iter().chain(before) {
                let is_new = self.parents[next as usize] == NONE && !self.cover.is_linked(here, next);
                if is_new && random.u32(..MOVES_PER_OVERSIGHT) > 0 {
                    self.reach(next, here);
                    for beyond in self.loose_links(next, random) {
                        if self.parents[beyond as usize] == NONE {
                            self.reach(beyond, next);
                            queue.push_back(beyond);
                        }
                    }
                }
            }
        }
        None
    }

    fn reach(&mut self, vertex: Vertex, parent: Vertex) {
        self.parents[vertex as usize] = parent;
        self.reached.push(vertex);
    }

    /// The far ends of a vertex's links that are not fixed, in random order.
    fn loose_links(&self, vertex: Vertex, random: &mut Rng) -> impl Iterator<Item = Vertex> + use<> {
        let mut loose = self.cover.links(vertex).filter(|&link| !self.circuit.is_fixed(vertex, link));
        let mut ends = [loose.next(), loose.next()];
        ends.rotate_left(usize::from(random.bool()));
        ends.into_iter().flatten()
    }
}

/// Random numbers are drawn as `u32`, since those of `usize` differ between machines.
fn pick(vertices: &[Vertex], random: &mut Rng) -> Option<Vertex> {
    vertices.get(random.u32(..vertices.len().max(1) as u32) as usize).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Adjacency;

    /// Rings of five, as a cover. Its circuit has a hidden tour too, which shares each ring's fixed link.
    fn rings_and_a_tour(rings: Vertex, random: &mut Rng) -> (Circuit, Cover) {
        let (size, links) = (5 * rings as usize, (0..5 * rings).map(|at| (at, at / 5 * 5 + (at + 1) % 5)));
        let mut stretches = (0..5 * rings).filter(|at| at % 5 != 1).collect_vec();
        random.shuffle(&mut stretches);
        let tour = stretches.into_iter().flat_map(|at| at..=at + Vertex::from(at % 5 == 0)).collect_vec();
        let moves =
            Adjacency::from_edges(size, links.clone().chain(tour.into_iter().circular_tuple_windows()).collect_vec());
        let mut cover = Cover::empty(size);
        links.clone().for_each(|(a, b)| cover.link(a, b));
        (Circuit::new(moves, links.step_by(5), NONE), cover)
    }

    #[test]
    fn it_comes_to_one_cycle_that_has_only_moves_and_every_fixed_one() {
        for seed in 0..20 {
            let mut random = Rng::with_seed(seed);
            let (circuit, cover) = rings_and_a_tour(12, &mut random);
            let cover = wander(&circuit, cover, 4000, &mut random, &Budget::unlimited()).unwrap();
            let tour = cover.walk(0).collect_vec();
            assert_eq!(tour.len(), circuit.len(), "seed {seed}");
            assert!(tour.into_iter().circular_tuple_windows().all(|(a, b)| circuit.moves.joins(a, b)));
            assert!(circuit.fixed().iter().all(|&(a, b)| cover.is_linked(a, b)) && circuit.fixed().len() == 12);
        }
    }
}
