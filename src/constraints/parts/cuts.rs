//! Finds a side of a graph that one or two vertices cut off, as near to half of it as may be.
//!
//! One depth-first search finds the cut vertices (Hopcroft and Tarjan). With a vertex removed, it finds the cuts of
//! two that have this vertex. Few need be tried: a spanning tree gets to the far side of a cut only through its two
//! vertices, so one of them has half of that side below it.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::{
    constraints::NONE,
    problem::{Adjacency, Vertex},
    runtime::{Budget, Result},
};

/// How many arcs a search may look at, and how many all searches have.
pub(crate) struct Looks {
    pub most: u64,
    pub done: u64,
}

struct Side {
    vertices: Vec<Vertex>,
    /// The vertices on this side or on the other, whichever are fewer.
    smaller: usize,
}

/// A side that leaves at least `fewest` vertices on both. The search does not see the vertex `gone`.
pub(super) fn side(
    graph: &Adjacency,
    gone: Vertex,
    fewest: usize,
    looks: &mut Looks,
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>> {
    let (below, size) = (subtree_sizes(graph, gone), (graph.len() + graph.arc_count()) as u64);
    let promise = |vertex: Vertex| below[vertex as usize].min(graph.len() / 2);
    let candidates = graph.vertices().sorted_by_key(|&vertex| (Reverse(promise(vertex)), below[vertex as usize]));
    // On most graphs with a hub, its cuts are the only ones.
    let busiest = graph.vertices().filter(|&vertex| vertex != gone).max_by_key(|&vertex| graph.degree(vertex));
    let firsts = [NONE].into_iter().chain(busiest).map(|vertex| (vertex, graph.len()));
    let mut best: Option<Side> = None;
    for (turn, (removed, promise)) in firsts.chain(candidates.map(|vertex| (vertex, promise(vertex)))).enumerate() {
        let least = best.as_ref().map_or(fewest, |best| best.smaller + 1);
        let is_good_enough = best.is_some() && (turn == 1 || 8 * least > graph.len());
        if is_good_enough || 2 * promise < least || (turn > 2 && turn as u64 * size > looks.most) {
            break;
        }
        looks.done += size;
        best = behind_one_vertex(graph, [gone, removed], least, budget)?.or(best);
    }
    Ok(best.map(|side| side.vertices))
}

/// How many vertices each has below it in a breadth-first forest, with itself.
fn subtree_sizes(graph: &Adjacency, gone: Vertex) -> Vec<usize> {
    let (mut sizes, mut order) = (vec![0; graph.len()], Vec::new());
    for root in graph.vertices().filter(|&root| root != gone) {
        let mut turn = order.len();
        order.extend((std::mem::replace(&mut sizes[root as usize], 1) == 0).then_some((root, NONE)));
        while let Some(&(vertex, _)) = order.get(turn) {
            turn += 1;
            let fresh = graph
                .of(vertex)
                .iter()
                .filter(|&&next| next != gone && std::mem::replace(&mut sizes[next as usize], 1) == 0);
            order.extend(fresh.map(|&next| (next, vertex)));
        }
    }
    for &(vertex, parent) in order.iter().rev().filter(|(_, parent)| *parent != NONE) {
        sizes[parent as usize] += sizes[vertex as usize];
    }
    sizes
}

/// The best side that hangs on at most one vertex besides those that are removed.
fn behind_one_vertex(graph: &Adjacency, removed: [Vertex; 2], fewest: usize, budget: &Budget) -> Result<Option<Side>> {
    budget.check()?;
    // A vertex's rank is its place in the order of the search, from 1. No move leads back to a removed one.
    let (mut rank, mut order, mut path) = (vec![0; graph.len()], Vec::with_capacity(graph.len()), Vec::new());
    removed.iter().filter(|&&vertex| vertex != NONE).for_each(|&vertex| rank[vertex as usize] = NONE);
    let left = graph.len() - removed.iter().filter(|&&vertex| vertex != NONE).dedup().count();
    let (mut best, mut smaller) = (None, fewest - 1);
    for root in graph.vertices() {
        let mut fresh = Some(root).filter(|&root| rank[root as usize] == 0);
        loop {
            if let Some(vertex) = fresh.take() {
                order.push(vertex);
                rank[vertex as usize] = order.len() as u32;
                path.push((order.len() as u32, order.len() as u32, graph.of(vertex).iter()));
            }
            let Some((own, low, onward)) = path.last_mut() else { break };
            fresh = onward.copied().find(|&next| {
                let seen = rank[next as usize];
                *low = if seen == 0 { *low } else { seen.min(*low) };
                seen == 0
            });
            if fresh.is_some() {
                continue;
            }
            let (first, low) = (*own as usize - 1, *low);
            path.pop();
            let size = order.len() - first;
            let rest = left - size - usize::from(!path.is_empty());
            if path.last().is_none_or(|&(parent, ..)| low >= parent) && size.min(rest) > smaller {
                (best, smaller) = (Some(first..order.len()), size.min(rest));
            }
            path.last_mut().into_iter().for_each(|(_, of_parent, _)| *of_parent = low.min(*of_parent));
        }
    }
    Ok(best.map(|range| Side { vertices: order[range].to_vec(), smaller }))
}
