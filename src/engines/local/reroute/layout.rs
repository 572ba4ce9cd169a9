//! Lays out the legs so that no two share a cell and none is too long.
//!
//! On a flat board this settles on which side of each stop a leg passes, which short windows can hardly change. So
//! whole legs are routed here, again and again, while tolls rise on the cells that they share. The tolls begin at
//! random, so that each try finds other sides.

use std::{cmp::Reverse, collections::BinaryHeap, iter::successors};

use fastrand::Rng;
use itertools::Itertools;

use super::{Cost, distances::TOO_FAR, router::Router, walk::Walk};
use crate::{constraints::NONE, problem::Vertex, runtime::Result};

const MOST_ROUNDS: usize = 400;
/// A cell's first toll is 2 to a power below this, and rises by [`TOLL_RISE`] for each round in which it is shared.
const TOLL_POWERS: u32 = 9;
const TOLL_RISE: Cost = 10;
/// Each visit that a cell already has adds this many times its toll.
const SHARING: Cost = 12;
/// The fare that a leg pays for each cell. It rises by a tenth for each round in which the leg is too long.
const FIRST_FARE: Cost = 20;
const MOST_FARE: Cost = 1 << 30;
/// A leg with no fault is routed afresh once in this many rounds, since it may be in another's way.
const ROUNDS_PER_REST: u32 = 4;
/// A move takes this many times as long here as in a window.
const WORK_PER_MOVE: u64 = 3;

/// Whether the walk now joins its stops without fault. Its free ends stay empty.
pub(super) fn lay_out(walk: &mut Walk, router: &mut Router, random: &mut Rng) -> Result<bool> {
    let mut tolls: Vec<Cost> = router.graph.moves.vertices().map(|_| 1 << random.u32(..TOLL_POWERS)).collect();
    let (mut fares, mut parents) = (vec![FIRST_FARE; walk.legs.len()], vec![NONE; tolls.len()]);
    for round in 0..MOST_ROUNDS {
        for (index, fare) in fares.iter_mut().enumerate() {
            let leg = &walk.legs[index];
            if leg.surplus() > 0 {
                *fare = MOST_FARE.min(*fare + *fare / 10);
            }
            let is_due = round == 0 || leg.surplus() > 0 || leg.cells.iter().any(|&cell| walk.visits(cell) > 1);
            if leg.to == NONE || !(is_due || random.u32(..ROUNDS_PER_REST) == 0) {
                continue;
            }
            let old = leg.cells.clone();
            old.iter().for_each(|&cell| walk.lift(index, cell));
            let cost = |cell: Vertex| tolls[cell as usize] * (1 + SHARING * walk.visits(cell) as Cost);
            let ends = (walk.legs[index].from, walk.legs[index].to);
            let Some(way) = cheap_way(ends, *fare, cost, &mut parents, router)? else { return Ok(false) };
            walk.replace(index, 0..old.len(), &way);
        }
        let cells = walk.legs.iter().flat_map(|leg| &leg.cells);
        let shared = cells.filter(|&&cell| walk.visits(cell) > 1).sorted_unstable().dedup().collect_vec();
        if shared.is_empty() && walk.legs.iter().all(|leg| leg.surplus() <= 0) {
            return Ok(true);
        }
        shared.into_iter().for_each(|&cell| tolls[cell as usize] += TOLL_RISE);
    }
    Ok(false)
}

/// The cells between two stops, by A*, unless there is no way or the effort is spent. `parents` is room for a
/// vertex each, and is all [`NONE`] before and after.
fn cheap_way(
    (from, to): (Vertex, Vertex),
    fare: Cost,
    toll: impl Fn(Vertex) -> Cost,
    parents: &mut [Vertex],
    router: &mut Router,
) -> Result<Option<Vec<Vertex>>> {
    let (moves, mut reached, mut work) = (&router.graph.moves, Vec::new(), 1);
    let distance = router.distances_to(to)?;
    let mut queue = BinaryHeap::from([Reverse((0, 0, from))]);
    let last = loop {
        let Some(Reverse((_, cost, here))) = queue.pop() else { break None };
        work += WORK_PER_MOVE * moves.degree(here) as u64;
        if moves.joins(here, to) {
            break Some(here);
        }
        for &next in moves.of(here) {
            if distance[next as usize] != TOO_FAR && parents[next as usize] == NONE {
                parents[next as usize] = here;
                reached.push(next);
                let cost = cost + fare + toll(next);
                queue.push(Reverse((cost + fare * Cost::from(distance[next as usize]), cost, next)));
            }
        }
    };
    let mut way = successors(last, |&cell| Some(parents[cell as usize])).take_while(|&cell| cell != from).collect_vec();
    way.reverse();
    reached.into_iter().for_each(|cell| parents[cell as usize] = NONE);
    Ok((router.spend(work)? && last.is_some()).then_some(way))
}
