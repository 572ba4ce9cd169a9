//! Finds the weights that bound the length of a path best. `check::length` has their argument.
//!
//! Give each cell a left and a right copy, and let a move join the left copy of each of its cells to
//! the right copy of the other. The largest cover of that graph is a maximum flow, so the copies that
//! alternating paths reach from the needy left ones give a minimum cut (Kőnig). A cell weighs 1 for
//! each of its copies in that cut.

use itertools::Itertools;

use crate::{
    answer::{Bound, BoundKind},
    check::Core,
    constraints::{Circuit, Graph, NONE},
    engines::cover::two_factor,
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

const BYTES_PER_ARC: u64 = 16;
const BYTES_PER_CELL: u64 = 160;

pub(crate) fn weights(graph: &Graph, core: &Core, budget: &Budget) -> Result<Bound> {
    let bytes = BYTES_PER_ARC * graph.moves.arc_count() as u64 + BYTES_PER_CELL * graph.len() as u64;
    budget.afford(bytes, "the search for weights")?;
    let cells = graph.len() as Vertex;
    let is_in_core = |vertex: &Vertex| core.cells[graph.site(*vertex) as usize];
    let circuit = doubled(graph, is_in_core, budget)?;
    let cover = two_factor::largest_cover(&circuit, 0, budget)?;

    let mut is_reached = vec![false; circuit.len()];
    let mut pending = (0..cells).filter(|&left| cover.need(left) > 0).collect_vec();
    pending.iter().for_each(|&left| is_reached[left as usize] = true);
    while let Some(copy) = pending.pop() {
        budget.poll(copy as usize)?;
        let is_right = copy >= cells;
        for &next in circuit.moves.of(copy) {
            if next < 2 * cells && cover.is_linked(copy, next) == is_right && !is_reached[next as usize] {
                is_reached[next as usize] = true;
                pending.push(next);
            }
        }
    }
    let weight = |cell: Vertex| u32::from(!is_reached[cell as usize]) + u32::from(is_reached[(cells + cell) as usize]);
    let weighed = (0..cells).filter(is_in_core).map(|cell| (graph.site(cell), weight(cell)));
    let (sites, weights) = weighed.filter(|&(_, weight)| weight > 0).unzip();
    Ok(Bound { weights, ..Bound::argued(BoundKind::Weights, sites) })
}

/// The left copies, the right ones, and then a stub for each copy of a given end, which takes up one of its links.
fn doubled(graph: &Graph, is_in_core: impl Fn(&Vertex) -> bool, budget: &Budget) -> Result<Circuit> {
    let cells = graph.len() as Vertex;
    let stubs = graph.fixed_ends().into_iter().flat_map(|end| [end, cells + end]).zip(2 * cells..).collect_vec();
    let mut moves = Adjacency::with_capacity(2 * graph.len() + stubs.len(), 2 * graph.moves.arc_count() + 8);
    for (own_side, other_side) in [(0, cells), (cells, 0)] {
        for cell in 0..cells {
            budget.poll(cell as usize)?;
            let around = graph.moves.of(cell).iter().filter(|&next| is_in_core(&cell) && is_in_core(next));
            let stub = stubs.iter().filter(|&&(copy, _)| copy == own_side + cell).map(|&(_, stub)| stub);
            moves.push_vertex(around.map(|next| other_side + next).chain(stub));
        }
    }
    stubs.iter().for_each(|&(copy, _)| moves.push_vertex([copy]));
    Ok(Circuit::new(moves, stubs, NONE))
}
