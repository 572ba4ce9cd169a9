//! Finds groups of cells with less than two moves across their border, where moves count in fractions.
//!
//! The parts of the fractional tour are such groups. If it has only one, cells are merged into
//! clusters that no thin border needs to split, until a cluster has one. Two clusters merge along a
//! whole move (Padberg and Rinaldi), or when an order by strongest attachment shows that two units
//! can flow between them (Nagamochi and Ibaraki).

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::TOLERANCE;
use crate::{
    constraints::Graph,
    engines::reason::argument::requiredness,
    problem::Vertex,
    runtime::{Budget, Result},
};

type Share = ((Vertex, Vertex), f64);

/// Each group is sorted, and the smallest comes last. The hub is the vertex after the last cell.
pub(super) fn find(graph: &Graph, shares: impl Iterator<Item = Share>, budget: &Budget) -> Result<Vec<Vec<Vertex>>> {
    let hub = graph.len() as Vertex;
    let to_fixed_ends = graph.fixed_ends().into_iter().map(|end| ((end, hub), 1.0));
    let shares = shares.filter(|&(_, share)| share > TOLERANCE).chain(to_fixed_ends).collect_vec();
    let vertices = graph.len() + usize::from(!graph.problem.is_closed());
    let merged_from = |least: f64| {
        let mut clusters = Clusters((0..vertices as Vertex).collect());
        shares.iter().filter(|&&(_, share)| share >= least).for_each(|&((a, b), _)| clusters.merge(a, b));
        clusters
    };
    // A tour must cross a border only if both sides have a required cell, or the hub.
    let is_required = requiredness(graph);
    let is_visited = |vertex: &Vertex| *vertex == hub || is_required(*vertex);
    let visited = (0..vertices as Vertex).filter(is_visited).collect_vec();
    let must_cross = |side: &Vec<Vertex>| (1..visited.len()).contains(&side.iter().copied().filter(is_visited).count());
    let Some(&first) = visited.first() else { return Ok(Vec::new()) };
    let mut thin = merged_from(0.0).members().into_iter().filter(must_cross).collect_vec();
    let mut clusters = merged_from(1.0 - TOLERANCE);
    while thin.is_empty() {
        budget.check()?;
        let mut links = vec![Vec::new(); vertices];
        for &((a, b), share) in &shares {
            let (a, b) = (clusters.leader(a), clusters.leader(b));
            if a != b {
                links[a as usize].push((b, share));
                links[b as usize].push((a, share));
            }
        }
        let is_thin = |links: &[(Vertex, f64)]| {
            !links.is_empty() && links.iter().map(|&(_, share)| share).sum::<f64>() < 2.0 - TOLERANCE
        };
        let sides = clusters.members().into_iter().zip(&links).filter(|(_, links)| is_thin(links));
        thin.extend(sides.map(|thin| thin.0).filter(must_cross));
        if !clusters.merge_well_joined(first, &links) {
            break;
        }
    }
    // A border has two sides. A group is the one without the hub, or else the smaller.
    let is_far_side = |side: &[Vertex]| side.contains(&hub) || (graph.problem.is_closed() && 2 * side.len() > vertices);
    let other_side = |side: &[Vertex]| (0..hub).filter(|cell| side.binary_search(cell).is_err()).collect();
    let groups = thin.into_iter().map(|side| if is_far_side(&side) { other_side(&side) } else { side });
    Ok(groups.sorted_by_key(|group| std::cmp::Reverse(group.len())).collect())
}

/// For each vertex, one that is nearer to the leader of its cluster.
struct Clusters(Vec<Vertex>);

impl Clusters {
    fn leader(&mut self, mut vertex: Vertex) -> Vertex {
        while self.0[vertex as usize] != vertex {
            self.0[vertex as usize] = self.0[self.0[vertex as usize] as usize];
            vertex = self.0[vertex as usize];
        }
        vertex
    }

    fn merge(&mut self, a: Vertex, b: Vertex) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a as usize] = b;
    }

    /// The vertices that each vertex leads.
    fn members(&mut self) -> Vec<Vec<Vertex>> {
        let mut members = vec![Vec::new(); self.0.len()];
        (0..self.0.len() as Vertex).for_each(|vertex| members[self.leader(vertex) as usize].push(vertex));
        members
    }

    /// Visits next the cluster that is most attached to those visited, and merges along each link
    /// that brings an attachment to two. Tells whether there was one.
    fn merge_well_joined(&mut self, first: Vertex, links: &[Vec<(Vertex, f64)>]) -> bool {
        let (mut attachment, mut is_visited) = (vec![0.0f64; links.len()], vec![false; links.len()]);
        // The bits of positive numbers are in the order of their values.
        let (mut queue, mut has_merged) = (BinaryHeap::from([(0, self.leader(first))]), false);
        while let Some((_, cluster)) = queue.pop() {
            if std::mem::replace(&mut is_visited[cluster as usize], true) {
                continue;
            }
            for &(next, share) in links[cluster as usize].iter().filter(|link| !is_visited[link.0 as usize]) {
                attachment[next as usize] += share;
                queue.push((attachment[next as usize].to_bits(), next));
                if attachment[next as usize] >= 2.0 - TOLERANCE {
                    self.merge(cluster, next);
                    has_merged = true;
                }
            }
        }
        has_merged
    }
}
