//! The order of the sweep, and where a state keeps what.
//!
//! Each thing that a state must remember matters only for a span of steps, so things whose spans do
//! not overlap share a place.

use itertools::Itertools;

use crate::{
    constraints::{Edge, Graph, Pairs},
    engines::frontier::{order, share_slots},
    problem::Vertex,
    runtime::{Budget, Result},
};

/// A wider frontier is hopeless, even for a narrow beam.
const MOST_SLOTS: usize = 120;
const MANY_SLOTS: usize = 40;
const MOST_MARKS: usize = 4096;
const BYTES_PER_EDGE: u64 = 100;

pub(crate) struct Plan {
    pub(super) order: Vec<Vertex>,
    /// Each vertex's step, and the step at which it joins the frontier.
    pub(super) place: Vec<u32>,
    pub(super) entry: Vec<u32>,
    /// Each vertex's byte in a state.
    pub(super) slot: Vec<u32>,
    /// The bits of a state that say that an edge is barred, and that it was used.
    bits: Vec<u32>,
    /// For each step, the bits that mean nothing after it.
    pub(super) expiring: Vec<Vec<u32>>,
    /// A state has so many words of slots, and then so many of bits.
    pub(super) slot_words: usize,
    pub(super) mark_words: usize,
}

impl Plan {
    /// `None` if the problem is too wide.
    pub fn of(pairs: &Pairs, budget: &Budget) -> Result<Option<Self>> {
        let graph = &pairs.graph;
        budget.afford(BYTES_PER_EDGE * (pairs.ends.len() + graph.len()) as u64, "planning the sweep")?;
        let Some(order) = narrowest_order(graph, budget)? else { return Ok(None) };
        let (place, entry) = places(graph, &order);
        let spans = graph.moves.vertices().map(|vertex| (entry[vertex as usize]..=place[vertex as usize], 1));
        let Some((slot, slots)) = share_slots(&spans.collect_vec(), MOST_SLOTS) else { return Ok(None) };

        let decision = |&edge: &Edge| {
            let (a, b) = pairs.ends[edge as usize];
            place[a as usize].min(place[b as usize])
        };
        let mut spans = Vec::new();
        for (edge, &(a, b)) in (0..).zip(&pairs.ends) {
            budget.poll(edge as usize)?;
            let first_barred =
                pairs.barred.of(edge).iter().map(decision).fold(entry[a as usize].min(entry[b as usize]), u32::min);
            let last_charged = pairs.costly.of(edge).iter().map(decision).fold(decision(&edge), u32::max);
            spans.extend([(first_barred..=decision(&edge), 1), (decision(&edge)..=last_charged, 1)]);
        }
        let Some((bits, marks)) = share_slots(&spans, MOST_MARKS) else { return Ok(None) };
        let mut expiring = vec![Vec::new(); order.len()];
        spans.iter().zip(&bits).for_each(|((span, _), &bit)| expiring[*span.end() as usize].push(bit));
        // Slot 0 is the state's header.
        let slot = slot.into_iter().map(|slot| slot + 1).collect();
        let (slot_words, mark_words) = ((slots + 1).div_ceil(8), marks.div_ceil(64));
        Ok(Some(Self { order, place, entry, slot, bits, expiring, slot_words, mark_words }))
    }

    pub(super) fn barred_bit(&self, edge: Edge) -> u32 {
        self.bits[2 * edge as usize]
    }

    pub(super) fn used_bit(&self, edge: Edge) -> u32 {
        self.bits[2 * edge as usize + 1]
    }

    /// Whether a beam keeps too small a share of the states to find the longest path.
    pub fn is_wide(&self) -> bool {
        8 * self.slot_words > MANY_SLOTS
    }

    pub(super) fn words(&self) -> usize {
        self.slot_words + self.mark_words
    }
}

fn places(graph: &Graph, order: &[Vertex]) -> (Vec<u32>, Vec<u32>) {
    let mut place = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&vertex, step)| place[vertex as usize] = step);
    let entry =
        |vertex| graph.moves.of(vertex).iter().map(|&next| place[next as usize]).fold(place[vertex as usize], u32::min);
    let entry = graph.moves.vertices().map(entry).collect();
    (place, entry)
}

/// The order whose frontiers are smallest in all, of those that never grow too wide.
fn narrowest_order(graph: &Graph, budget: &Budget) -> Result<Option<Vec<Vertex>>> {
    // A straight frontier cuts fewer pairs of moves than a ragged one of the same size.
    let straight = if graph.problem.layout().is_board() { 5 } else { 6 };
    let sorted = |ranks: Vec<u32>| graph.moves.vertices().sorted_by_key(|&vertex| ranks[vertex as usize]).collect_vec();
    let plain = order::plain(graph, budget)?.into_iter().map(|ranks| (sorted(ranks), straight));
    let mut best: Option<(u64, Vec<Vertex>)> = None;
    for (order, weight) in plain.chain(order::greedy(graph, MOST_SLOTS, budget)?.map(|order| (order, 6))) {
        budget.check()?;
        let (place, entry) = places(graph, &order);
        let mut entering = vec![0; order.len()];
        entry.iter().for_each(|&step| entering[step as usize] += 1);
        let sizes = entering.iter().enumerate().scan(0, |entered, (step, new)| {
            *entered += new;
            Some(*entered - step)
        });
        let area: u64 = place.iter().zip(&entry).map(|(place, entry)| u64::from(place - entry)).sum();
        if sizes.max() <= Some(MOST_SLOTS) && best.as_ref().is_none_or(|(least, _)| weight * area < *least) {
            best = Some((weight * area, order));
        }
    }
    Ok(best.map(|(_, order)| order))
}
