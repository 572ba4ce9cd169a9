//! Finds groups of cells with less than two moves across their border, where moves count in fractions.
//!
//! The parts of the fractional tour are such groups. If it has only one, cells are merged into
//! clusters that no thin border needs to split, until a cluster has one. Two clusters merge along a
//! whole move (Padberg and Rinaldi), or when an order by strongest attachment shows that two units
//! can flow between them (Nagamochi and Ibaraki). The ends of an open tour are linked to one more
//! vertex, the hub.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::TOLERANCE;
use crate::{
    check::{Program, Variable},
    constraints::UnionFind,
    problem::{Site, Vertex},
    runtime::{Budget, Result},
};

/// The groups that are wanted, among those that it meets. Each is sorted, and the smallest comes last.
pub(crate) fn find(
    program: &Program,
    fractions: &[f64],
    is_wanted: impl Fn(&[Site]) -> bool,
    budget: &Budget,
) -> Result<Vec<Vec<Site>>> {
    let problem = &program.problem;
    let hub = problem.layout().site_count() as Vertex;
    let shares = program.variables.iter().zip(fractions).filter_map(|(variable, &share)| match *variable {
        _ if share <= TOLERANCE => None,
        Variable::Move(cells) => Some((cells, share)),
        Variable::End(site) | Variable::Alone(site) => Some(((site, hub), share)),
        _ => None,
    });
    let shares = shares.chain(problem.fixed_ends().into_iter().map(|end| ((end, hub), 1.0))).collect_vec();
    let merged_from = |least: f64| {
        let mut clusters = UnionFind::new(hub as usize + 1);
        for &((a, b), _) in shares.iter().filter(|&&(_, share)| share >= least) {
            clusters.merge(a, b);
        }
        clusters
    };
    // A border has two sides. A group is the one without the hub, or else the smaller.
    let as_group = |side: Vec<Vertex>| {
        let is_far = side.last() == Some(&hub) || (problem.is_closed() && 2 * side.len() > problem.cell_count());
        let group =
            if is_far { problem.sites().filter(|cell| side.binary_search(cell).is_err()).collect() } else { side };
        (group.first().is_some_and(|&site| !problem.is_hole(site)) && is_wanted(&group)).then_some(group)
    };
    let (is_required, mut parts) = (problem.requiredness(), merged_from(0.0).members());
    let first = problem.sites().find(|&site| is_required(site)).or(shares.first().map(|share| share.0.0));
    parts.truncate(hub as usize + usize::from(!problem.is_closed()));
    let mut thin = parts.into_iter().filter_map(as_group).collect_vec();
    let mut clusters = merged_from(1.0 - TOLERANCE);
    while let Some(first) = first.filter(|_| thin.is_empty()) {
        budget.check()?;
        let mut links = vec![Vec::new(); hub as usize + 1];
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
        thin.extend(sides.filter_map(|(side, _)| as_group(side)));
        if !merge_well_joined(&mut clusters, first, &links) {
            break;
        }
    }
    Ok(thin.into_iter().sorted_by_key(|group| std::cmp::Reverse(group.len())).collect())
}

/// Visits next the cluster that is most attached to those visited, and merges along each link
/// that brings an attachment to two. Tells whether there was one.
fn merge_well_joined(clusters: &mut UnionFind, first: Vertex, links: &[Vec<(Vertex, f64)>]) -> bool {
    let (mut attachment, mut is_visited) = (vec![0.0f64; links.len()], vec![false; links.len()]);
    // The bits of positive numbers are in the order of their values.
    let (mut queue, mut has_merged) = (BinaryHeap::from([(0, clusters.leader(first))]), false);
    while let Some((_, cluster)) = queue.pop() {
        if std::mem::replace(&mut is_visited[cluster as usize], true) {
            continue;
        }
        for &(next, share) in links[cluster as usize].iter().filter(|link| !is_visited[link.0 as usize]) {
            attachment[next as usize] += share;
            queue.push((attachment[next as usize].to_bits(), next));
            if attachment[next as usize] >= 2.0 - TOLERANCE {
                clusters.merge(cluster, next);
                has_merged = true;
            }
        }
    }
    has_merged
}
