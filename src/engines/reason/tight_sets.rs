//! Shortages and cuts from a largest cycle cover.
//!
//! Both grow a set of cells by one rule: from a cell of the set, take a move to a neighbour, and
//! add the cells that the cover links to that neighbour. They compete for it. When the set stops
//! growing, it uses up its neighbours. If it still lacks a link, that is a shortage. If it does
//! not, it has no way to the other cells, so its neighbours are a cut.
//!
//! The cover serves optional cells like any others, so this finds less where they are many.

use itertools::Itertools;

use super::argument::{self, dead_ends, joinable, requiredness};
use crate::{
    answer::Reason,
    constraints::{Cover, Graph},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// How many needy cells are tried on their own, which gives smaller sets than all together.
const SINGLE_TRIES: usize = 4;
/// The size up to which a cut is sought around each cell with few moves, and for how many cells.
const SMALL_SET: usize = 24;
const SMALL_TRIES: usize = 2000;

pub(super) fn shortage(graph: &Graph, cover: &Cover, budget: &Budget) -> Result<Option<Reason>> {
    let needy = graph.moves.vertices().filter(|&vertex| cover.need(vertex) > 0).collect_vec();
    if needy.iter().map(|&vertex| cover.need(vertex)).sum::<usize>() <= graph.problem.free_end_count() {
        return Ok(None);
    }
    let mut seeds = needy.iter().take(SINGLE_TRIES).map(|&vertex| vec![vertex]).collect_vec();
    if let Some(colours) = graph.colouring(budget)?.colours() {
        seeds.extend(
            [false, true]
                .map(|colour| needy.iter().copied().filter(|&vertex| colours[vertex as usize] == colour).collect()),
        );
    }
    seeds.push(needy);
    let sets: Vec<_> = seeds.into_iter().map(|seed| rivals(graph, cover, seed, budget)).try_collect()?;
    for set in sets.into_iter().sorted_by_key(Vec::len) {
        budget.check()?;
        if let Some(reason) = argument::shortage(graph, &set) {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

/// The cells that alternating paths reach from the given ones, ready to add a link.
fn rivals(graph: &Graph, cover: &Cover, mut set: Vec<Vertex>, budget: &Budget) -> Result<Vec<Vertex>> {
    let mut is_seen = vec![false; graph.len()];
    set.iter().for_each(|&vertex| is_seen[vertex as usize] = true);
    let mut turn = 0;
    while let Some(&vertex) = set.get(turn) {
        budget.poll(turn)?;
        turn += 1;
        for &neighbour in graph.moves.of(vertex).iter().filter(|&&neighbour| !cover.is_linked(vertex, neighbour)) {
            is_seen[neighbour as usize] = true;
            let rivals = cell_links(graph, cover, neighbour);
            set.extend(rivals.filter(|&rival| !std::mem::replace(&mut is_seen[rival as usize], true)));
        }
    }
    Ok(set)
}

fn cell_links(graph: &Graph, cover: &Cover, vertex: Vertex) -> impl Iterator<Item = Vertex> {
    cover.links(vertex).filter(|&link| (link as usize) < graph.len())
}

pub(super) fn cut(graph: &Graph, cover: &Cover, budget: &Budget) -> Result<Option<Reason>> {
    let (moves, ends, dead_ends) = (&graph.moves, graph.fixed_ends(), dead_ends(graph));
    let weak = moves.vertices().filter(|&vertex| moves.degree(vertex) <= 3).take(SMALL_TRIES);
    // With two colours, any such cut shows from one side or the other of a link: of the open
    // path if there is one, or else of any cycle.
    let anchor = ends.first().copied().or_else(|| moves.vertices().find(|&vertex| cover.need(vertex) > 0)).unwrap_or(0);
    let anchors = [anchor].into_iter().chain(dead_ends.iter().copied().take(2)).unique();
    let anchors = anchors.flat_map(|anchor| [anchor].into_iter().chain(cell_links(graph, cover, anchor).take(1)));
    let is_required = requiredness(graph);
    let required = |vertices: &[Vertex]| vertices.iter().filter(|&&vertex| is_required(vertex)).count();
    let all = moves.vertices().filter(|&vertex| is_required(vertex)).count();
    let mut roles = vec![Role::Outside; graph.len()];
    for (seed, most) in weak.map(|seed| (seed, SMALL_SET)).chain(anchors.map(|seed| (seed, usize::MAX))) {
        let (mut set, mut border) = (vec![seed], Vec::new());
        if close(graph, cover, most, &mut roles, (&mut set, &mut border), budget)? {
            let parts = required(&set) + usize::from(required(&set) + required(&border) < all);
            let removed =
                border.iter().copied().filter(|vertex| dead_ends.binary_search(vertex).is_err()).collect_vec();
            let ends = ends.iter().filter(|&&end| roles[end as usize] == Role::Border).count();
            if parts > joinable(&graph.problem, removed.len(), ends) {
                return argument::cut(graph, removed, budget).map(Some);
            }
        }
        set.iter().chain(&border).for_each(|&vertex| roles[vertex as usize] = Role::Outside);
    }
    Ok(None)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Outside,
    Member,
    Border,
}

/// Grows the set and its border to the end. False if two members turn out to be a move apart,
/// or there are more than `most`.
fn close(
    graph: &Graph,
    cover: &Cover,
    most: usize,
    roles: &mut [Role],
    (set, border): (&mut Vec<Vertex>, &mut Vec<Vertex>),
    budget: &Budget,
) -> Result<bool> {
    roles[set[0] as usize] = Role::Member;
    let mut turn = 0;
    while let Some(&member) = set.get(turn) {
        budget.poll(turn)?;
        turn += 1;
        for &neighbour in graph.moves.of(member) {
            match roles[neighbour as usize] {
                Role::Border => continue,
                Role::Outside if set.len() <= most => {}
                _ => return Ok(false),
            }
            roles[neighbour as usize] = Role::Border;
            border.push(neighbour);
            for rival in cell_links(graph, cover, neighbour) {
                if roles[rival as usize] == Role::Outside {
                    roles[rival as usize] = Role::Member;
                    set.push(rival);
                }
            }
        }
    }
    Ok(true)
}
