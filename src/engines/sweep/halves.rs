//! Sweeps one half of a symmetric board, and takes the other half for its image.
//!
//! Let a symmetry swap two halves of the edges, which meet only at the vertices of a *seam*. A cycle is a
//! state of one half together with the image of another state. Their patterns must add up to 2 everywhere,
//! and their pairings must `close` to one cycle. The largest layers of a sweep lie just past the middle, so
//! this saves far more than half. McKay counted the closed tours of the chessboard this way in 1997.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    cost::states,
    line::{Line, plain_orders},
    plan::{Plan, Planner},
    seam::Seam,
    tree::in_a_line,
};
use crate::{
    constraints::{Circuit, Graph, reduce::Reduction},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// To close the pairings of the two halves takes about as long as this many stages.
const STAGES_TO_CLOSE: f64 = 4.0;
/// A pattern has ever more pairings as a sweep goes on, which the estimates do not know. So one half is
/// chosen even where it looks this many times as costly as the whole.
const ADVANTAGE: f64 = 4.0;
/// A sweep of less cost is over before its symmetries are found.
const LEAST_COST: f64 = 1e6;

impl Plan {
    /// For a count: the plan of one half of the reduction's circuit, if that is cheaper than this plan of it all.
    pub fn or_halved(self, graph: &Graph, reduction: &Reduction, budget: &Budget) -> Result<Self> {
        // With skips or sums, a state of one half would have many partners in the other.
        let is_plain = reduction.is_direct() && !reduction.circuit.has_skips() && !self.has_sums();
        if !is_plain || self.counts_each_edge || self.cost < LEAST_COST || self.is_long() {
            return Ok(self);
        }
        let circuit = reduction.circuit.simplified(budget)?;
        let best = halves(graph, reduction, &circuit, budget)?.into_iter().min_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        let Some((rough, image)) = best else { return Ok(self) };
        let cells = rough.stages().filter(|stage| stage.freed.is_some()).map(|stage| stage.vertex).collect();
        let line = Line::new(cells, &circuit, budget)?.improved(&circuit, rough.cost, budget)?;
        Ok(plan(&circuit, &image, line.cells, budget)?.filter(|half| half.cost < ADVANTAGE * self.cost).unwrap_or(self))
    }
}

/// For each symmetry and each obvious order: the plan of the first half, and the image of each vertex.
fn halves(
    graph: &Graph,
    reduction: &Reduction,
    circuit: &Circuit,
    budget: &Budget,
) -> Result<Vec<(Plan, Vec<Vertex>)>> {
    let (orders, mut halves) = (plain_orders(graph, reduction, circuit.cell_count(), budget)?, Vec::new());
    for sites in graph.problem.geometry().images(budget)? {
        let image = circuit.with_its_hub(graph.mapped(&sites));
        for order in orders.iter().filter(|_| swaps_the_edges(circuit, &image)) {
            halves.extend(
                plan(circuit, &image, first_half(circuit, &image, order), budget)?.map(|plan| (plan, image.clone())),
            );
        }
    }
    Ok(halves)
}

/// Whether the map swaps each edge with another, and each fixed edge with a fixed one.
fn swaps_the_edges(circuit: &Circuit, image: &[Vertex]) -> bool {
    circuit.moves.edges().all(|(a, b)| {
        let (c, d) = (image[a as usize], image[b as usize]);
        let is_swapped = (image[c as usize], image[d as usize]) == (a, b) && (c.min(d), c.max(d)) != (a, b);
        is_swapped && circuit.moves.joins(c, d) && circuit.is_fixed(a, b) == circuit.is_fixed(c, d)
    })
}

/// The earliest cells that have no move to the image of any of them.
fn first_half(circuit: &Circuit, image: &[Vertex], order: &[Vertex]) -> Vec<Vertex> {
    let mut half = Vec::new();
    for &cell in order {
        let mut around = circuit.moves.of(cell).iter().chain([&cell]).map(|&near| image[near as usize]);
        if around.all(|opposite| opposite != cell && !half.contains(&opposite)) {
            half.push(cell);
        }
    }
    half
}

/// Settles the cells of one half, and then decides half of the edges within the seam.
fn plan(circuit: &Circuit, image: &[Vertex], half: Vec<Vertex>, budget: &Budget) -> Result<Option<Plan>> {
    let mut seam: BTreeSet<_> = circuit.moves.vertices().collect();
    half.iter().flat_map(|&cell| [cell, image[cell as usize]]).for_each(|cell| _ = seam.remove(&cell));
    let mut planner = Planner::new(circuit, &|_, _| [1, 0], 0);
    if half.is_empty() || planner.take_all(in_a_line(half), budget)?.is_none() {
        return Ok(None);
    }
    Ok(with_the_seam(planner, circuit, image, &seam))
}

fn with_the_seam(mut planner: Planner, circuit: &Circuit, image: &[Vertex], seam: &BTreeSet<Vertex>) -> Option<Plan> {
    let mut decided = BTreeSet::new();
    for &vertex in seam {
        let mut is_new = |next: Vertex| {
            let edges = [(vertex, next), (image[vertex as usize], image[next as usize])];
            edges.map(|(a, b)| decided.insert((a.min(b), a.max(b))))[0]
        };
        // The hub comes last, and takes all its edges in one stage.
        let others =
            circuit.moves.of(vertex).iter().copied().filter(|&next| next != circuit.hub && seam.contains(&next));
        let others = others.filter(|&next| is_new(next)).collect_vec();
        if !others.is_empty() {
            planner.offer(vertex, &others)?;
        }
    }
    let frontier = planner.frontiers.last_mut()?;
    let slots =
        seam.iter().map(|&vertex| Some((frontier.reach(vertex, 0)?, frontier.reach(image[vertex as usize], 0)?)));
    let seam = Some(Seam { images: slots.collect::<Option<_>>()? });
    let (slots, cost) = (frontier.width(), planner.plan.cost + STAGES_TO_CLOSE * states(frontier.weight()));
    Some(Plan { seam, slots, cost, ..planner.plan })
}

#[cfg(test)]
mod tests {
    use super::{super::count_cycles, *};
    use crate::{problem::Problem, runtime::Shard};

    #[test]
    fn each_half_of_each_symmetry_counts_as_the_whole_does() {
        let (budget, board, mut compared) = (Budget::unlimited(), Problem::board, 0);
        let with = |piece: &str, rows, cols| board(rows, cols).piece(piece.parse().unwrap());
        for problem in [
            board(5, 6),
            board(3, 12).closed(true),
            board(4, 8).start((0, 0)).end((0, 7)),
            board(5, 8).closed(true).link((2, 3), (0, 4)).link((2, 4), (0, 3)),
            with("wazir", 6, 6),
            // Its counts have more than one limb.
            with("wazir", 6, 100).closed(true),
            with("king", 4, 5).hole((1, 2)).hole((2, 2)),
        ] {
            let graph = Graph::compile(&problem.build().unwrap(), &budget).unwrap();
            let reduction = Reduction::of(&graph, Circuit::of(&graph), &budget).unwrap().answer().unwrap().remove(0);
            let whole = Plan::cheapest(&graph, &reduction, f64::INFINITY, &budget).unwrap().unwrap();
            let count = |plan: &Plan, index, of| count_cycles(plan, Shard { index, of }, 1, &budget).unwrap();
            let all = halves(&graph, &reduction, &reduction.circuit, &budget).unwrap();
            for (half, _) in all.iter().filter(|(half, _)| half.cost < 3e6) {
                assert_eq!(count(half, 0, 2) + count(half, 1, 2), count(&whole, 0, 1), "{}", graph.problem);
                compared += 1;
            }
        }
        assert!(compared > 10, "{compared}");
    }
}
