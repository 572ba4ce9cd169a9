//! Seeks a magic tour among the closed tours with a symmetry. It proves nothing when it fails.
//!
//! Those are few enough to list, and far more of them are magic: under a half turn, a line's sum all but settles
//! that of its image. Of the 13 trillion closed tours of the chessboard, 2,432,932 have that symmetry, and Jaenisch's
//! magic tours of 1859 are among them. The list ignores the constraints, and every numbering of each cycle is tried.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::Brancher;
use crate::{
    check,
    constraints::{Circuit, Cover, Graph, NONE},
    problem::{Site, Symmetry, Vertex},
    runtime::{Attempt, Budget, Result, Work},
};

/// A decision of the branch engine, with its images and its propagation, takes as long as this many nodes of
/// backtracking.
const NODES_PER_BRANCH: u64 = 16;
const BRANCHES_AT_ONCE: u64 = 1024;

/// A tour with the problem's own symmetry or else a half turn, if one is found in about that nominal time.
pub(crate) fn solve(graph: &Graph, seed: u64, time: u64, budget: &Budget) -> Result<Attempt<Vec<Site>>> {
    let (moves, image) = (&graph.moves, graph.images(graph.constraints.symmetry.unwrap_or(Symmetry::Half)));
    let is_kept = |(a, b): (Vertex, Vertex)| moves.joins(image[a as usize], image[b as usize]);
    if graph.len() < 3 || image.contains(&NONE) || !moves.edges().all(is_kept) {
        return Ok(Attempt::Declined("the board lacks the symmetry".into()));
    }
    if matches!(graph.fixed_ends()[..], [first, last] if !moves.joins(first, last)) {
        return Ok(Attempt::Declined("no closed tour has these ends".into()));
    }
    let Some(mut numberings) = Numberings::of(graph) else {
        return Ok(Attempt::Declined("the lines cannot share out the numbers".into()));
    };
    let origin = Rng::with_seed(seed).u32(..graph.len() as Vertex);
    let distance = graph.distances(origin, usize::MAX, budget)?;
    let order = moves.vertices().sorted_by_key(|&vertex| distance[vertex as usize]).collect();
    let circuit = Circuit::new(moves.clone(), [], NONE);
    let mut cycles = Brancher::new(&circuit, order, Cover::empty(graph.len()), budget)?.symmetric_under(image);
    let mut spent = 0;
    while spent < time {
        let (before, mut glances) = (cycles.nodes(), 0);
        match cycles.next_cycle(BRANCHES_AT_ONCE, budget)? {
            Attempt::Answered(None) => break,
            Attempt::Answered(Some(cycle)) => {
                if let Some(tour) = numberings.first_tour(cycle) {
                    return Ok(Attempt::Answered(tour));
                }
                glances = numberings.glances();
            }
            _ => {}
        }
        let nodes = (cycles.nodes() - before) * NODES_PER_BRANCH;
        budget.note(Work::Node, nodes);
        budget.note(Work::Glance, glances);
        spent += Work::Node.time(nodes) + Work::Glance.time(glances);
    }
    Ok(Attempt::Spent("no symmetric tour was found, which proves nothing".into()))
}

/// The ways to number a cycle: from any cell, in either direction.
struct Numberings<'a> {
    graph: &'a Graph,
    /// The cells of each line, and the sum of their steps from 0.
    lines: Vec<(Vec<Vertex>, u64)>,
    pin: Option<(usize, Vertex)>,
    /// Room for each vertex's place on the cycle.
    places: Vec<u32>,
}

impl<'a> Numberings<'a> {
    fn of(graph: &'a Graph) -> Option<Self> {
        let mut lines = Vec::new();
        for family in &graph.constraints.step_sums {
            for line in &family.lines {
                let cells = line.sites.iter().map(|&site| graph.vertex(site)).collect();
                lines.push((cells, family.sum()?.checked_sub(line.sites.len() as u64)?));
            }
        }
        Some(Self { graph, lines, pin: graph.pins().first().copied(), places: vec![0; graph.len()] })
    }

    /// About how many cells it looks at for one cycle. Nearly every numbering fails at the first line.
    fn glances(&self) -> u64 {
        let line = self.lines.first().filter(|_| self.pin.is_none()).map_or(0, |(cells, _)| cells.len());
        (self.graph.len() * (1 + line / 2)) as u64
    }

    fn first_tour(&mut self, cycle: &Cover) -> Option<Vec<Site>> {
        cycle.walk(0).zip(0..).for_each(|(vertex, place)| self.places[vertex as usize] = place);
        let (graph, size) = (self.graph, self.graph.len() as u32);
        let ahead = |from: u32, to: u32| if to < from { to + size - from } else { to - from };
        // A numbering is settled by the step of any one cell.
        let (steps, anchor) = self.pin.map_or((0..size, 0), |(step, cell)| (step as u32..step as u32 + 1, cell));
        let anchor = self.places[anchor as usize];
        iproduct!(steps, [true, false]).find_map(|(step, is_forwards)| {
            let first = if is_forwards { ahead(step, anchor) } else { ahead(size - step, anchor) };
            let step_of = |&vertex: &Vertex| {
                let place = self.places[vertex as usize];
                u64::from(if is_forwards { ahead(first, place) } else { ahead(place, first) })
            };
            let is_magic = self.lines.iter().all(|(cells, sum)| cells.iter().map(step_of).sum::<u64>() == *sum);
            let tour = is_magic.then(|| graph.sites(graph.moves.vertices().sorted_by_key(step_of)))?;
            check::tour(&graph.problem, &tour).is_ok().then_some(tour)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Magic, Problem};

    #[test]
    fn no_cycles_are_listed_for_ends_that_are_not_a_move_apart() {
        let budget = Budget::unlimited();
        for (end, is_declined) in [((0, 7), true), ((1, 2), false)] {
            let problem = Problem::board(8, 8).magic(Magic::Rows).start((0, 0)).end(end).build().unwrap();
            let attempt = solve(&Graph::compile(&problem, &budget).unwrap(), 0, 1, &budget).unwrap();
            assert_eq!(matches!(attempt, Attempt::Declined(_)), is_declined, "{problem}");
        }
    }
}
