//! A first path or cycle, for the other engines to improve: the shortest way from each given cell to the next.
//!
//! It heeds only the ends, the played moves, the waypoints, the links, a few required cells and the direction of moves.
//! The checker judges the rest.

use fastrand::Rng;
use itertools::Itertools;

use crate::{
    constraints::{Graph, shortest_way},
    problem::{Site, Vertex},
    runtime::{Budget, Result},
};

const MOST_OTHER_STOPS: usize = 16;

pub(crate) fn short_tour(graph: &Graph, random: &mut Rng, budget: &Budget) -> Result<Option<Vec<Site>>> {
    let is_closed = graph.problem.is_closed();
    let mut stops = stops(graph, random);
    if stops.is_empty() {
        stops.push(random.u32(..graph.len() as Vertex));
    }
    if is_closed && let [only] = stops[..] {
        let onward = graph.moves.of(only).iter().copied().filter(|&next| graph.may_go(only, next));
        stops.extend(random.choice(onward.collect_vec()));
    }
    let mut is_taken = vec![false; graph.len()];
    stops.iter().for_each(|&stop| is_taken[stop as usize] = true);
    let mut path = vec![stops[0]];
    for &stop in stops[1..].iter().chain(stops.first().filter(|_| is_closed)) {
        let from = path[path.len() - 1];
        // A cycle may not come straight back.
        let needs_a_detour = path.len() == 2 && stop == path[0];
        let may_step = |here, next| {
            let is_open = if next == stop { !needs_a_detour || here != from } else { !is_taken[next as usize] };
            is_open && graph.may_go(here, next)
        };
        let Some(way) = shortest_way(&graph.moves, (from, stop), may_step, budget)? else { return Ok(None) };
        way.iter().for_each(|&vertex| is_taken[vertex as usize] = true);
        path.extend(&way[1..]);
    }
    path.truncate(path.len() - usize::from(is_closed));
    Ok(Some(graph.sites(path)))
}

/// The given cells, in an order that may do.
fn stops(graph: &Graph, random: &mut Rng) -> Vec<Vertex> {
    let last = graph.last();
    let mut links = graph.fixed_edges().into_iter().map(<[Vertex; 2]>::from).collect_vec();
    random.shuffle(&mut links);
    links.iter_mut().for_each(|link| random.shuffle(link));
    let given = graph.pins().into_iter().map(|pin| pin.1).chain(graph.order()).chain(links.into_iter().flatten());
    // Each stop takes a search of its own, and one greedy way after another seldom passes many.
    let all = given.chain(graph.required().take(MOST_OTHER_STOPS)).unique();
    all.filter(|&stop| Some(stop) != last && (stop as usize) < graph.len()).chain(last).collect()
}
