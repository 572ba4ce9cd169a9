//! A second, plain sweep, which checks a count that is too large for a search.
//!
//! It shares no code with `sweep`, so that one bug cannot be in both. That one settles a vertex at a time and counts
//! exactly. This one decides an edge at a time, as Knuth's SIMPATH does, in an `order` of its own, and counts modulo a
//! random prime. A wrong count passes only if the prime divides its error. There are 10⁸ primes to draw from, and an
//! error has at most one of them as a factor for every nine digits.
//!
//! A vertex has a *slot* from its first edge to its last. The edges taken so far form paths, and the rest of the
//! work depends only on the degree of the vertex in each slot, and on the *mates*: the slot of the other end of each
//! path. The sweep keeps the number of ways to reach each such state.

mod order;

use itertools::Itertools;

use self::order::{End, MOST_SLOTS};
use crate::{
    constraints::Circuit,
    runtime::{Attempt, Budget, Result, answered},
};

/// Two bits for each slot, and [`CLOSED`].
type Degrees = u64;
/// Five bits for each slot, which are 0 unless its degree is 1.
type Mates = u128;
/// The states with the same degrees, each with its number of ways.
type Group = (Degrees, Vec<(Mates, u32)>);

/// Says that the cycle has closed, so that no edge may follow.
const CLOSED: Degrees = 1 << 63;
/// The lower bit of each degree, which is set at the ends of paths.
const ODD: Degrees = ((1 << (2 * MOST_SLOTS)) - 1) / 3;

const PURPOSE: &str = "the second sweep";
/// A state, its successor, and the room that their lists have to spare.
const BYTES_PER_STATE: usize = 128;
const BYTES_PER_GROUP: usize = 256;
/// The lists of viable degrees get a small share of the memory, since the states need it more.
const BYTES_PER_VIABLE: usize = 64;
/// The most degrees that are kept to tell dead ends by.
const MOST_VIABLE: usize = 1 << 25;

/// A prime between 2³¹ and 2³², and another in each run.
pub(crate) fn random_prime() -> u32 {
    loop {
        let candidate = fastrand::u32(1 << 31..);
        if (2..=candidate.isqrt()).all(|divisor| !candidate.is_multiple_of(divisor)) {
            return candidate;
        }
    }
}

/// The number of the circuit's cycles, modulo the prime. The `ranks` suggest orders of its vertices. It declines if
/// every order is too wide.
pub(crate) fn cycles_modulo(
    prime: u32,
    circuit: &Circuit,
    ranks: Vec<Vec<u32>>,
    budget: &Budget,
) -> Result<Attempt<u32>> {
    let edges = answered!(order::edges(circuit, ranks, budget)?);
    let mut viable = viable_degrees(&edges, budget)?;
    let mut groups: Vec<Group> = vec![(0, vec![(0, 1)])];
    for (done, &(ends, is_fixed)) in edges.iter().enumerate() {
        budget.monitor.set_progress("sweeping again", done as u64, Some(edges.len() as u64));
        let states: usize = groups.iter().map(|group| group.1.len()).sum();
        let aside: usize = viable.iter().map(|list| size_of_val(&list[..])).sum();
        budget.afford((BYTES_PER_STATE * states + BYTES_PER_GROUP * groups.len() + aside) as u64, PURPOSE)?;

        let viable = if viable.len() == edges.len() - done { viable.pop() } else { None };
        let is_viable =
            |after: &Degrees| viable.as_ref().is_none_or(|all| all.binary_search(&(after & !CLOSED)).is_ok());
        let (mut with_it, mut without_it) = (Vec::new(), Vec::new());
        for (turn, (degrees, states)) in groups.into_iter().enumerate() {
            budget.poll(turn)?;
            if let Some(after) = forwards(degrees, ends, 1).filter(|after| after & CLOSED == 0 && is_viable(after)) {
                with_it.push(taking(ends, degrees, after, &states));
            }
            if let Some(after) = forwards(degrees, ends, 0).filter(|after| !is_fixed && is_viable(after)) {
                without_it.push((after, states));
            }
        }
        groups = merged(with_it.into_iter().chain(without_it), prime, budget)?;
    }
    Ok(Attempt::Answered(groups.iter().find(|group| group.0 == CLOSED).map_or(0, |group| group.1[0].1)))
}

