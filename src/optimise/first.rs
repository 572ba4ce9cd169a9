//! A first path or cycle, for the other engines to improve: the shortest way from each given cell to the next.
//!
//! It heeds only the ends, the played moves, the waypoints, the links and the direction of moves. The checker judges the rest.

use fastrand::Rng;
use itertools::Itertools;

use super::Pairs;
use crate::{
    graph::NONE,
    problem::{Budget, Result, Rule, Site, Vertex},
};

pub(crate) fn short_tour(pairs: &Pairs, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let (graph, is_closed) = (&pairs.graph, pairs.graph.problem.is_closed());
    let mut stops = stops(pairs, random);
    if stops.is_empty() {
        stops.push(random.u32(..graph.len() as Vertex));
    }
    if is_closed && let [only] = stops[..] {
        let onward = graph.moves.of(only).iter().copied().filter(|&next| pairs.may_go(only, next));
        stops.extend(random.choice(onward.collect_vec()));
    }
    let mut is_taken = vec![false; graph.len()];
    stops.iter().for_each(|&stop| is_taken[stop as usize] = true);
    let mut path = vec![stops[0]];
    for &stop in stops[1..].iter().chain(stops.first().filter(|_| is_closed)) {
        // A cycle may not come straight back.
        let needs_a_detour = path.len() == 2 && stop == path[0];
        let Some(way) = way(pairs, (path[path.len() - 1], stop), needs_a_detour, &is_taken, budget)? else {
            return Ok(None);
        };
        way.iter().for_each(|&vertex| is_taken[vertex as usize] = true);
        path.extend(way);
    }
    path.truncate(path.len() - usize::from(is_closed));
    Ok(Some(graph.sites(path)))
}

/// The given cells, in an order that may do.
fn stops(pairs: &Pairs, random: &mut Rng) -> Vec<Vertex> {
    let (graph, problem) = (&pairs.graph, &pairs.graph.problem);
    let last = problem.pinned_at(graph.len() - 1);
    let mut links = problem.rules().iter().flat_map(Rule::forced_moves).map(<[Site; 2]>::from).collect_vec();
    random.shuffle(&mut links);
    links.iter_mut().for_each(|link| random.shuffle(link));
    let given = problem.pins().iter().map(|pin| pin.site).chain(problem.waypoints().iter().copied());
    let before_last = given.chain(links.into_iter().flatten()).unique().filter(|&site| Some(site) != last);
    before_last.chain(last).map(|site| graph.vertex(site)).collect()
}

/// The cells after `from` on a shortest way to `to` that passes no taken cell.
fn way(
    pairs: &Pairs,
    (from, to): (Vertex, Vertex),
    needs_a_detour: bool,
    is_taken: &[bool],
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>> {
    budget.check()?;
    let (mut parents, mut queue, mut done) = (vec![NONE; is_taken.len()], vec![from], 0);
    while let Some(&vertex) = queue.get(done) {
        done += 1;
        budget.poll(done)?;
        for &next in pairs.graph.moves.of(vertex).iter().filter(|&&next| pairs.may_go(vertex, next)) {
            if next == to && !(needs_a_detour && vertex == from) {
                let back = std::iter::successors(Some(vertex), |&at| parents.get(at as usize).copied());
                let mut way = [to].into_iter().chain(back.take_while(|&at| at != from)).collect_vec();
                way.reverse();
                return Ok(Some(way));
            }
            if !is_taken[next as usize] && parents[next as usize] == NONE {
                parents[next as usize] = vertex;
                queue.push(next);
            }
        }
    }
    Ok(None)
}
