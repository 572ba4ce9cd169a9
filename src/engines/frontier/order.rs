//! Orders of the cells that are quick to find and often narrow. Each sweep picks among them by its own costs.

use itertools::Itertools;

use crate::{
    constraints::{Graph, NONE},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// The obvious orders, each as a rank for every cell; equal ranks go by number. The first is by number alone.
/// The others run along each further axis of a board, or in a graph breadth first from a far vertex.
pub(crate) fn plain(graph: &Graph, budget: &Budget) -> Result<Vec<Vec<u32>>> {
    let (layout, mut orders) = (graph.problem.layout(), vec![graph.moves.vertices().collect()]);
    for coordinate in (1..layout.sides().len()).map(|axis| layout.coordinate(axis)) {
        orders.push(graph.moves.vertices().map(|cell| coordinate(graph.site(cell))).collect());
    }
    if !layout.is_board() {
        let far = graph.distances(0, usize::MAX, budget)?.iter().position_max().unwrap_or(0);
        orders.push(graph.distances(far as Vertex, usize::MAX, budget)?);
    }
    Ok(orders)
}

/// Always takes the vertex of the frontier that brings the fewest others into it. `None` if the
/// frontier grows past `widest`.
pub(crate) fn greedy(graph: &Graph, widest: usize, budget: &Budget) -> Result<Option<Vec<Vertex>>> {
    let moves = &graph.moves;
    let mut unseen_neighbours = moves.vertices().map(|vertex| moves.degree(vertex) as u32).collect_vec();
    let mut starts = moves.vertices().sorted_by_key(|&vertex| moves.degree(vertex));
    let (mut order, mut frontier) = (Vec::new(), Vec::<Vertex>::new());
    let mut is_seen = vec![false; graph.len()];
    while order.len() < graph.len() && frontier.len() <= widest {
        budget.poll(order.len())?;
        let vertex = match frontier.iter().position_min_by_key(|&vertex| unseen_neighbours[vertex as usize]) {
            Some(index) => frontier.remove(index),
            None => starts.find(|&vertex| !is_seen[vertex as usize]).unwrap_or(NONE),
        };
        order.push(vertex);
        for &new in [vertex].iter().chain(moves.of(vertex)) {
            if !std::mem::replace(&mut is_seen[new as usize], true) {
                moves.of(new).iter().for_each(|&next| unseen_neighbours[next as usize] -= 1);
                frontier.extend((new != vertex).then_some(new));
            }
        }
    }
    Ok((order.len() == graph.len()).then_some(order))
}