fn degree(degrees: Degrees, slot: usize) -> u64 {
    degrees >> (2 * slot) & 3
}

/// The degrees after an edge is `taken` once or not at all, unless one of its vertices can then not end up right.
fn forwards(mut degrees: Degrees, ends: [End; 2], taken: u64) -> Option<Degrees> {
    for End { slot, later, is_optional, .. } in ends {
        degrees += taken << (2 * slot);
        let now = degree(degrees, slot);
        if now > 2 || (now + later < 2 && !(is_optional && now == 0)) {
            return None;
        }
        if later == 0 {
            degrees -= now << (2 * slot);
        }
    }
    Some(degrees)
}

/// The states of a group once the edge is taken, which changes their `degrees` to those `after`.
fn taking([a, b]: [End; 2], degrees: Degrees, after: Degrees, states: &[(Mates, u32)]) -> Group {
    let with = |mates: Mates, slot: usize, mate: usize| mates & !(31 << (5 * slot)) | (mate as Mates) << (5 * slot);
    // A vertex with no edge is a path by itself.
    let far_end =
        |mates: Mates, slot| if degree(degrees, slot) == 0 { slot } else { (mates >> (5 * slot) & 31) as usize };
    if degrees & ODD == 1 << (2 * a.slot) | 1 << (2 * b.slot) {
        return (after | CLOSED, states.iter().map(|&(_, ways)| (0, ways)).collect());
    }
    let joined = |&(mates, ways): &(Mates, u32)| {
        let (x, y) = (far_end(mates, a.slot), far_end(mates, b.slot));
        let without_near_ends = with(with(mates, a.slot, 0), b.slot, 0);
        // To join a path to itself would close a cycle that leaves the other paths out.
        (x != b.slot).then(|| (with(with(without_near_ends, x, y), y, x), ways))
    };
    (after, states.iter().filter_map(joined).collect())
}

/// Makes one of all groups with the same degrees, and within it one of all states with the same mates.
fn merged(groups: impl Iterator<Item = Group>, prime: u32, budget: &Budget) -> Result<Vec<Group>> {
    let mut all = Vec::new();
    let sorted = groups.filter(|group| !group.1.is_empty()).sorted_by_key(|group| group.0);
    for (degrees, alike) in &sorted.chunk_by(|group| group.0) {
        budget.poll(all.len())?;
        let mut states = alike.map(|group| group.1).concat();
        states.sort_by_key(|state| state.0);
        states.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 = ((u64::from(kept.1) + u64::from(next.1)) % u64::from(prime)) as u32;
            }
            next.0 == kept.0
        });
        all.push((degrees, states));
    }
    Ok(all)
}

/// The degrees that the remaining edges can complete, in order: after the last edge, after the one before it, and so
/// on while there is room. They only save time, since any other degrees would die out by themselves.
fn viable_degrees(edges: &[([End; 2], bool)], budget: &Budget) -> Result<Vec<Vec<Degrees>>> {
    let (mut lists, mut total) = (vec![vec![0]], 0);
    for &(ends, _) in edges.iter().skip(1).rev() {
        budget.check()?;
        let after = &lists[lists.len() - 1];
        total += after.len();
        if total > MOST_VIABLE || budget.afford((BYTES_PER_VIABLE * total) as u64, PURPOSE).is_err() {
            break;
        }
        // A vertex whose last edge this is ends up with two, or if it is optional perhaps with none.
        let finals = |end: End| match (end.later, end.is_optional) {
            (0, true) => vec![0, 2 << (2 * end.slot)],
            (0, false) => vec![2 << (2 * end.slot)],
            _ => vec![0],
        };
        let mut before = Vec::new();
        for (taken, first, second) in itertools::iproduct!([0, 1], finals(ends[0]), finals(ends[1])) {
            before.extend(after.iter().filter_map(|degrees| backwards(degrees + first + second, ends, taken)));
        }
        before.sort();
        before.dedup();
        lists.push(before);
    }
    Ok(lists)
}

/// The degrees before an edge was `taken` once or not at all, if the earlier edges are enough for them.
fn backwards(mut degrees: Degrees, ends: [End; 2], taken: u64) -> Option<Degrees> {
    for End { slot, earlier, .. } in ends {
        degree(degrees, slot).checked_sub(taken).filter(|&before| before <= earlier)?;
        degrees -= taken << (2 * slot);
    }
    Some(degrees)
}
